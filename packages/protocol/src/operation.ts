import type { ZodObject, ZodType } from "zod";

export interface Operation {
  readonly id: string;
  readonly method: "get" | "post" | "put" | "patch" | "delete";
  /** With `{name}` for each parameter. */
  readonly path: string;
  readonly summary: string;
  readonly auth?: "session" | "admin";
  readonly query?: ZodObject;
  readonly body?: ZodType;
  /** The media type of a body that is a file. */
  readonly upload?: string;
  /** Default 200. */
  readonly status?: number;
  /** A schema for JSON, else a media type. */
  readonly answer?: ZodType | string;
}

type Details = Pick<Operation, "auth" | "query" | "body" | "upload" | "status" | "answer">;

/** Declares operations whose paths begin with `prefix`. */
export function under(prefix: string, auth?: Operation["auth"]) {
  const verb =
    (method: Operation["method"]) =>
    <const Own extends Details>(path: string, summary: string, details: Own) => ({
      method,
      path: prefix + path,
      summary,
      auth,
      ...details,
    });
  return { get: verb("get"), post: verb("post"), put: verb("put"), patch: verb("patch"), remove: verb("delete") };
}

export const ADMIN_TENANT = under("/v1/admin/tenants/{tenant}", "admin");

/** Each operation's key is its id. */
export function operations<Table extends Record<string, Omit<Operation, "id">>>(table: Table) {
  const named = Object.entries(table).map(([id, operation]) => [id, { id, ...operation }]);
  return Object.fromEntries(named) as { readonly [Id in keyof Table]: Table[Id] & { readonly id: Id } };
}
