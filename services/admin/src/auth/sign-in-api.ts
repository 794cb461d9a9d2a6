import { Router } from "express";
import { bearerToken, HttpProblem, jsonBody, parseRequest } from "#http";
import { ADMIN_OPERATIONS as OPERATIONS, type Operation } from "#protocol";
import { type Account, idOf, rolesOf, withChangedPassword } from "../accounts/account.ts";
import { Accounts } from "../accounts/accounts.ts";
import { ACCEPT_ROUTES } from "../invitations/accept-routes.ts";
import type { AdminPorts } from "../ports.ts";
import { EMAIL_ROUTES } from "../recovery/email-routes.ts";
import { RESET_ROUTES } from "../recovery/reset-routes.ts";
import { isSigned, sign } from "../sign.ts";
import { actorOf } from "./actor.ts";
import { authenticate, refuseOtherSites, signedIn } from "./authenticate.ts";
import { clearCookie, csrfToken } from "./cookie.ts";
import { meOf } from "./me.ts";
import { openRoute } from "./open-route.ts";
import { accountsOpenedBy, confirmPassword, logEverywhere, openSignIn, wrongPassword } from "./sign-in.ts";
import { throttle } from "./throttle.ts";

/** The token of the link that makes the first account. Null once there is one. */
export async function setUpToken(ports: AdminPorts): Promise<string | null> {
  const nonce = await new Accounts(ports).openSetUp();
  return nonce && sign(ports.secret, "set-up", nonce);
}

const OPEN_ROUTES = [
  openRoute(OPERATIONS.getSetUp, async ({ ports, response }) => {
    response.json({ needed: !(await new Accounts(ports).exist()) });
  }),

  openRoute(OPERATIONS.setUp, async ({ ports, request, response, body: { token, name, password } }) => {
    await throttle(ports, request, name);
    const accounts = new Accounts(ports);
    const fits = (nonce: string) => isSigned(token, ports, "set-up", nonce);
    // With these roles too, it is among the staff that a conversation can be given to.
    const tenants = ports.tenants().map((tenant) => tenant.name);
    const account =
      !(await accounts.exist()) &&
      (await accounts.spendSetUp(fits)) &&
      (await accounts.add(name, password, tenants, ["owner"], { operator: true }));
    if (!account) throw new HttpProblem(403, "set_up_closed", "This set-up link is wrong, or has been used.");
    await openSignIn(ports, response, account, { log: "setUp" });
  }),

  openRoute(OPERATIONS.signIn, async ({ ports, request, response, body: { name, password, tenant, ask } }) => {
    const opened = await accountsOpenedBy(ports, request, name, password);
    const chosen = opened.find((account) => tenant !== undefined && rolesOf(account, tenant).length > 0);
    if (!chosen && ask && opened.length > 1) throw await whichOf(ports, opened);
    const account = chosen ?? opened[0];
    if (!account) throw wrongPassword();
    await openSignIn(ports, response, account, { log: "signIn" });
  }),

  openRoute(OPERATIONS.signOut, async ({ ports, request, response }) => {
    const { account, signIn } = await signedIn(ports, request);
    await new Accounts(ports).change(idOf(account), (held) => ({
      ...held,
      sign_ins: held.sign_ins.filter(({ id }) => id !== signIn.id),
    }));
    await logEverywhere(ports, account, "signOut");
    clearCookie(response).end();
  }),

  openRoute(OPERATIONS.getMe, async ({ ports, request, response }) => {
    const own = bearerToken(request) === "" ? await signedIn(ports, request) : undefined;
    const actor = own ? actorOf(own.account) : await authenticate(ports, request);
    const { language } = parseRequest(OPERATIONS.getMe.query, request.query);
    response.json(await meOf(ports, actor, own ? csrfToken(ports.secret, own.signIn) : "", language));
  }),

  openRoute(OPERATIONS.changePassword, async ({ ports, request, response, body }) => {
    const { account } = await signedIn(ports, request);
    await confirmPassword(ports, request, account, body.current);
    const password = await new Accounts(ports).hash(account.name, body.password, idOf(account));
    const change = (held: Account) => withChangedPassword(held, password);
    await openSignIn(ports, response, account, { log: "changePassword", change });
  }),

  ...ACCEPT_ROUTES,
  ...RESET_ROUTES,
  ...EMAIL_ROUTES,
];

export const SIGN_IN_OPERATIONS: readonly Operation[] = OPEN_ROUTES.map(({ operation }) => operation);

async function whichOf(ports: AdminPorts, accounts: readonly Account[]) {
  const each = await Promise.all(accounts.map((account) => meOf(ports, actorOf(account), "")));
  const tenants = each.flatMap((me) => me.tenants.map(({ tenant, name }) => ({ tenant, name })));
  return new HttpProblem(409, "several_accounts", "This password opens several accounts. Name a tenant.", { tenants });
}

export function signInApi(ports: AdminPorts): Router {
  const router = Router();
  for (const { operation, handle } of OPEN_ROUTES) {
    const { method, path, auth, status = 200 } = operation;
    router[method](path, jsonBody(), async (request, response) => {
      if (method !== "get" && !auth) refuseOtherSites(request);
      // A stranger is refused before the body is judged.
      if (operation.body && auth) await signedIn(ports, request);
      const body = operation.body && parseRequest(operation.body, request.body);
      await handle({ ports, body: body as undefined, request, response: response.status(status) });
    });
  }
  return router;
}
