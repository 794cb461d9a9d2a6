import { channelNames } from "#channel";
import { shelfOver } from "#conversation";
import { schemaOf } from "#flow";
import { HttpProblem } from "#http";
import { type Cautions, EDITOR_OPERATIONS as OPERATIONS } from "#protocol";
import { endTrial, rollback } from "#release";
import { ignoreUnreadable } from "#store";
import { type Route, route } from "../route.ts";
import { admitForModel, admitSources, DRAFT_BODY, normalized, ON_A_DRAFT } from "./admit-sources.ts";
import { inPool } from "./in-pool.ts";
import { preview } from "./preview.ts";
import { publishDraft } from "./publish-draft.ts";
import { refusalProblem } from "./refusal-problem.ts";

const READ = { role: "editor", log: false } as const;

const IDS_LOGGED = 50;

/** For the log, which then says who accepted what. */
function lostIn(cautions: Cautions | null | undefined): Record<string, string> {
  const lost = cautions?.lost.map(({ kind, name }) => (kind === name ? kind : `${kind} ${name}`)).join("; ");
  const reactivated = cautions?.reactivated.slice(0, IDS_LOGGED).join(", ");
  const ended_trial = cautions?.ended_trial?.version;
  return { ...(lost && { lost }), ...(reactivated && { reactivated }), ...(ended_trial && { ended_trial }) };
}

export const EDITOR_ROUTES: readonly Route[] = [
  route({
    operation: OPERATIONS.listVersions,
    ...READ,
    async handle({ ports, tenant }) {
      const pointer = await ports.versions.pointer(tenant.name);
      const items = pointer?.history.slice(-200).reverse() ?? [];
      return { live: pointer?.version ?? null, items, trial: pointer?.trial };
    },
  }),
  route({
    operation: OPERATIONS.readVersion,
    ...READ,
    async handle({ ports, tenant, params: { id } }) {
      const stored = /^[0-9a-f]{16}$/.test(id) && (await ports.versions.load(tenant.name, id));
      if (!stored) throw new HttpProblem(404, "unknown_version", "No such version.");
      return { version: id, sources: normalized(stored.sources) };
    },
  }),
  route({
    operation: OPERATIONS.publishVersion,
    role: "editor",
    bodyLimit: DRAFT_BODY,
    log: ({ body: { share } }, { status, version, cautions }) => ({
      target: version ?? undefined,
      detail: { status, ...(share && { share }), ...lostIn(cautions) },
    }),
    handle: ({ ports, tenant, actor, body: { sources, dry_run: dryRun, base, share, accept } }) =>
      publishDraft(ports, tenant.name, { sources: admitSources(sources), base, by: actor.name, dryRun, share, accept }),
  }),
  route({
    operation: OPERATIONS.rollBack,
    role: "editor",
    log: (_call, { status, version, previous, cautions }) => ({
      target: version,
      detail: { previous, ...(status === "dry_run" && { status }), ...lostIn(cautions) },
    }),
    async handle({ ports, tenant, actor, body: { to, base, accept, dry_run } }) {
      const result = await rollback(ports, tenant.name, { to, base, accept, by: actor.name, dryRun: dry_run });
      if (result.status === "refused") throw refusalProblem(result);
      return result;
    },
  }),
  route({
    operation: OPERATIONS.endTrial,
    role: "editor",
    log: (_call, { status, version, cautions }) => ({ target: version, detail: { status, ...lostIn(cautions) } }),
    async handle({ ports, tenant, actor, body: { version, verdict, accept, dry_run } }) {
      const result = await endTrial(ports, tenant.name, { version, verdict, accept, by: actor.name, dryRun: dry_run });
      if (result.status === "refused") throw refusalProblem(result);
      return result;
    },
  }),
  route({
    operation: OPERATIONS.preview,
    ...ON_A_DRAFT,
    async handle({ ports, tenant, body }) {
      const sources = await admitForModel(ports, tenant.name, body.sources);
      if (body.text) await ports.counters.limit(`preview/${tenant.name}`, 60, 60, "typed messages in the preview");
      const isLive = await ports.versions.pointer(tenant.name);
      const { zone } = tenant.settings.hours;
      const current = isLive && (await ports.compiled.current(tenant.name, zone).catch(ignoreUnreadable));
      return preview(tenant, { ...body, sources }, ports.now(), (draft) =>
        current
          ? ports.compiled.shelf(tenant.name, current.live, current.shelfRevision, zone, draft)
          : shelfOver(draft, [], { time: ports.now().getTime(), zone }).shelf,
      );
    },
  }),
  route({
    operation: OPERATIONS.readSchemas,
    ...READ,
    handle: () =>
      Object.fromEntries(
        (["flows", "include", "products", "faq", "tests"] as const).map((name) => [name, schemaOf(name)]),
      ),
  }),
  route({
    operation: OPERATIONS.checkDraft,
    ...ON_A_DRAFT,
    handle({ tenant: { name, settings }, body }) {
      admitSources(body.sources);
      return inPool(name, "checkDraft", { tenant: name, channels: channelNames(settings.channels), ...body });
    },
  }),
  route({
    operation: OPERATIONS.editTable,
    ...ON_A_DRAFT,
    handle: ({ tenant, body }) => inPool(tenant.name, "viewTable", body),
  }),
  route({
    operation: OPERATIONS.importTable,
    ...ON_A_DRAFT,
    handle: ({ tenant, body }) => inPool(tenant.name, "importTable", body),
  }),
  route({
    operation: OPERATIONS.decodeTable,
    ...ON_A_DRAFT,
    handle: ({ tenant, body }) => inPool(tenant.name, "decodeTable", body),
  }),
  route({
    operation: OPERATIONS.importDiagram,
    ...ON_A_DRAFT,
    handle: ({ tenant: { name: tenant }, body }) => inPool(tenant, "readDiagram", { tenant, ...body }),
  }),
  route({
    operation: OPERATIONS.exportTable,
    ...ON_A_DRAFT,
    handle: ({ tenant, body }) => inPool(tenant.name, "exportTable", body),
  }),
];
