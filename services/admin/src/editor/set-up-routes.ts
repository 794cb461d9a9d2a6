import { openProject, saveProject, withCoveredNamed } from "#edit";
import { type Flow, localize, PHRASES } from "#engine";
import { isExampleTenant, listTenants, loadTenant, type TenantSettings } from "#flow";
import { HttpProblem } from "#http";
import { EDITOR_OPERATIONS as OPERATIONS, type SetUp } from "#protocol";
import { Accounts } from "../accounts/accounts.ts";
import type { AdminPorts } from "../ports.ts";
import { route } from "../route.ts";
import { normalized } from "./admit-sources.ts";

const cache = new Map<string, ReturnType<typeof readExamples>>();

function examplesIn(root: string) {
  const examples = cache.get(root) ?? readExamples(root);
  cache.set(root, examples);
  return examples;
}

/** In a clone, real tenants lie beside the examples. So only one that says that it is an example is given out. */
async function readExamples(root: string) {
  const names = await listTenants(root).catch(() => []);
  const marked = await Promise.all(names.map(async (name) => ((await isExampleTenant(root, name)) ? name : [])));
  const loaded = await Promise.all(marked.flat().map(async (name) => ({ name, ...(await loadTenant(root, name)) })));
  return loaded.flatMap(({ name, version, sources }) => (version ? { name, ...version, sources } : []));
}

/** A copy is there to be changed, and a shop's product must keep the rules of the one whose place it takes. */
function copyOf(sources: Readonly<Record<string, string>>, { safety }: Flow) {
  const before = openProject(sources);
  const after = withCoveredNamed(
    before,
    safety.map(({ products }) => products),
  );
  const changed = Object.entries(saveProject(sources, before, after));
  return { ...sources, ...Object.fromEntries(changed.map(([file, text]) => [file, text ?? ""])) };
}

function staffMailOf({ mailer }: AdminPorts, { notify }: TenantSettings): SetUp["staff_mail"] {
  if (!mailer) return "no_server";
  return notify.email.length > 0 ? "on" : "no_address";
}

export const SET_UP_ROUTES = [
  route({
    operation: OPERATIONS.readSetUp,
    role: "editor",
    log: false,
    handle: async ({ ports, tenant: { name: tenant, settings, model }, query: { language = "en" } }) => ({
      examples: (await examplesIn(ports.examples)).map(({ name, flow, knowledge }) => ({
        name,
        title: localize(flow.name, language),
        greeting: localize(flow.greeting ?? {}, language),
        products: Object.fromEntries(
          [...knowledge.products].map(([id, product]) => [id, localize(product.name, language)]),
        ),
      })),
      phrases: PHRASES,
      chat_url: ports.chatUrl,
      origins: settings.origins,
      emergency_text: settings.emergencyText !== undefined,
      owners: await new Accounts(ports).holding(tenant, "owner"),
      model: model.status() !== "off",
      notifies: settings.webhook !== undefined || staffMailOf(ports, settings) === "on",
      staff_mail: staffMailOf(ports, settings),
    }),
  }),
  route({
    operation: OPERATIONS.readExample,
    role: "editor",
    log: false,
    async handle({ ports, params }) {
      const example = (await examplesIn(ports.examples)).find(({ name }) => name === params.name);
      if (!example) throw new HttpProblem(404, "not_found", "No such example.");
      return { sources: copyOf(normalized(example.sources), example.flow) };
    },
  }),
];
