import { randomBytes } from "node:crypto";
import type { Command } from "@langchain/langgraph";
import { z } from "zod";
import { Redactor, withoutErased } from "#privacy";
import type { ModelDraftSummary, ModelDraftView } from "#protocol";
import { Document, type ObjectStore, takeLease, Versions } from "#store";
import { badInput, busy, ModelDraftRefused } from "./errors.ts";
import type { draftGraph } from "./graph.ts";
import type { DrafterPorts, DrafterTarget } from "./ports.ts";
import { type ModelDraftRequest, readTarget } from "./request/first-state.ts";
import { runJob } from "./run-job.ts";
import { type GraphState, hashOf, sameSources } from "./state.ts";
import { documentsOf, leaseTerms, type Stored } from "./storage/document.ts";

const KEPT_DAYS = 14;
/** More than the repairs and the rounds of teaching between two decisions can come to. */
const MOST_STEPS = 100;

/** The tenants that have had a draft. A new one has no folder yet by which to find it. */
const Register = z.object({ format: z.literal(1), tenants: z.array(z.string()) });
const registerIn = (objects: ObjectStore) => new Document(objects, Register, "drafting.json");

export type ModelDraftDecision =
  | { readonly action: "approve"; readonly hash: string; readonly accept?: readonly string[] }
  | { readonly action: "changes"; readonly hash: string; readonly text: string }
  | {
      readonly action: "rules";
      readonly hash: string;
      readonly confirm?: readonly string[];
      readonly reject?: readonly string[];
    }
  | { readonly action: "reject" | "continue" };

/** Work that has begun. `done` resolves when the model draft next waits or has ended. */
interface Run {
  readonly id: string;
  readonly done: Promise<ModelDraftView>;
}

export class ModelDrafts {
  readonly #objects: ObjectStore;
  readonly #versions: Versions;
  readonly #now: () => Date;

  constructor(objects: ObjectStore, now: () => Date) {
    this.#objects = objects;
    this.#versions = new Versions(objects);
    this.#now = now;
  }

  static tenantOf(id: string): string {
    return id.slice(0, id.lastIndexOf("-"));
  }

  async start(request: ModelDraftRequest, ports: DrafterPorts): Promise<Run> {
    const { tenant } = request;
    const before = await readTarget(this.#redacted(tenant, ports.target));
    const state = await runJob("firstState", { ...request, before });
    await this.list(); // Deletes those that have expired.
    await registerIn(this.#objects).update((known) =>
      known?.tenants.includes(tenant) ? undefined : { tenants: [...(known?.tenants ?? []), tenant] },
    );
    return this.#run(tenant, `${tenant}-${randomBytes(4).toString("hex")}`, ports, async (graph, config) => {
      // Stored before the model is asked, so that the draft can be seen and continued from now on.
      await graph.invoke(state, { ...config, interruptBefore: ["draft"] });
      return null;
    });
  }

  /** A repeat of the decision that ended a draft does nothing. */
  async decide(
    tenant: string,
    id: string,
    decision: ModelDraftDecision,
    by: string,
    ports: DrafterPorts,
  ): Promise<Run> {
    const seen = await this.read(tenant, id);
    if (isSettled(seen, decision)) return { id, done: Promise.resolve(seen) };
    return this.#run(tenant, id, ports, async (graph, config) => {
      // Read again under the lease, since another decision may have come between.
      const draft = await this.read(tenant, id);
      if (isSettled(draft, decision) || decision.action === "continue") return null;
      if (draft.status === "waiting")
        return new (await import("@langchain/langgraph")).Command({ resume: { ...decision, by } });
      await graph.updateState(config, { status: "rejected" }, "review");
      return null;
    });
  }

  async read(tenant: string, id: string): Promise<ModelDraftView> {
    const draft = await this.#open(tenant, id);
    if (draft) return draft;
    throw new ModelDraftRefused(
      "unknown_draft",
      `There is no draft "${id}". Drafts expire after ${KEPT_DAYS} idle days.`,
    );
  }

  /** Newest first. It also deletes those that have expired. */
  async list(tenant?: string): Promise<ModelDraftSummary[]> {
    const tenants = tenant ? [tenant] : ((await registerIn(this.#objects).get())?.tenants ?? []);
    const found: ModelDraftSummary[] = [];
    for (const name of tenants) {
      for await (const each of documentsOf(this.#objects, name).names()) {
        const draft = await this.#open(name, each);
        if (!draft) continue;
        const { id, description, status, running, editor, updated_at, expires_at } = draft;
        found.push({ id, tenant: name, description, status, running, editor, updated_at, expires_at });
      }
    }
    return found.sort((a, b) => b.updated_at.localeCompare(a.updated_at));
  }

  /** Takes an erased tenant's name out of the register. Its drafts lie in its own folder, and go with that. */
  async forget(tenant: string): Promise<void> {
    await registerIn(this.#objects).updateOrReplace((known) =>
      known?.tenants.includes(tenant) ? { tenants: known.tenants.filter((each) => each !== tenant) } : undefined,
    );
  }

  /** Hides erased words from the model. A folder may still have some, and loses them when it is written. */
  #redacted(tenant: string, target: DrafterTarget): DrafterTarget {
    return {
      read: async () => withoutErased(this.#versions, tenant, await target.read()),
      write: async (before, ...rest) => {
        const held = await target.read();
        return sameSources(await withoutErased(this.#versions, tenant, held), before) && target.write(held, ...rest);
      },
    };
  }

  async #open(tenant: string, id: string): Promise<ModelDraftView | null> {
    const document = documentsOf(this.#objects, tenant).at(id);
    const stored = await document.get();
    if (!stored) return null;
    const expiry = new Date(Date.parse(stored.updated_at) + KEPT_DAYS * 86_400_000);
    if (expiry > this.#now()) return viewOf(id, stored, (stored.lease?.until ?? 0) > this.#now().getTime(), expiry);
    await document.delete();
    return null;
  }

  /** Holds the lease from before `prepare`, which gives the graph's input, until the graph stops. */
  async #run(
    tenant: string,
    id: string,
    ports: DrafterPorts,
    prepare: (graph: ReturnType<typeof draftGraph>, config: object) => Promise<Command<unknown, never, never> | null>,
  ): Promise<Run> {
    const document = documentsOf(this.#objects, tenant).at(id);
    // LangGraph is slow to load, and most servers never draft.
    const [{ draftGraph }, { Checkpointer }] = await Promise.all([
      import("./graph.ts"),
      import("./storage/checkpointer.ts"),
    ]);
    const lease = await takeLease(document, leaseTerms(this.#now), this.#now);
    if (!lease || lease instanceof Date) throw busy();
    const redact = async <Value>(value: Value) => (await Redactor.of(this.#versions, tenant)).anything(value);
    const target = this.#redacted(tenant, ports.target);
    const graph = draftGraph({ ...ports, target }, new Checkpointer(document, lease, redact));
    const config = {
      configurable: { thread_id: id },
      durability: "sync",
      signal: ports.signal,
      recursionLimit: MOST_STEPS,
    } as const;
    const input = await prepare(graph, config).catch(async (error) => {
      await lease.release();
      throw error;
    });
    const stopped = graph.invoke(input, config).finally(() => lease.release());
    return { id, done: stopped.then(() => this.read(tenant, id)) };
  }
}

/** Whether there is nothing left for this decision to do. Throws if it does not fit the draft as it stands. */
function isSettled({ status, hash, running, rules }: ModelDraftView, decision: ModelDraftDecision): boolean {
  const { action } = decision;
  const ended = ["written", "rejected", "failed"].includes(status);
  if ("hash" in decision && hash !== null && decision.hash !== hash) {
    throw new ModelDraftRefused("draft_changed", `The draft is now ${hash}, not ${decision.hash}. Look at it again.`);
  }
  if (action === "continue") return ended || (status === "waiting" && !running);
  if (status === "waiting") {
    refuseForRules(rules, decision);
    return false;
  }
  if (action === "approve" && ["checking", "writing", "written"].includes(status)) return ended || running;
  // A write that was cut short may have put half of the files in place, so it can only be finished.
  if (action === "reject" && status !== "writing" && status !== "written") return ended;
  const why = ended ? `has ended as ${status}` : `is still ${status}`;
  throw new ModelDraftRefused("draft_not_waiting", `This draft ${why}, and waits for no decision.`);
}

function refuseForRules(rules: ModelDraftView["rules"], decision: ModelDraftDecision): void {
  const open = rules.flatMap(({ id, verdict }) => (verdict ? [] : id));
  if (decision.action === "approve" && open.length > 0)
    throw new ModelDraftRefused("rules_undecided", `Confirm or reject each safety rule first: ${open.join(", ")}.`);
  if (decision.action !== "rules") return;
  const { confirm = [], reject = [] } = decision;
  const stray = [...confirm, ...reject].find((given) => !rules.some(({ id }) => id === given));
  if (stray !== undefined) throw badInput(`This draft proposes no rule "${stray}".`);
  const both = confirm.find((id) => reject.includes(id));
  if (both !== undefined) throw badInput(`The rule "${both}" cannot be both confirmed and rejected.`);
}

function viewOf(id: string, { checkpoint, updated_at }: Stored, running: boolean, expiry: Date): ModelDraftView | null {
  const state = checkpoint?.channel_values as unknown as GraphState | undefined;
  if (!state?.status) return null;
  const {
    mode,
    attachments,
    reply,
    said,
    repairing,
    approved,
    accepted,
    verdicts,
    proposed,
    objections,
    lessons,
    unseen,
    ...rest
  } = state;
  const shown = Object.entries(rest).filter(([channel]) => !/^(branch:|__)/.test(channel));
  const times = { updated_at, expires_at: expiry.toISOString() };
  const none = { rules: [], uncovered: { count: 0, products: [] }, left_out: [], teaching: null };
  return { id, ...none, ...(Object.fromEntries(shown) as typeof rest), hash: hashOf(state), running, ...times };
}
