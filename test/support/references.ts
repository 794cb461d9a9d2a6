const NOTICE = "<!-- Made from the code by test/manual.test.ts. -->";

const code = (text: string) => `\`${text}\``;

/** The names of the commands that can be run, with subcommands in place of their parent. */
function leavesOf(command, parents: string[] = []) {
  const names = [...parents, command.name()];
  if (command.commands.length > 0) return command.commands.flatMap((each) => leavesOf(each, names));
  return names.join(" ");
}

export function commandsPage(commands, settings): string {
  // They are only named, since `--help` has their summaries, arguments and flags.
  const names = commands.flatMap((command) => leavesOf(command)).map(code);
  return `${NOTICE}

# Commands and settings

## Commands

${names.join(", ")}

**\`senda --help\` and \`senda <command> --help\` explain each.** In a clone, run a command as \`npm run -s senda -- check\`.

Results go to stdout, and progress and logs to stderr. The exit code is 0 when all is well, 1 for errors, failed tests or a refusal, and 2 when the command could not run.

## Settings

The server's are read at the start, from the environment and then the project's \`.env\`. A bad one stops the start. See also [tenants'](tenants.md#settings), [providers' keys](models.md#providers) and [traces](monitoring.md#traces).

${Object.keys(settings).map(code).join(", ")}

**\`senda serve --help\` gives [each one's meaning and default](../../packages/cli/src/settings/settings.ts).**
`;
}

const STAFF_PREFIX = "/v1/admin/tenants/{tenant}";
const ROLE_SUFFIX = / \(role: (\w+)\)$/;

const SECTIONS = [
  { title: "Chat", prefix: "/v1/tenants/{tenant}" },
  { title: "Any staff role", prefix: STAFF_PREFIX, role: "any" },
  { title: "The ops role", prefix: STAFF_PREFIX, role: "ops" },
  { title: "The editor role", prefix: STAFF_PREFIX, role: "editor" },
  { title: "The owner role", prefix: STAFF_PREFIX, role: "owner" },
  { title: "The orders role", prefix: STAFF_PREFIX, role: "orders" },
  { title: "The operator", prefix: "/v1/admin", role: "operator" },
  { title: "Signing in", prefix: "/v1/admin" },
  { title: "Pages and health", prefix: "" },
];

const sectionOf = ({ path, summary }) =>
  SECTIONS.find(({ prefix, role }) => path.startsWith(prefix) && role === ROLE_SUFFIX.exec(summary)?.[1]);

/** Several paths that begin alike are named once, since `/openapi.json` has each. */
function familiesOf(paths: string[]): string[] {
  const headOf = (path: string) => path.split("/", 2).join("/");
  const nameOf = (path: string) =>
    paths.some((other) => other !== path && headOf(other) === headOf(path)) ? `${headOf(path)}…` : path;
  return [...new Set(paths.map(nameOf))];
}

export function routesPage(operations): string {
  const unlisted = operations.find((operation) => !sectionOf(operation));
  if (unlisted) throw new Error(`No section of routes.md takes ${unlisted.path}.`);

  const sections = SECTIONS.map((section) => {
    const { title, prefix } = section;
    const routes = operations.filter((operation) => sectionOf(operation) === section);
    const pathsOf = (method: string) =>
      routes.filter((route) => route.method === method).map(({ path }) => path.slice(prefix.length) || "/");
    const lines = [...new Set<string>(routes.map(({ method }) => method))].map(
      (method) => `- ${method.toUpperCase()}: ${familiesOf(pathsOf(method)).map(code).join(", ")}`,
    );
    const under = prefix && prefix !== STAFF_PREFIX ? `Under ${code(prefix)}:\n\n` : "";
    return `## ${title}\n\n${under}${lines.join("\n")}`;
  });
  return `${NOTICE}

# Routes

**A running server describes every route, with its role and keys, at \`/openapi.json\`.** Here, \`…\` stands for several paths. A role's routes are under ${code(STAFF_PREFIX)}.

${sections.join("\n\n")}
`;
}
