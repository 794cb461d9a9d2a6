import { randomUUID } from "node:crypto";
import type { Request } from "express";
import { z } from "zod";
import { HttpProblem, parseRequest } from "#http";
import { AccountName, type InvitationAcceptance, ACCESS_OPERATIONS as OPERATIONS } from "#protocol";
import { type Account, idOf, rolesOf, withPassword, withProvedPassword, withRoles } from "../accounts/account.ts";
import { Accounts } from "../accounts/accounts.ts";
import { nameTaken, passwordNeeded } from "../accounts/members.ts";
import { isPassword } from "../accounts/password.ts";
import { writeLog } from "../audit-log.ts";
import { hashOf, holderOf } from "../auth/bearer-secret.ts";
import { linkClosed } from "../auth/link.ts";
import { describeTenant } from "../auth/me.ts";
import { openRoute } from "../auth/open-route.ts";
import { accountsOpenedBy, openSignIn, wrongPassword } from "../auth/sign-in.ts";
import { throttleClient } from "../auth/throttle.ts";
import type { AdminPorts } from "../ports.ts";
import { type Invitation, invitationsOf, isAlive } from "./invitations.ts";

interface Opened {
  readonly tenant: string;
  readonly invitation: Invitation;
}

export const ACCEPT_ROUTES = [
  openRoute(OPERATIONS.readInvitation, async ({ ports, request, response, body }) => {
    const { tenant, invitation } = await open(ports, request, body.token);
    const { name } = await describeTenant(ports, ports.tenant(tenant));
    response.json({ tenant, name, email: invitation.email, roles: invitation.roles, by: invitation.maker.name });
  }),

  openRoute(OPERATIONS.acceptInvitation, async ({ ports, request, response, body }) => {
    const opened = await open(ports, request, body.token);
    const { tenant, invitation } = opened;
    const { name } = parseRequest(NAMED, { name: body.name ?? invitation.email ?? "" });
    const enter =
      body.current === undefined
        ? prepareNewAccount(ports, opened, name, body)
        : await prepareOwnAccount(ports, request, opened, name, body);
    const account = await spend(ports, opened, enter);
    const detail = { roles: invitation.roles.join(","), invited_by: invitation.maker.name };
    await writeLog(ports, tenant, { by: name, action: "acceptInvitation", target: invitation.email, detail });
    await openSignIn(ports, response, account);
  }),
];

const NAMED = z.object({ name: AccountName });

async function open(ports: AdminPorts, request: Request, secret: string): Promise<Opened> {
  await throttleClient(ports, request);
  const tenant = holderOf(secret);
  const invitation = tenant && (await invitationsOf(ports.objects, tenant).at(hashOf(secret)).get());
  if (!invitation || invitation.claim || !(await isAlive(ports, tenant, invitation))) throw linkClosed();
  // Throws for a tenant that is being erased.
  ports.tenant(tenant);
  return { tenant, invitation };
}

/** Of several that race for a link, one gets to `enter`. A refusal, such as of a name, leaves the link good. */
async function spend(ports: AdminPorts, { tenant, invitation }: Opened, enter: () => Promise<Account>) {
  const document = invitationsOf(ports.objects, tenant).at(invitation.id);
  const claim = randomUUID();
  const claimed = await document.update((held) => (held && !held.claim ? { ...held, claim } : undefined));
  if (claimed?.claim !== claim) throw linkClosed();
  const account = await enter().catch(async (error) => {
    // After any other error the account may have been written.
    if (error instanceof HttpProblem) await document.update((held) => held && { ...held, claim: undefined });
    throw error;
  });
  await document.blank();
  return account;
}

const provedAddress = ({ mailed, email }: Invitation) => (mailed && email) || undefined;

function prepareNewAccount(
  ports: AdminPorts,
  { tenant, invitation }: Opened,
  name: string,
  { password }: InvitationAcceptance,
) {
  if (password === undefined) throw passwordNeeded();
  return async () => {
    const address = provedAddress(invitation);
    const more = address ? { email: { address, set_password: true } } : {};
    const account = await new Accounts(ports).add(name, password, [tenant], invitation.roles, more);
    if (!account) throw nameTaken();
    return account;
  };
}

/**
 * An owner may know the password of an account that was only theirs, and may have left a sign-in or their own address
 * in it. None of that must open the new tenant. So the account takes a new password as it joins, unless its password
 * came through the very mailbox that was invited.
 */
async function prepareOwnAccount(
  ports: AdminPorts,
  request: Request,
  { tenant, invitation }: Opened,
  name: string,
  { current = "", password }: InvitationAcceptance,
) {
  const accounts = new Accounts(ports);
  const opened = await accountsOpenedBy(ports, request, name, current);
  const isInside = (account: Account) => account.operator || rolesOf(account, tenant).length > 0;
  const checked = opened.find(isInside) ?? opened[0];
  if (!checked) throw wrongPassword();
  if (!isInside(checked) && (await accounts.member(tenant, name))) throw nameTaken();

  const mustRenew = (account: Account) =>
    !isInside(account) && !(account.email?.set_password && account.email.address === invitation.email);
  const isRenewed = password !== undefined && !(await isPassword(password, checked.password));
  const renewed = isRenewed ? await accounts.hash(name, password, idOf(checked)) : undefined;
  const address = provedAddress(invitation);

  function join(held: Account): Account {
    if (held.password.hash === renewed?.hash) return held;
    if (held.password.hash !== checked?.password.hash) throw wrongPassword();
    if (!renewed && mustRenew(held))
      throw new HttpProblem(
        409,
        "new_password_needed",
        "An owner of your other tenant may know this password. Send a different one as `password` too.",
      );
    const joined = withRoles(held, tenant, [...rolesOf(held, tenant), ...invitation.roles]);
    if (!renewed) return joined;
    return address ? withProvedPassword(joined, renewed, address) : withPassword(joined, renewed);
  }
  return async () => {
    const account = await accounts.change(idOf(checked), join);
    if (!account) throw wrongPassword();
    return account;
  };
}
