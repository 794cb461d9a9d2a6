const NOTICE = "<!-- Made from the code by test/manual.test.ts. -->";

const code = (text: string) => `\`${text}\``;

const table = (head: string[], rows: string[][]) =>
  [head, head.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");

function sectionsOf(command, parent = "senda"): string[] {
  const name = `${parent} ${command.name()}`;
  if (command.commands.length > 0) return command.commands.flatMap((each) => sectionsOf(each, name));
  const help = command.createHelp();
  const rows = [
    ...help.visibleArguments(command).map((each) => [code(each.name()), help.argumentDescription(each)]),
    ...command.options
      .filter(({ long }) => long !== "--root")
      .map((each) => [code(each.flags), help.optionDescription(each)]),
  ];
  const usage = command.usage().replace(/\[options] ?/, "");
  const summary = `${command.description().replace(/^./, (first) => first.toUpperCase())}.`;
  return [`### ${code(`${name} ${usage}`.trim())}`, summary, table(["Takes", "Meaning"], rows)];
}

export function commandsPage(commands, settings): string {
  const rows = Object.entries(settings).map(([name, { description }]) => [code(name), description]);
  return `${NOTICE}

# Commands and settings

## Commands

In a clone, run a command as \`npm run -s senda -- check\`. To have \`senda\` itself, see the [tutorial](../tutorial.md#2-start-a-project).

All but \`init\` take \`--root DIR\`, the folder that holds \`flows/\` and \`knowledge/\`. Results go to stdout, progress and logs to stderr. The exit code is 0 when all is well, 1 for errors found or tests failed, and 2 when the command could not run.

${commands.flatMap((command) => sectionsOf(command)).join("\n\n")}

## Settings

They are read once, at the start, from the environment and then the project's \`.env\`. A bad one stops the start, and is named. Those of one tenant are in its [tenant.yaml](../flows/format.md#tenantyaml). Providers' keys, the proxy and the hub are under [models](models.md), and \`OTEL_*\` under [traces](monitoring.md#traces).

${table(["Name", "Meaning"], rows)}
`;
}

const PREFIXES = {
  Chat: "/v1/tenants/{tenant}",
  "A tenant's staff": "/v1/admin/tenants/{tenant}",
  "Signing in": "/v1/admin",
  "Pages and health": "",
};

const keysOf = (schema) =>
  schema?.options
    ? [...new Set(schema.options.flatMap(keysOf))]
    : Object.entries(schema?.shape ?? {}).map(([key, type]) => (type.safeParse(undefined).success ? `${key}?` : key));

export function routesPage(operations): string {
  const prefixOf = (path: string) => Object.values(PREFIXES).find((prefix) => path.startsWith(prefix));
  const sections = Object.entries(PREFIXES).map(([title, prefix]) => {
    const rows = operations
      .filter(({ path }) => prefixOf(path) === prefix)
      .map(({ method, path, summary, query, body }) => [
        code(`${method.toUpperCase()} ${path.slice(prefix.length)}`.trim()),
        summary.replaceAll("<", "\\<"),
        [...keysOf(query), ...keysOf(body)]
          .filter((key) => key !== "message_id?")
          .map(code)
          .join(", "),
      ]);
    return `## ${title}\n\n${prefix && `Under ${code(prefix)}.\n\n`}${table(["Route", "Does", "Takes"], rows)}`;
  });
  return `${NOTICE}

# Routes

A GET takes its keys in the query, and any other method in a JSON body; \`?\` marks an optional one. Staff's writes also take an optional \`message_id\`. A running server has the type of every request and answer at \`/openapi.json\`. The [chat API](chat-api.md) and the [admin API](admin-api.md) explain signing in, repeats and errors.

${sections.join("\n\n")}
`;
}
