const NOTICE = "<!-- Made from the code by test/manual.test.ts. -->";

const code = (text: string) => `\`${text}\``;

/** Flags that the page explains once, and leaves out of each command's row. */
const SHARED_FLAGS = ["--root", "--json"];

/** The commands that can be run, with subcommands in place of their parent. */
function leavesOf(command, parents: string[] = []) {
  const names = [...parents, command.name()];
  if (command.commands.length > 0) return command.commands.flatMap((each) => leavesOf(each, names));
  return {
    name: names.join(" "),
    args: command.usage().replace(/\[options] ?/, ""),
    summary: command.description().replace(/^./, (first) => first.toUpperCase()),
    flags: command.options.map(({ long }) => long),
  };
}

export function commandsPage(commands, settings): string {
  const leaves = commands.flatMap((command) => leavesOf(command));
  const rows = leaves.map(({ name, args, summary, flags }) => {
    const ownFlags = flags.filter((flag) => !SHARED_FLAGS.includes(flag)).map(code);
    return `| ${code(`${name} ${args}`.trim())} | ${summary} | ${ownFlags.join(", ")} |`;
  });
  const lacking = (flag: string) =>
    new Intl.ListFormat("en-GB").format(
      leaves.filter(({ flags }) => !flags.includes(flag)).map(({ name }) => code(name)),
    );
  const settingLines = Object.entries(settings).map(([name, { description }]) => `- ${code(name)}: ${description}`);
  return `${NOTICE}

# Commands and settings

## Commands

**\`senda <command> --help\` explains each argument and flag, with its default.** In a clone, run a command as \`npm run -s senda -- check\`.

Results go to stdout, and progress and logs to stderr. The exit code is 0 when all is well, 1 for errors, failed tests or a refusal, and 2 when the command could not run.

| Command | Does | Flags |
|---|---|---|
${rows.join("\n")}

All but ${lacking("--root")} take \`--root DIR\`, the folder that holds \`flows/\` and \`knowledge/\`. All but ${lacking("--json")} take \`--json\`.

## Settings

Settings are read at the start, from the environment and then the project's \`.env\`. A bad one stops the start. See also [tenant.yaml](../flows/format.md#tenantyaml), [providers' keys](models.md#providers) and [traces](monitoring.md#traces).

${settingLines.join("\n")}
`;
}

/** Its routes are only named. `/openapi.json` has their summaries. */
const ADMIN_PREFIX = "/v1/admin";
const STAFF_PREFIX = `${ADMIN_PREFIX}/tenants/{tenant}`;
const ROLE_SUFFIX = / \(role: (\w+)\)$/;

const SECTIONS = [
  { title: "Chat", prefix: "/v1/tenants/{tenant}" },
  { title: "Any staff role", prefix: STAFF_PREFIX, role: "any" },
  { title: "The ops role", prefix: STAFF_PREFIX, role: "ops" },
  { title: "The editor role", prefix: STAFF_PREFIX, role: "editor" },
  { title: "The owner role", prefix: STAFF_PREFIX, role: "owner" },
  { title: "Signing in", prefix: ADMIN_PREFIX },
  { title: "Pages and health", prefix: "" },
];

const sectionOf = ({ path, summary }) =>
  SECTIONS.find(({ prefix, role }) => path.startsWith(prefix) && role === ROLE_SUFFIX.exec(summary)?.[1]);

export function routesPage(operations): string {
  const unlisted = operations.find((operation) => !sectionOf(operation));
  if (unlisted) throw new Error(`No section of routes.md takes ${unlisted.path}.`);

  const sections = SECTIONS.map((section) => {
    const { title, prefix } = section;
    const routes = operations.filter((operation) => sectionOf(operation) === section);
    const nameOf = ({ method, path }) => code(`${method.toUpperCase()} ${path.slice(prefix.length)}`.trim());
    const lines = prefix.startsWith(ADMIN_PREFIX)
      ? [routes.map(nameOf).join(", ")]
      : routes.map((route) => `- ${nameOf(route)}: ${route.summary.replaceAll("<", "\\<")}`);
    return `## ${title}\n\n${prefix && `Under ${code(prefix)}:\n\n`}${lines.join("\n")}`;
  });
  return `${NOTICE}

# Routes

**A running server describes every route, with the keys of its request and answer, at \`/openapi.json\`.** The [chat API](chat-api.md) and the [admin API](admin-api.md) explain signing in, repeats and errors. The admin API's routes are only named here.

${sections.join("\n\n")}
`;
}
