import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { objectStoreContract } from "../../../test/support/object-store-contract.ts";
import { scratchFolder } from "../../../test/support/serve.ts";
import { StoreUnavailable, UnreadableDocument } from "./object-store.ts";
import { openSqlite } from "./open-sqlite.ts";
import { sqliteObjects } from "./sqlite-objects.ts";

const folder = scratchFolder();

objectStoreContract(() => sqliteObjects(join(folder, "objects.db")));

it("refuses a file from a later release, and one that is no database", () => {
  openSqlite(join(folder, "later.db"), 2, "FULL").close();
  expect(() => sqliteObjects(join(folder, "later.db"))).toThrow(UnreadableDocument);
  writeFileSync(join(folder, "text.db"), "some words ".repeat(500));
  expect(() => sqliteObjects(join(folder, "text.db"))).toThrow(StoreUnavailable);
});
