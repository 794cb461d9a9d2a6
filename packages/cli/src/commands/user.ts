import { Command, InvalidArgumentError } from "commander";
import {
  type Account,
  Accounts,
  dropInvitationsBy,
  idOf,
  rolesOf,
  withoutHiddenWaysIn,
  withPassword,
  withRoles,
  writeLog,
} from "#admin";
import { AccountName, type LogAction, StaffRole } from "#protocol";
import { type ObjectStore, readRegister } from "#store";
import { CannotRun } from "../cannot-run.ts";
import { type CommonOptions, rootOption } from "../options.ts";
import { tenantsInFiles } from "../project.ts";
import { readSettings } from "../settings/settings.ts";
import { now, openObjects } from "../stores.ts";
import { existingTenants } from "../tenants/existing-tenants.ts";
import { readPassword } from "../terminal/read-password.ts";

interface Options extends CommonOptions {
  readonly tenant?: string;
  readonly role?: StaffRole[];
  readonly of?: string;
  readonly operator?: boolean;
  readonly revoke?: boolean;
}

const ROLES = `${StaffRole.options.join(", ")}; several with commas`;

export const command = new Command("user").description("manage the console's accounts");
const named = (name: string, work: (job: Job) => Promise<string>, description: string) =>
  command
    .command(name)
    .description(description)
    .argument("<name>", "the account", parseName)
    .addOption(rootOption())
    .action((account, options) => withAccounts(work, account, options));
const TENANT = ["--tenant <tenant>", "needed when there are several"] as const;

const OF = ["--of <tenant>", "where the account works, if several have its name"] as const;

named("add", add, "add an account; its password comes from a prompt or standard input")
  .option(...TENANT)
  .option("--role <roles>", ROLES, parseRoles)
  .option("--operator", "make it an operator, which needs no role");
named("role", setRoles, "set an account's roles in one tenant")
  .option(...TENANT)
  .option(...OF)
  .requiredOption("--role <roles>", `${ROLES}; or none`, (text, earlier?: StaffRole[]) =>
    text === "none" ? [] : parseRoles(text, earlier),
  );
named("operator", setOperator, "make an account an operator, who makes tenants and owns them all").option(
  "--revoke",
  "leave it only its own roles",
);
named("password", setPassword, "set an account's password, and end its sign-ins").option(...OF);
named("remove", remove, "remove an account from every tenant").option(...OF);
command
  .command("list")
  .description("list the accounts and their roles")
  .addOption(rootOption())
  .option("--json", "print { accounts } as JSON")
  .action((options: Options) => withAccounts(list, "", options));

function parseName(text: string): string {
  const { data, error } = AccountName.safeParse(text);
  if (data === undefined) throw new InvalidArgumentError(`The name ${error?.issues[0]?.message}.`);
  return data;
}

function parseRoles(text: string, earlier: StaffRole[] = []): StaffRole[] {
  const roles = StaffRole.array().safeParse(text.split(",").map((role) => role.trim())).data;
  if (!roles) throw new InvalidArgumentError(`The roles are ${ROLES}.`);
  return [...earlier, ...roles];
}

interface Job extends Options {
  readonly name: string;
  readonly objects: ObjectStore;
  readonly accounts: Accounts;
  /** Those with files, and those that only the store has. */
  readonly tenants: readonly string[];
  log(tenants: readonly string[], action: LogAction, detail?: { roles: string }): Promise<unknown>;
}

async function withAccounts(work: (job: Job) => Promise<string>, name: string, options: Options) {
  const settings = readSettings(options.root);
  // Unchecked, a folder that is no project would get a store that no server reads.
  const folders = await tenantsInFiles(settings);
  const objects = await openObjects(settings);
  const log: Job["log"] = (tenants, action, detail) =>
    Promise.all(
      tenants.map((tenant) => writeLog({ objects, now }, tenant, { by: "cli", action, target: name, detail })),
    );
  try {
    const tenants = existingTenants(await readRegister(objects), folders).all.sort();
    console.log(await work({ ...options, name, objects, accounts: new Accounts({ objects, now }), tenants, log }));
  } finally {
    await objects.close();
  }
}

function tenantOf({ tenants, tenant }: Job): string {
  const [only, ...more] = tenants.filter((each) => tenant === undefined || each === tenant);
  if (only && more.length === 0) return only;
  const cause = tenant === undefined ? "Name a tenant with --tenant." : `No tenant is called "${tenant}".`;
  throw new CannotRun(`${cause} The tenants are: ${tenants.join(", ") || "none yet"}.`);
}

const tenantsOf = ({ grants }: Account) => grants.map(({ tenant }) => tenant);

async function existing({ accounts, name, of, tenant }: Job): Promise<Account> {
  const namesakes = await accounts.named(name);
  const where = of ?? (namesakes.length > 1 ? tenant : undefined);
  const [only, ...more] = namesakes.filter((each) => where === undefined || tenantsOf(each).includes(where));
  if (only && more.length === 0) return only;
  if (namesakes.length === 0) throw new CannotRun(`No account is called "${name}". \`senda user list\` shows them.`);
  const places = namesakes.map((each) => tenantsOf(each).join(", ") || "no tenant").join("; ");
  throw new CannotRun(`Say which "${name}" with --of and one of its tenants: ${places}.`);
}

async function add(job: Job): Promise<string> {
  const { accounts, name, role, operator } = job;
  if (!role && !operator) throw new CannotRun("Give the account --role, or --operator.");
  const tenant = role && tenantOf(job);
  const isTaken = tenant && !operator ? await accounts.member(tenant, name) : (await accounts.named(name)).length > 0;
  const more = operator ? { operator } : {};
  const account =
    !isTaken && (await accounts.add(name, await readPassword(), tenant ? [tenant] : [], role ?? [], more));
  if (!account) throw new CannotRun(`"${name}" already exists. \`senda user role\` and \`user operator\` change it.`);
  if (!tenant) return `Added ${name}, an operator.`;
  const roles = rolesOf(account, tenant);
  await job.log([tenant], "addAccount", { roles: roles.join(",") });
  return `Added ${name}: ${roles.join(", ")} in ${tenant}${operator ? ", and an operator" : ""}.`;
}

async function setRoles(job: Job): Promise<string> {
  const { accounts, name, role = [] } = job;
  const held = await existing(job);
  // A role can still be taken away once its tenant's folder is gone.
  const tenant = tenantsOf(held).find((each) => each === job.tenant) ?? tenantOf(job);
  if (idOf((await accounts.member(tenant, name)) ?? held) !== idOf(held))
    throw new CannotRun(`Another account called "${name}" works in ${tenant}.`);
  const joins = role.length > 0 && !held.operator && !tenantsOf(held).includes(tenant);
  const account = await accounts.change(idOf(held), (each) =>
    withRoles(joins ? withoutHiddenWaysIn(each) : each, tenant, role),
  );
  const roles = account ? rolesOf(account, tenant) : [];
  if (!held.operator && !roles.includes("owner")) await dropInvitationsBy(job.objects, tenant, name);
  await job.log([tenant], "setRoles", { roles: roles.join(",") });
  return `${name} has ${roles.join(", ") || "no role"} in ${tenant}.`;
}

async function setOperator(job: Job): Promise<string> {
  const { accounts, name } = job;
  if ((await accounts.named(name)).length > 1)
    throw new CannotRun(
      `Several accounts are called "${name}", and an operator works in every tenant. Run \`senda user add OTHER --operator\`.`,
    );
  const held = await existing(job);
  if (job.revoke) {
    await accounts.change(idOf(held), (account) => ({ ...account, operator: undefined }));
    for (const tenant of job.tenants)
      if (!rolesOf(held, tenant).includes("owner")) await dropInvitationsBy(job.objects, tenant, name);
    await job.log(tenantsOf(held), "unmakeOperator");
    return `${name} is no operator, and has roles in: ${tenantsOf(held).join(", ") || "no tenant"}.`;
  }
  if (held.operator) return `${name} is an operator already.`;
  const made = await accounts.change(idOf(held), (account) => ({ ...withoutHiddenWaysIn(account), operator: true }));
  await job.log(tenantsOf(held), "makeOperator");
  return [
    `${name} is an operator, and owns every tenant.`,
    ...(held.email && !made?.email ? ["Its address for reset links must be confirmed again, in the console."] : []),
    `If anyone else has known its password, run \`senda user password ${name}\`.`,
  ].join(" ");
}

async function setPassword(job: Job): Promise<string> {
  const held = await existing(job);
  const password = await job.accounts.hash(held.name, await readPassword(), idOf(held));
  await job.accounts.change(idOf(held), (account) => withPassword(account, password));
  await job.log(tenantsOf(held), "resetPassword");
  return `${held.name} has a new password, and is signed out everywhere.`;
}

async function remove(job: Job): Promise<string> {
  const held = await existing(job);
  await job.accounts.remove(idOf(held));
  await job.log(tenantsOf(held), "removeAccount");
  return `Removed ${held.name}.`;
}

async function list(job: Job): Promise<string> {
  const accounts = [];
  for await (const { name, created_at, operator, email, grants } of job.accounts.all())
    accounts.push({ name, created_at, operator, email: email?.address, tenants: grants });
  if (job.json) return JSON.stringify({ accounts });
  const width = Math.max(...accounts.map(({ name }) => name.length));
  const lines = accounts.map(({ name, operator, tenants }) => {
    const roles = tenants.map(({ tenant, roles }) => `${tenant}: ${roles.join(", ")}`);
    return `${name.padEnd(width)}  ${[...(operator ? ["operator"] : []), ...roles].join("; ") || "no role"}`;
  });
  return lines.join("\n") || "There is no account. `senda user add` makes one.";
}
