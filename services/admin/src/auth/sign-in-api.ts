import { randomBytes } from "node:crypto";
import { type Request, type RequestHandler, type Response, Router } from "express";
import { localize } from "#engine";
import { bearerToken, clientAddress, HttpProblem, jsonBody, parseRequest } from "#http";
import { type Me, ADMIN_OPERATIONS as OPERATIONS, type Operation } from "#protocol";
import { type Account, withPassword } from "../accounts/account.ts";
import { Accounts } from "../accounts/accounts.ts";
import { hashPassword, isPassword } from "../accounts/password.ts";
import { writeLog } from "../audit-log.ts";
import type { AdminPorts } from "../ports.ts";
import { isSigned, sign } from "../sign.ts";
import type { Actor } from "./actor.ts";
import { actorOf, authenticate, refuseOtherSites, signedIn } from "./authenticate.ts";
import { clearCookie, csrfToken, SIGN_IN_MS, setCookie } from "./cookie.ts";

const { getSetUp, setUp, signIn, signOut, getMe, changePassword } = OPERATIONS;
export const SIGN_IN_OPERATIONS: readonly Operation[] = [getSetUp, setUp, signIn, signOut, getMe, changePassword];

const MOST_SIGN_INS = 20;

const wrongPassword = () => new HttpProblem(401, "wrong_credentials", "The name or the password is wrong.");

/** The token of the link that makes the first account. Null once there is one. */
export async function setUpToken(ports: AdminPorts): Promise<string | null> {
  const nonce = await new Accounts(ports).openSetUp();
  return nonce && sign(ports.secret, "set-up", nonce);
}

export function signInApi(ports: AdminPorts): Router {
  const { secret, now } = ports;
  const accounts = new Accounts(ports);

  /** Signs in to the account whose password was `checked`, unless that password has been reset since. */
  async function openSignIn(
    response: Response,
    checked: Account,
    operation: Operation,
    change = (held: Account) => held,
  ) {
    const opened = { name: checked.name, id: randomBytes(18).toString("base64url") };
    const expires = new Date(now().getTime() + SIGN_IN_MS).toISOString();
    const account = await accounts.change(checked.name, (held) => {
      if (held.sign_ins.some(({ id }) => id === opened.id)) return held;
      if (held.password.hash !== checked.password.hash) throw wrongPassword();
      const changed = change(held);
      return { ...changed, sign_ins: [...changed.sign_ins, { id: opened.id, expires }].slice(-MOST_SIGN_INS) };
    });
    if (!account) throw wrongPassword();
    await logEverywhere(ports, account, operation);
    setCookie(response, secret, opened);
    response.status(operation.status ?? 200).json(await meOf(ports, actorOf(account), csrfToken(secret, opened)));
  }

  const router = Router();
  const on = ({ method, path }: Operation, handler: RequestHandler) => router[method](path, jsonBody(), handler);

  on(getSetUp, async (_request, response) => void response.json({ needed: !(await accounts.exist()) }));

  on(setUp, async (request, response) => {
    refuseOtherSites(request);
    const { token, name, password } = parseRequest(setUp.body, request.body);
    await throttle(ports, request, name);
    const fits = (nonce: string) => isSigned(token, ports, "set-up", nonce);
    const tenants = ports.tenants().map((tenant) => tenant.name);
    const account =
      !(await accounts.exist()) &&
      (await accounts.spendSetUp(fits)) &&
      (await accounts.add(name, password, tenants, ["owner"]));
    if (!account) throw new HttpProblem(403, "set_up_closed", "This set-up link is wrong, or has been used.");
    await openSignIn(response, account, setUp);
  });

  on(signIn, async (request, response) => {
    refuseOtherSites(request);
    const { name, password } = parseRequest(signIn.body, request.body);
    await throttle(ports, request, name);
    const account = setUp.body.shape.name.safeParse(name).success ? await accounts.get(name) : null;
    if (!(await isPassword(password, account?.password)) || !account) throw wrongPassword();
    await openSignIn(response, account, signIn);
  });

  on(signOut, async (request, response) => {
    const { account, signIn: own } = await signedIn(ports, request);
    await accounts.change(account.name, (held) => ({
      ...held,
      sign_ins: held.sign_ins.filter(({ id }) => id !== own.id),
    }));
    await logEverywhere(ports, account, signOut);
    clearCookie(response).status(204).end();
  });

  on(getMe, async (request, response) => {
    const own = bearerToken(request) === "" ? await signedIn(ports, request) : undefined;
    const actor = own ? actorOf(own.account) : await authenticate(ports, request);
    const { language } = parseRequest(getMe.query, request.query);
    response.json(await meOf(ports, actor, own ? csrfToken(secret, own.signIn) : "", language));
  });

  on(changePassword, async (request, response) => {
    const { account } = await signedIn(ports, request);
    const { current, password } = parseRequest(changePassword.body, request.body);
    await throttle(ports, request, account.name);
    if (!(await isPassword(current, account.password)))
      throw new HttpProblem(403, "wrong_credentials", "The current password is wrong.");
    const hash = await hashPassword(password);
    await openSignIn(response, account, changePassword, (held) => withPassword(held, hash));
  });

  return router;
}

/** Names are counted whether or not they exist. One address alone cannot use up a name's hour and lock its owner out. */
async function throttle({ counters }: AdminPorts, request: Request, name: string) {
  const client = clientAddress(request);
  // First, so that one address cannot invent names without end, and so that refused attempts count too.
  await counters.limit(`sign-in-client/${client}`, 100, 300, "attempts");
  await counters.limit(`sign-in-both/${client}/${name}`, 10, 300, "attempts");
  await counters.limit(`sign-in-name/${name}`, 300, 3_600, "attempts");
}

async function logEverywhere(ports: AdminPorts, { name, grants }: Account, { id }: Operation) {
  await Promise.all(grants.map(({ tenant }) => writeLog(ports, tenant, { by: name, action: id })));
}

async function meOf(
  { tenants, compiled }: AdminPorts,
  actor: Actor,
  csrf_token: string,
  language?: string,
): Promise<Me> {
  const own = tenants().filter(({ name }) => actor.rolesIn(name).length > 0);
  const described = own.map(async ({ name: tenant, settings }) => {
    // One tenant's damaged version must not keep its staff from signing in to mend it.
    const flow = (await compiled.live(tenant).catch(() => undefined))?.flow;
    const name = flow ? localize(flow.name, language ?? flow.languages[0]) : tenant;
    const { zone: timezone } = settings.hours;
    return { tenant, name, languages: flow?.languages ?? [], roles: actor.rolesIn(tenant), timezone };
  });
  return { name: actor.name, operator: actor.isOperator, csrf_token, tenants: await Promise.all(described) };
}
