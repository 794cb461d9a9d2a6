const NOTICE = "<!-- Made from the code by test/manual.test.ts. -->";

const code = (text: string) => `\`${text}\``;

/** The commands that can be run, with subcommands in place of their parent. */
function leavesOf(command, parents: string[] = []) {
  const names = [...parents, command.name()];
  if (command.commands.length > 0) return command.commands.flatMap((each) => leavesOf(each, names));
  return {
    name: names.join(" "),
    args: command.usage().replace(/\[options] ?/, ""),
  };
}

export function commandsPage(commands, settings): string {
  const leaves = commands.flatMap((command) => leavesOf(command));
  // They are only named, since `--help` has their summaries and flags.
  const names = leaves.map(({ name, args }) => code(`${name} ${args}`.trim()));
  const settingLines = Object.entries(settings).map(([name, { description }]) => `- ${code(name)}: ${description}`);
  return `${NOTICE}

# Commands and settings

## Commands

${names.join(", ")}

**\`senda --help\` says what each does, and \`senda <command> --help\` explains its arguments and flags.** In a clone, run a command as \`npm run -s senda -- check\`.

Results go to stdout, and progress and logs to stderr. The exit code is 0 when all is well, 1 for errors, failed tests or a refusal, and 2 when the command could not run.

## Settings

Settings are read at the start, from the environment and then the project's \`.env\`. A bad one stops the start. See also [tenant.yaml](../flows/format.md#tenantyaml), [providers' keys](models.md#providers) and [traces](monitoring.md#traces).

${settingLines.join("\n")}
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
  { title: "An orders token, or any staff role", prefix: STAFF_PREFIX, role: "orders" },
  { title: "The operator", prefix: "/v1/admin", role: "operator" },
  { title: "Signing in", prefix: "/v1/admin" },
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
    const withMethod = (method: string) =>
      routes.filter((route) => route.method === method).map(({ path }) => code(path.slice(prefix.length) || "/"));
    const methods = [...new Set<string>(routes.map(({ method }) => method))];
    // The routes of an API are only named, since `/openapi.json` has their summaries.
    const lines = prefix
      ? methods.map((method) => `- ${method.toUpperCase()}: ${withMethod(method).join(", ")}`)
      : routes.map(
          ({ method, path, summary }) =>
            `- ${code(`${method.toUpperCase()} ${path}`)}: ${summary.replaceAll("<", "\\<")}`,
        );
    return `## ${title}\n\n${prefix && `Under ${code(prefix)}:\n\n`}${lines.join("\n")}`;
  });
  return `${NOTICE}

# Routes

**A running server describes every route, with the keys of its request and answer, at \`/openapi.json\`.** See also the [chat API](chat-api.md) and the [admin API](admin-api.md).

${sections.join("\n\n")}
`;
}
