import type { Kysely, RawBuilder } from "kysely";
import type { Tables } from "./layout.ts";

export type Database = Kysely<Tables>;

/** All that differs between SQLite and PostgreSQL. */
export interface Backend {
  /** Connects on first use, and again after a failure. */
  readonly db: Database;
  /** A column type that sorts by bytes, whatever the server's locale. */
  readonly text: RawBuilder<unknown>;
  /** A table with one row, whose column is `value`, for each item of a JSON array. */
  items(json: string): RawBuilder<unknown>;
  readonly tableNames: RawBuilder<{ name: string }>;
  /** Wraps each call of the index. */
  schedule<T>(run: () => Promise<T>): Promise<T>;
  /** For queries whose cost a person chooses: the database gives them up when their time is over. */
  withTimeout<T>(run: (db: Database) => Promise<T>): Promise<T>;
  /** A transaction that only one process is in at a time. */
  exclusively<T>(run: (db: Database) => Promise<T>): Promise<T>;
  /** Ends the definition of a table that is all key, to store it once. */
  readonly keyOnly?: RawBuilder<unknown>;
  readonly afterCreating?: RawBuilder<unknown>;
  /** Clears what was deleted out of the database's files. False when they are too large for that. */
  scrub(erased: "sessions" | "tenant"): Promise<boolean>;
  isMissingTable(error: unknown): boolean;
  /** A message for the operator, with no password in it. */
  explain(error: unknown): string;
}
