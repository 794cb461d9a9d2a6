import { fieldsOf } from "./condition.ts";
import { type Facts, factOf, sameValue, UNSURE } from "./facts.ts";
import type { FlowNode, HandoffNode, RecommendNode, SayNode, TaskNode } from "./flow.ts";
import type { Product } from "./knowledge.ts";
import type { Place, Stop } from "./locate.ts";
import type { Card, Message } from "./message.ts";
import { reportOf } from "./report.ts";
import type { Effect, Snapshot } from "./snapshot.ts";
import { fillers } from "./tasks.ts";
import { placeholders } from "./template.ts";
import type { Text } from "./text.ts";
import type { Voice } from "./voice.ts";

/** Something to say once. It is said again only if its key changes, or after it stopped holding. */
export interface Line {
  readonly key: string;
  readonly messages: () => Message[];
  readonly effect?: Effect;
}

interface Scene {
  readonly voice: Voice;
  readonly place: Place;
  readonly facts: Facts;
  readonly results: Snapshot["results"];
  readonly evidence: Snapshot["evidence"];
  readonly emergencyText: Text | undefined;
}

/** All that the customer should have been told by this place, in order. */
export function narrate(scene: Scene, aside: string | null): Line[] {
  const { place } = scene;
  const lines = [...conflicts(scene), ...place.stops.flatMap((stop) => linesOf(scene, stop))];
  const reason = place.handoff ?? aside;
  if (reason !== null && place.node.kind !== "handoff") lines.push(handOffWithoutNode(scene, reason));
  return lines;
}

function linesOf(scene: Scene, { node, products }: Stop): Line[] {
  switch (node.kind) {
    case "ask":
    case "branch":
      return [];
    case "say":
      return [say(scene, node)];
    case "recommend":
      return products.length > 0 ? [recommend(scene, node, products)] : [];
    case "handoff":
      return [handOff(scene, node)];
    case "approve":
    case "call":
    case "assess":
      return task(scene, node);
  }
}

function say(scene: Scene, node: SayNode): Line {
  const { voice, place, evidence } = scene;
  const listed = (node.report ?? []).map((field) => voice.fact(field, place.view).slice(0, 100));
  const report = () => node.report && reportOf(voice, node.report, place.view, evidence);
  return {
    key: keyOf(scene, node, node.text, ...listed),
    messages: () => [voice.say(node.text, place.view, { report: report() })],
  };
}

/** A step speaks while it waits, and after a call that failed. */
function task({ voice, place, results = {} }: Scene, node: TaskNode): Line[] {
  if (place.node !== node || place.position.stop !== "waiting") {
    const failed = node.kind === "call" && factOf(results, node.id)?.failed;
    return failed ? [{ key: JSON.stringify(["failed", node.id]), messages: () => [voice.notice("call_failed")] }] : [];
  }
  const code = node.kind === "approve" ? "waiting_approval" : "working";
  const messages = () => [node.text ? voice.say(node.text, place.view, { kind: "notice", code }) : voice.notice(code)];
  const effect = node.kind === "approve" ? ({ type: "approval", reason: node.id, urgent: false } as const) : undefined;
  return [{ key: JSON.stringify(["waiting", node.id]), messages, effect }];
}

/** Holds the values that the text shows, so that a correction to one of them has it said afresh. */
function keyOf({ voice, place }: Scene, node: FlowNode, text: Text | undefined, ...more: string[]): string {
  const shown = text ? placeholders(voice.plain(text)).map((name) => factOf(place.view, name)) : [];
  return JSON.stringify(["node", node.id, ...shown, ...more]);
}

function recommend(scene: Scene, node: RecommendNode, products: readonly Product[]): Line {
  const { voice, place } = scene;
  const cards = products.map((product) => cardOf(voice, product));
  return {
    key: keyOf(scene, node, node.text, ...cards.flatMap(({ id, warnings }) => [id, warnings ?? ""])),
    messages: () => [
      voice.say(node.text ?? {}, place.view, { kind: "products", products: cards, because: because(scene, node) }),
    ],
  };
}

const CARD_COLUMNS = ["summary", "usage", "warnings", "price", "url", "image"];

function cardOf(voice: Voice, { id, name, columns }: Product): Card {
  const shown = [...columns].filter(([column]) => CARD_COLUMNS.includes(column));
  return {
    id,
    name: voice.plain(name),
    ...Object.fromEntries(shown.map(([column, text]) => [column, voice.plain(text)])),
  };
}

/** The customer's answers that the walk used on its way to `target`. */
function because({ voice, place, facts }: Scene, target: FlowNode): Message["because"] {
  const { guard, taken, outcomes } = place.position;
  const when = guard === null ? undefined : voice.flow.guards[guard]?.when;
  const used = new Set(when ? fieldsOf(when) : []);
  for (const [index, { node }] of place.stops.entries()) {
    if (node === target) break;
    if (node.kind === "ask") used.add(node.field);
    for (const edge of node.edges.slice(0, (taken[index] ?? 0) + 1)) {
      for (const name of edge.when ? fieldsOf(edge.when) : []) used.add(name);
    }
  }
  return [...used].flatMap((name) => {
    const field = voice.flow.fields.get(name);
    const fact = factOf(facts, name);
    if (
      !field ||
      fact === undefined ||
      fillers(voice.flow).has(name) ||
      !sameValue(factOf(outcomes, name) ?? fact, fact)
    )
      return [];
    return [{ field: name, label: voice.plain(field.label), text: voice.value(field, fact) }];
  });
}

function handOff(scene: Scene, node: HandoffNode): Line {
  return {
    key: keyOf(scene, node, node.text),
    effect: { type: "handoff", reason: node.reason, urgent: node.urgent },
    messages: () => [handOffMessage(scene, node.text ?? (node.urgent ? scene.emergencyText : undefined), node.urgent)],
  };
}

function handOffWithoutNode(scene: Scene, reason: string): Line {
  return {
    key: JSON.stringify(["handoff", reason]),
    effect: { type: "handoff", reason, urgent: false },
    messages: () => [handOffMessage(scene, scene.voice.flow.handoff.text, false)],
  };
}

function handOffMessage({ voice, place }: Scene, text: Text | undefined, urgent: boolean): Message {
  const extra = urgent ? { code: "emergency", urgent } : { code: "handoff" };
  return text ? voice.say(text, place.view, { kind: "notice", ...extra }) : voice.notice("handoff", {}, extra);
}

function conflicts({ voice, place, facts }: Scene): Line[] {
  return Object.entries(place.position.outcomes).flatMap(([field, outcome]) => {
    const fact = factOf(facts, field);
    if (fact === undefined || fact === UNSURE || sameValue(fact, outcome)) return [];
    const slots = { said: voice.fact(field, facts), value: voice.fact(field, place.view) };
    return [
      {
        key: JSON.stringify(["conflict", field, fact, outcome]),
        messages: () => [voice.notice("conflict", slots, { field })],
      },
    ];
  });
}
