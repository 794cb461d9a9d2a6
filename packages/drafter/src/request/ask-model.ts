import { readFile } from "node:fs/promises";
import { z } from "zod";
import type { Words } from "#findings";
import { capabilityOf, type GenerateRequest, type GenerateResult, type Model } from "#model";
import { Change, WholeChange } from "../reply/change.ts";
import { planSchema } from "../reply/plan.ts";
import { runJob } from "../run-job.ts";
import type { GraphState } from "../state.ts";
import { sections } from "./brief.ts";
import { formatReference } from "./format-reference.ts";

const BUDGETS = { small: { maxTokens: 700, timeoutMs: 1_800_000 }, able: { maxTokens: 16_000, timeoutMs: 600_000 } };

type Reply = Pick<GenerateResult, "value" | "raw" | "errors"> & { readonly unseen?: readonly Words[] };

export async function askModel(model: Model, state: GraphState): Promise<Reply> {
  if (!model.generate) return { value: null, raw: null, errors: [{ code: "model_off", detail: "None is set." }] };
  const isSmall = capabilityOf(model) === "small";
  const { text, ids, unseen } = await runJob("briefOf", { ...state, isSmall });
  const messages: GenerateRequest["messages"] = [{ role: "user", content: text }, ...followUp(state)];
  const request = { tenant: state.tenant, messages, ...BUDGETS[isSmall ? "small" : "able"] };
  return { ...(await model.generate({ ...request, ...(await taskOf(state.mode, isSmall, ids)) })), unseen };
}

function jsonSchemaOf(schema: z.ZodType): object {
  const { $schema: _, ...rest } = z.toJSONSchema(schema);
  return rest;
}

/** One object for all calls, since the adapter remembers by it which form of request a provider took. */
const CHANGE_SCHEMA = jsonSchemaOf(WholeChange);

const prompt = (name: string) => readFile(new URL(`./prompts/${name}.md`, import.meta.url), "utf8");

async function taskOf(mode: GraphState["mode"], isSmall: boolean, ids: readonly string[]) {
  const [plan, change] = [jsonSchemaOf(planSchema(ids, isSmall)), jsonSchemaOf(Change)];
  if (mode === "new" && isSmall) return { name: "plan", system: await prompt("plan-2"), schema: plan };
  const parts = await Promise.all([`${mode}-3`, "reply-3", "format-3"].map(prompt));
  return {
    name: "change",
    system: [...parts, ...(isSmall ? [] : [formatReference()])].join("\n"),
    schema: CHANGE_SCHEMA,
    // A draft that began as a plan shows the model that plan, and it may answer in kind.
    // biome-ignore lint/suspicious/noThenProperty: it is a keyword of JSON Schema
    accepts: mode === "new" ? { if: { required: ["questions"] }, then: plan, else: change } : change,
  };
}

function followUp({ said, changes, repairing, findings, rules = [] }: GraphState): GenerateRequest["messages"] {
  if (said === null) return [];
  const asked = sections([
    ...changes.map((text) => ["change", text] as const),
    ...rules.flatMap(({ verdict, yaml }) => (verdict ? [[`${verdict}_rule`, yaml] as const] : [])),
    ["findings", repairing ? findings.join("\n") : undefined],
  ]);
  return [
    { role: "assistant", content: said || "{}" },
    { role: "user", content: `${asked}\n\nGive the whole reply again, with these dealt with.` },
  ];
}
