import { randomBytes } from "node:crypto";
import type { Request, Response } from "express";
import { HttpProblem } from "#http";
import { AccountName, type LogAction } from "#protocol";
import { type Account, idOf } from "../accounts/account.ts";
import { Accounts } from "../accounts/accounts.ts";
import { havingPassword, isPassword } from "../accounts/password.ts";
import { writeLog } from "../audit-log.ts";
import type { AdminPorts } from "../ports.ts";
import { actorOf } from "./actor.ts";
import { csrfToken, SIGN_IN_MS, setCookie } from "./cookie.ts";
import { meOf } from "./me.ts";
import { throttle } from "./throttle.ts";

const MOST_SIGN_INS = 20;

export const wrongPassword = () => new HttpProblem(401, "wrong_credentials", "The name or the password is wrong.");

/** Oldest first. There are several only where namesakes in different tenants have the same password. */
export async function accountsOpenedBy(ports: AdminPorts, request: Request, name: string, password: string) {
  await throttle(ports, request, name);
  return havingPassword(AccountName.safeParse(name).success ? await new Accounts(ports).named(name) : [], password);
}

/** For a change that a browser left open must not be enough for. */
export async function confirmPassword(ports: AdminPorts, request: Request, account: Account, current: string) {
  await throttle(ports, request, account.name);
  if (!(await isPassword(current, account.password)))
    throw new HttpProblem(403, "wrong_credentials", "The current password is wrong.");
}

interface Opening {
  readonly log?: LogAction;
  /** Is made in the same write. */
  readonly change?: (held: Account) => Account;
}

/** Signs in to the account as it was `checked`, unless its password has been reset since, and answers with `Me`. */
export async function openSignIn(
  ports: AdminPorts,
  response: Response,
  checked: Account,
  { log, change }: Opening = {},
) {
  const opened = { name: checked.name, id: randomBytes(18).toString("base64url") };
  const expires = new Date(ports.now().getTime() + SIGN_IN_MS).toISOString();
  const account = await new Accounts(ports).change(idOf(checked), (held) => {
    if (held.sign_ins.some(({ id }) => id === opened.id)) return held;
    // First, so that its refusal is the one that is given.
    const changed = change?.(held) ?? held;
    if (held.password.hash !== checked.password.hash) throw wrongPassword();
    return { ...changed, sign_ins: [...changed.sign_ins, { id: opened.id, expires }].slice(-MOST_SIGN_INS) };
  });
  if (!account) throw wrongPassword();
  if (log) await logEverywhere(ports, account, log);
  setCookie(response, ports.secret, opened);
  response.json(await meOf(ports, actorOf(account), csrfToken(ports.secret, opened)));
}

export async function logEverywhere(ports: AdminPorts, { name, grants }: Account, action: LogAction) {
  await Promise.all(grants.map(({ tenant }) => writeLog(ports, tenant, { by: name, action })));
}
