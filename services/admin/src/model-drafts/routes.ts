import type { Tenant } from "#conversation";
import { cautionsOfDraft, type DrafterPorts, liveTarget, ModelDraftRefused, ModelDrafts } from "#drafter";
import { openVersion, type Sources } from "#flow";
import { HttpProblem } from "#http";
import { capabilityOf } from "#model";
import { faultOf } from "#pool";
import { type ModelDraftSummary, MODEL_DRAFT_OPERATIONS as OPERATIONS } from "#protocol";
import { LossCheck } from "#release";
import { DRAFT_BODY } from "../editor/admit-sources.ts";
import { limitedByTenant } from "../editor/in-pool.ts";
import { publishDraft } from "../editor/publish-draft.ts";
import type { AdminPorts } from "../ports.ts";
import { type Route, route } from "../route.ts";
import { editorTarget } from "./editor-target.ts";

const CALLS_AN_HOUR = 30;

const STATUS: Record<string, number> = { bad_input: 422, unknown_draft: 404 };

export const MODEL_DRAFT_ROUTES: readonly Route[] = [
  route({
    operation: OPERATIONS.listDrafts,
    role: "editor",
    log: false,
    handle: ({ ports, tenant: { name, model }, actor }) =>
      withDrafts(ports, async (drafts) => ({
        model: { id: model.id, fit: capabilityOf(model) },
        items: (await drafts.list(name)).filter((draft) => isFor(actor.name, draft)),
      })),
  }),
  route({
    operation: OPERATIONS.startDraft,
    role: "editor",
    bodyLimit: DRAFT_BODY,
    log: (_call, { id }) => ({ target: id }),
    async handle({ ports, tenant, actor, body: { description, replace, from, into } }) {
      if (capabilityOf(tenant.model) === "none") throw new HttpProblem(409, "no_model", "Drafting needs a model.");
      await countModelCall(ports, tenant);
      const files = from?.map(({ name, base64 }) => ({ name, bytes: Buffer.from(base64, "base64") }));
      const editor = into === "editor" ? actor.name : undefined;
      const unpublished = editor ? {} : await editorTarget(ports, tenant.name, actor.name).read();
      const request = { tenant: tenant.name, description, replace, from: files, editor, unpublished };
      const start = (drafts: ModelDrafts) => drafts.start(request, portsOf(ports, tenant, editor));
      return inBackground(ports, await withDrafts(ports, start));
    },
  }),
  route({
    operation: OPERATIONS.readDraft,
    role: "editor",
    log: false,
    async handle({ ports, tenant: { name }, actor, params }) {
      const draft = await readOwn(ports, name, params.id, actor.name);
      const { status, before, after, editor } = draft;
      const compares = status === "waiting" && after && !draft.running;
      if (!compares) return draft;
      const compare = () =>
        editor ? cautionsOfDraft({ tenant: name, before, after }) : cautionsOver(ports, name, after, actor.name);
      return { ...draft, cautions: await limitedByTenant(name, compare) };
    },
  }),
  route({
    operation: OPERATIONS.decideDraft,
    role: "editor",
    log: ({ body }, { id }) => ({
      target: id,
      detail: {
        action: body.action,
        ...("hash" in body && { hash: body.hash }),
        ...(body.action === "rules" && { confirm: String(body.confirm ?? "—"), reject: String(body.reject ?? "—") }),
      },
    }),
    async handle({ ports, tenant, actor, params, body }) {
      const { editor } = await readOwn(ports, tenant.name, params.id, actor.name);
      if (body.action === "changes") await countModelCall(ports, tenant);
      const decide = (drafts: ModelDrafts) =>
        drafts.decide(tenant.name, params.id, body, actor.name, portsOf(ports, tenant, editor));
      const run = await withDrafts(ports, decide);
      // A verdict needs no model, and the next one must not find the draft busy.
      if (body.action === "rules") await run.done;
      return inBackground(ports, run);
    },
  }),
];

/** A draft for an account's editor holds that account's unpublished work. */
const isFor = (account: string, { editor = account }: ModelDraftSummary) => editor === account;

async function readOwn(ports: AdminPorts, tenant: string, id: string, account: string) {
  const draft = await withDrafts(ports, (drafts) => drafts.read(tenant, id));
  if (!isFor(account, draft)) throw new HttpProblem(404, "unknown_draft", `There is no draft "${id}".`);
  return draft;
}

/** What publishing these files would have to accept. */
async function cautionsOver(ports: AdminPorts, tenant: string, sources: Sources, by: string) {
  const version = await openVersion(sources);
  const check = version && new LossCheck(ports, tenant, version, { sources, by });
  return (await check?.against(await ports.versions.pointer(tenant)))?.cautions;
}

const countModelCall = ({ counters }: AdminPorts, { name }: Tenant) =>
  counters.limit(`drafts/${name}`, CALLS_AN_HOUR, 3_600, "drafts and requests for changes");

const publishingTarget = (ports: AdminPorts, tenant: string) =>
  liveTarget(ports.versions, tenant, async (edit) => {
    try {
      await publishDraft(ports, tenant, edit);
      return true;
    } catch (error) {
      if (error instanceof HttpProblem && error.code === "stale_base") return false;
      throw error;
    }
  });

const portsOf = (ports: AdminPorts, tenant: Tenant, editor: string | undefined): DrafterPorts => ({
  target: editor ? editorTarget(ports, tenant.name, editor) : publishingTarget(ports, tenant.name),
  model: async () => tenant.model,
});

async function withDrafts<T>({ objects, now }: AdminPorts, work: (drafts: ModelDrafts) => Promise<T>): Promise<T> {
  try {
    return await work(new ModelDrafts(objects, now));
  } catch (error) {
    if (!(error instanceof ModelDraftRefused)) throw error;
    throw new HttpProblem(STATUS[error.code] ?? 409, error.code, error.message, { causes: error.causes });
  }
}

/** Work that breaks off stays at its checkpoint, from which the console offers to continue. */
function inBackground({ log }: AdminPorts, { id, done }: { id: string; done: Promise<unknown> }) {
  done.catch((error) => log.warn({ draft: id, fault: faultOf(error) }, "a draft broke off"));
  return { id };
}
