import type { Tenant } from "#conversation";
import { HttpProblem } from "#http";
import type { Operation } from "#protocol";
import type { Actor } from "../auth/actor.ts";

/** Who may sign in, what is recalled, and what has been sold or read. None of these reaches a customer or asks a model. */
const WRITABLE_WHILE_SUSPENDED =
  /^\/v1\/admin\/tenants\/\{tenant\}\/(accounts|invitations|tokens|stock|conversions|.*\/seen)\b/;

/** A suspended tenant's staff can read, export and delete. The operator can do everything. */
export function refuseIfSuspended({ isSuspended }: Tenant, { method, path }: Operation, actor: Actor): void {
  if (
    !isSuspended ||
    actor.isOperator ||
    method === "get" ||
    method === "delete" ||
    WRITABLE_WHILE_SUSPENDED.test(path)
  )
    return;
  throw new HttpProblem(403, "suspended", "This tenant is suspended. It can be read and exported, and not changed.");
}
