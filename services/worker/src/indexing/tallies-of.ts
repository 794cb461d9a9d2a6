import type { Problem, Standing } from "#conversation";
import type { Flow } from "#engine";
import {
  latencyStep,
  type Metric,
  type Review,
  type Sale,
  type SessionHead,
  type StoredTurn,
  tallyName,
} from "#protocol";
import type { Tallies } from "#store";
import { adviceTallies } from "./advice-tallies.ts";
import { isMiss, isSuggestion, nodeBefore } from "./misses-of.ts";
import { resolutionTallies } from "./resolution-tallies.ts";

const bothOf = (product: string, node: string) => [tallyName("product", product), tallyName("ending", node)];

/** What one session adds to the analytics. It holds none of the customer's words. */
export function talliesOf(
  head: SessionHead,
  turns: readonly StoredTurn[],
  standing: Standing,
  reviews: readonly Review[],
  sales: readonly Sale[],
  flow: Flow | undefined,
): Tallies {
  const tallies: Partial<Record<Metric, Record<string, number>>> = {};
  // With no prototype, since a node may be called "constructor".
  const namesOf = (metric: Metric): Record<string, number> => (tallies[metric] ??= Object.create(null));
  const once = (metric: Metric, name: string) => {
    namesOf(metric)[name] = 1;
  };
  const add = (metric: Metric, name: string, amount = 1) => {
    const names = namesOf(metric);
    names[name] = (names[name] ?? 0) + amount;
  };
  const flag = (turn: number, kind: string) => once("flagged", tallyName(nodeBefore(turns, turn), kind));

  const { all: problems, advice } = standing.history;
  const { last } = problems.at(-1) as Problem;
  once("status", last.status);
  if (standing.inbox !== "none") once("inbox", standing.inbox);
  if (standing.helped) once("helped", last.status);
  for (const [metric, name] of resolutionTallies(head, flow, standing)) add(metric, name);
  for (const [metric, name] of adviceTallies(flow, problems, advice)) add(metric, name);
  if (head.generated) once("generated", "");
  const called = turns.find(({ effects }) => effects.some(({ type }) => type === "handoff"));
  const replied = turns.find(({ turn, input }) => input.staff?.action === "reply" && turn > (called?.turn ?? -1));
  if (called && replied) once("first_reply", String(latencyStep(Date.parse(replied.at) - Date.parse(called.at))));

  for (const turn of turns) {
    const { envelope, input } = turn;
    if (turn.turn <= last.turn) once("reached", envelope.current_node);
    const answered = turn.messages.flatMap(({ kind, product_ids = [] }) => (kind === "faq" ? product_ids : []));
    for (const id of [...envelope.product_ids, ...answered]) once("product", id);
    if (turn.messages.some(({ products }) => products)) once("ending", envelope.current_node);
    // Whoever was shown it first was not lost, and may have bought the last one.
    for (const id of turn.shelf?.sold_out?.filter((each) => !tallies.product?.[each]) ?? [])
      for (const name of bothOf(id, envelope.current_node)) once("sold_out", name);
    for (const { type, reason } of turn.effects) {
      if (type !== "handoff") continue;
      once("handoff", reason);
      flag(turn.turn, "handoff");
    }
    const toBot = input.text !== undefined && turns[turn.turn - 1]?.status !== "with_staff";
    if (toBot && turn.model?.reading === null) flag(turn.turn, "unread");
    if (isMiss(turn)) add("missed", nodeBefore(turns, turn.turn));
    const wasPassedOn = turn.messages.some(({ code }) => code === "passed_on");
    if (toBot && !input.refused && turn.model && turn.asked !== undefined && !wasPassedOn) {
      add("typed", turn.asked);
      if (isSuggestion(turn)) add("suggested", turn.asked);
      else if (turn.model.reading && !isMiss(turn)) add("understood", turn.asked);
    }

    if (envelope.llm_calls > 0) {
      const model = envelope.model_id ?? "";
      add("calls", model, envelope.llm_calls);
      add("tokens_in", model, envelope.tokens.input);
      add("tokens_out", model, envelope.tokens.output);
    }
    // What staff do is no answer of the bot's. The result of a step is.
    if (input.staff && input.staff.action !== "result") continue;
    const build = tallyName(envelope.release, envelope.flow_version);
    add(envelope.llm_calls > 0 ? "model_latency" : "latency", tallyName(build, latencyStep(envelope.latency_ms)));
    if (envelope.errors.length > 0) add("failed", build);
    for (const { code } of envelope.errors) add("error", tallyName(build, code));
  }

  if (tallies.product) once("funnel", "recommended");
  for (const { product_id, node, orders } of sales) {
    once("funnel", "clicked");
    if (orders.length > 0) once("funnel", "bought");
    for (const name of bothOf(product_id, node)) {
      once("clicked", name);
      if (orders.length > 0) once("bought", name);
      // In thousandths, so that sums stay exact as they are added and taken away.
      for (const { amount, currency } of orders) add("revenue", tallyName(name, currency), Math.round(amount * 1000));
    }
  }

  for (const { needs_human, findings, turn } of reviews) {
    if (!needs_human) continue;
    if (findings.length === 0) flag(turn, "review");
    for (const finding of findings) flag(finding.turn, finding.kind);
  }
  return tallies as Tallies;
}
