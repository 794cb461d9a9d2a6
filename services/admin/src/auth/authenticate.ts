import type { Request } from "express";
import { bearerToken, HttpProblem, matchesSecret } from "#http";
import type { Account } from "../accounts/account.ts";
import { Accounts } from "../accounts/accounts.ts";
import type { AdminPorts } from "../ports.ts";
import { isSigned } from "../sign.ts";
import { actorOfToken } from "../tokens/tokens.ts";
import { type Actor, ADMIN_TOKEN_ACTOR, actorOf } from "./actor.ts";
import { readCookie } from "./cookie.ts";

const unauthorized = () =>
  new HttpProblem(401, "unauthorized", "Sign in, or send a tenant's token or SENDA_ADMIN_TOKEN as a bearer token.");

/** Throws a 401 for a stranger. A wrong bearer token is not made good by a cookie. */
export async function authenticate(ports: AdminPorts, request: Request): Promise<Actor> {
  const token = bearerToken(request);
  if (token === "") return actorOf((await signedIn(ports, request)).account);
  const actor = matchesSecret(token, ports.token) ? ADMIN_TOKEN_ACTOR : await actorOfToken(ports, token);
  if (!actor) throw unauthorized();
  return actor;
}

/** The account is read for each request, so a change of roles holds at once. A write also needs its CSRF token. */
export async function signedIn(ports: AdminPorts, request: Request) {
  const signIn = readCookie(request, ports);
  const now = ports.now().toISOString();
  const isOpen = ({ sign_ins }: Account) => sign_ins.some(({ id, expires }) => id === signIn?.id && expires > now);
  const account = signIn && (await new Accounts(ports).find(signIn.name, isOpen));
  if (!signIn || !account) throw unauthorized();
  const reads = request.method === "GET" || request.method === "HEAD";
  if (!reads && !isSigned(request.get("X-CSRF-Token") ?? "", ports, "csrf", signIn.name, signIn.id)) {
    throw new HttpProblem(403, "csrf", "Send the csrf_token of GET /v1/admin/me as X-CSRF-Token, or reload the page.");
  }
  return { account, signIn };
}

/** Before a sign-in there is no CSRF token, so it is the browser that says which site asks. */
export function refuseOtherSites(request: Request): void {
  const { origin, "sec-fetch-site": site } = request.headers;
  const own = site
    ? site === "same-origin"
    : origin === undefined || (URL.canParse(origin) && new URL(origin).host === request.host);
  if (!own) throw new HttpProblem(403, "csrf", "Sign in from the console's own page.");
}
