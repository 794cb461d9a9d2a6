import { HttpProblem } from "#http";
import {
  ACCESS_OPERATIONS,
  AccountName,
  type AccountView,
  ADMIN_OPERATIONS as OPERATIONS,
  type StaffRole,
} from "#protocol";
import { readLog } from "../audit-log.ts";
import { hashOf, newSecret } from "../auth/bearer-secret.ts";
import { hoursAfter, linkTo } from "../auth/link.ts";
import { makerOf } from "../auth/maker.ts";
import { dropInvitationsBy } from "../invitations/invitations.ts";
import { withLink } from "../recovery/account-links.ts";
import { GIVES_ACCESS, route, type Scope } from "../route.ts";
import { type Account, idOf, rolesOf, withoutHiddenWaysIn, withPassword, withRoles } from "./account.ts";
import { Accounts } from "./accounts.ts";
import { manages, nameTaken, passwordNeeded } from "./members.ts";

const accountsOf = ({ ports }: Scope) => new Accounts(ports);
const nameOf = ({ params }: Scope) => AccountName.safeParse(params.name).data ?? "";
const isMember = ({ tenant }: Scope, account: Account) => rolesOf(account, tenant.name).length > 0;

function viewOf(call: Scope, account: Account): AccountView {
  const { name, created_at, operator = false } = account;
  const can_reset_password = name !== call.actor.name && manages(call.actor, account);
  return { name, roles: rolesOf(account, call.tenant.name), operator, created_at, can_reset_password };
}

const missing = () => new HttpProblem(404, "not_found", "This tenant has no such account.");

/** Another tenant's account is as good as missing. */
async function memberOf(call: Scope): Promise<Account> {
  const member = await accountsOf(call).find(nameOf(call), (account) => isMember(call, account));
  if (!member) throw missing();
  return member;
}

async function changeMember(call: Scope, change: (account: Account) => Account): Promise<Account> {
  const changed = await accountsOf(call).change(idOf(await memberOf(call)), (account) => {
    if (!isMember(call, account)) throw missing();
    return change(account);
  });
  if (!changed) throw missing();
  return changed;
}

/** For a change that lets the actor into the account. */
const changeManaged = (call: Scope, change: (account: Account) => Account) =>
  changeMember(call, (account) => {
    if (account.name === call.actor.name)
      throw new HttpProblem(409, "own_account", "To change your own password, give the current one.");
    if (manages(call.actor, account)) return change(account);
    throw new HttpProblem(403, "forbidden", "This account is not yours alone to manage. Ask the server's operator.");
  });

/** An owner is only ever demoted by someone else, so no slip leaves a tenant without one. An operator stays an owner. */
async function setRoles(call: Scope, roles: readonly StaffRole[]): Promise<Account> {
  const changed = await changeMember(call, (account) => {
    if (account.name === call.actor.name && !account.operator && !roles.includes("owner"))
      throw new HttpProblem(409, "own_account", "You cannot give up your own owner role. Ask another owner.");
    return withRoles(account, call.tenant.name, roles);
  });
  if (!changed.operator && !roles.includes("owner"))
    await dropInvitationsBy(call.ports.objects, call.tenant.name, changed.name);
  return changed;
}

/** An account of other tenants joins this one only when an owner of them all adds it. Anyone else invites it. */
async function share(call: Scope, name: string, roles: readonly StaffRole[]): Promise<Account> {
  const refusal = passwordNeeded();
  const isOwn = (account: Account) => manages(call.actor, account);
  const namesakes = await accountsOf(call).named(name);
  const [own, ...more] = namesakes.filter(isOwn);
  if (!own) throw refusal;
  if (namesakes.some((account) => isMember(call, account))) throw nameTaken();
  if (more.length > 0)
    throw new HttpProblem(409, "name_ambiguous", "Several of your accounts have that name. Send an invitation.");
  const shared = await accountsOf(call).change(idOf(own), (account) => {
    if (!isOwn(account)) throw refusal;
    return withRoles(account.operator ? account : withoutHiddenWaysIn(account), call.tenant.name, roles);
  });
  if (!shared) throw refusal;
  return shared;
}

const withItsRoles = (_: unknown, { name, roles }: AccountView) => ({
  target: name,
  detail: { roles: roles.join(",") },
});

export const ACCOUNT_ROUTES = [
  route({
    operation: OPERATIONS.listAccounts,
    role: "owner",
    log: false,
    async handle(call) {
      const items: AccountView[] = [];
      for await (const account of accountsOf(call).all()) items.push(viewOf(call, account));
      return { items: items.filter(({ roles }) => roles.length > 0) };
    },
  }),
  route({
    operation: OPERATIONS.addAccount,
    ...GIVES_ACCESS,
    log: withItsRoles,
    async handle(call) {
      const { name, password, roles } = call.body;
      const account = await (password === undefined
        ? share(call, name, roles)
        : accountsOf(call).add(name, password, [call.tenant.name], roles));
      if (!account) throw nameTaken();
      return viewOf(call, account);
    },
  }),
  route({
    operation: OPERATIONS.setRoles,
    ...GIVES_ACCESS,
    log: withItsRoles,
    handle: async (call) => viewOf(call, await setRoles(call, call.body.roles)),
  }),
  route({
    operation: OPERATIONS.resetPassword,
    ...GIVES_ACCESS,
    log: (call) => ({ target: nameOf(call) }),
    async handle(call) {
      const member = await memberOf(call);
      const password = await accountsOf(call).hash(member.name, call.body.password, idOf(member));
      await changeManaged(call, (account) => withPassword(account, password));
    },
  }),
  route({
    operation: ACCESS_OPERATIONS.makeResetLink,
    ...GIVES_ACCESS,
    shownOnce: "link",
    log: (call) => ({ target: nameOf(call) }),
    async handle(call) {
      const { ports, actor } = call;
      const [secret, expires_at] = [newSecret(nameOf(call)), hoursAfter(ports.now(), 24)];
      const link = { kind: "given_reset", hash: hashOf(secret), expires_at, maker: makerOf(ports, actor) } as const;
      await changeManaged(call, (account) => withLink(account, link));
      return { link: linkTo(ports, "reset-password", secret), expires_at };
    },
  }),
  route({
    operation: OPERATIONS.removeAccount,
    ...GIVES_ACCESS,
    log: (call) => ({ target: nameOf(call) }),
    async handle(call) {
      const account = await setRoles(call, []);
      // An operator goes on working here.
      if (!account.operator) await call.ports.versions.copies.drafts(call.tenant.name).at(account.name).delete();
      await accountsOf(call).removeIfUnused(idOf(account));
    },
  }),
  route({
    operation: OPERATIONS.readLog,
    role: "owner",
    log: false,
    handle: ({ ports, tenant, query }) => readLog(ports.objects, tenant.name, query.cursor),
  }),
];
