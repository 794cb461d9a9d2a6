import { HttpProblem } from "#http";
import { type Actor, hasRole } from "../auth/actor.ts";
import type { Account } from "./account.ts";

/** Whoever sets a password can sign in with it, so they must already own all that it opens. */
export function manages(actor: Actor, { operator, grants, before_restore = [] }: Account): boolean {
  const owns = ({ tenant }: { tenant: string }) => hasRole(actor, tenant, "owner");
  return actor.isOperator || (!operator && grants.length > 0 && [...grants, ...before_restore].every(owns));
}

export const nameTaken = () =>
  new HttpProblem(409, "name_taken", "Someone who works in this tenant has that name. Choose another.");

export const passwordNeeded = () =>
  new HttpProblem(400, "malformed_request", "password: a new account needs one.", { invalid: ["password"] });
