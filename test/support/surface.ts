import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";

/** What outside programs rely on: for each subject, such as a route or a command, the names that it has. */
export type Surface = Record<string, string[]>;

/** The path of every key in a JSON Schema, and with `values` each value of an enum. */
function keysOf(schema, at: string, values: boolean): string[] {
  if (!schema) return [];
  const within = (part, path = at) => keysOf(part, path, values);
  return [
    ...Object.entries(schema.properties ?? {}).flatMap(([key, part]) => [
      `${at}.${key}`,
      ...within(part, `${at}.${key}`),
    ]),
    ...[...(schema.anyOf ?? []), ...(schema.oneOf ?? []), ...(schema.allOf ?? [])].flatMap((part) => within(part)),
    ...within(schema.items, `${at}[]`),
    ...within(schema.additionalProperties, `${at}.*`),
    ...(values ? (schema.enum ?? []).map((value) => `${at}=${value}`) : []),
  ];
}

export function routesOf({ paths }): Surface {
  const bodyOf = ({ content = {} } = {}, at: string, values = false) =>
    Object.entries(content).flatMap(([type, { schema }]) => [`${at}:${type}`, ...keysOf(schema, at, values)]);
  const routes = Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, { parameters, requestBody, responses }]) => {
      const answers = Object.entries(responses).flatMap(([status, answer]) => [status, ...bodyOf(answer, status)]);
      const query = parameters.map((parameter) => `${parameter.in}.${parameter.name}`);
      return [
        `${method.toUpperCase()} ${path}`,
        [...new Set([...query, ...bodyOf(requestBody, "body", true), ...answers])],
      ];
    }),
  );
  return Object.fromEntries(routes);
}

export function commandsOf(commands, parent = "senda"): Surface {
  const surfaces = commands.map((command) => {
    const name = `${parent} ${command.name()}`;
    const flags = command.options.flatMap(({ short, long }) => [short, long].filter(Boolean));
    const places = command.registeredArguments.map((argument, at) => `${at + 1}:${argument.name()}`);
    return { [name]: [...places, ...flags], ...commandsOf(command.commands, name) };
  });
  return Object.assign({}, ...surfaces);
}

/** The attributes are those that the bundled element observes. Events are named where they are sent, in `folder`. */
export function widgetOf(script: string, folder: string): Surface {
  const elements: Surface = {};
  runInNewContext(script, {
    HTMLElement: class {},
    URL,
    location: { href: "http://127.0.0.1/" },
    document: {},
    matchMedia: () => ({}),
    customElements: {
      get: () => undefined,
      define: (tag, element) => (elements[`<${tag}>`] = [...element.observedAttributes]),
    },
  });
  const files = readdirSync(folder, { recursive: true }).filter((file) => /(?<!\.test)\.tsx?$/.test(file));
  const sent = files.flatMap((file) => [
    ...readFileSync(join(folder, file), "utf8").matchAll(/\bannounce\([\w.]+, "([\w-]+)"/g),
  ]);
  return { ...elements, events: [...new Set(sent.map(([, name]) => `senda:${name}`))] };
}

export function lossesOf(released: Surface, today: Surface): string[] {
  return Object.entries(released).flatMap(([subject, names]) =>
    today[subject]
      ? names.filter((name) => !today[subject].includes(name)).map((name) => `${subject}: ${name}`)
      : subject,
  );
}
