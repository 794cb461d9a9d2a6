import { type Field, factOf, type Scalar, UNSURE } from "#engine";
import { NEAR } from "./calibration.ts";
import { answersFor, fieldBlock, valuesOf } from "./field-prompt.ts";
import { examplesOf } from "./flow-texts.ts";
import { type Kind, logOdds, type Proposal } from "./proposal.ts";
import type { Scene } from "./scene.ts";
import type { Subject } from "./subjects.ts";

/** A field with more values is read among those nearest to the message, with no cached prompt. */
export const MOST_VALUES = 16;
const NEAREST_VALUES = 6;

/** A proposal for each value of an `enum`, a `list` or a `boolean`, and one for "I don't know" if it was asked. */
export async function readChoice(scene: Scene, subject: Subject): Promise<Proposal[]> {
  const { field } = subject;
  const nearOf = (value: Scalar) => subject.values.get(value) ?? subject.near;
  const all = valuesOf(field);
  const nearest = all.toSorted((a, b) => nearOf(b).score - nearOf(a).score).slice(0, NEAREST_VALUES);
  const values = all.length <= MOST_VALUES ? all : all.filter((value) => nearest.includes(value));

  const block = fieldBlock(scene.request.version.flow, field, values);
  const answers = answersFor(values);
  const query = { prompt: "field", field: field.name, values: { field: block }, focus: subject.near.span } as const;
  const odds = await scene.weigh(query, answers);
  const shares = answers.slice(0, values.length).map((answer) => odds[answer] ?? 0);
  const stated = shares.reduce((sum, share) => sum + share, 0);
  const leanings = await scene.leanings(block, values);
  const evened = shares.map((share, at) => (share + 1e-9) / Math.exp(leanings[at] ?? 0));
  const total = evened.reduce((sum, share) => sum + share, 0);

  // A correction names the old value too, so that one speaks for it and is no rival.
  const held = factOf(scene.request.facts, field.name);
  const former = typeof held === "string" ? subject.values.get(held) : undefined;
  const proposals = values.map((value, at): Proposal => {
    const { score, part, span } = nearOf(value);
    const others = values.filter((other) => other !== value && other !== held).map((other) => nearOf(other).score);
    return {
      field: field.name,
      value: field.type === "list" ? [String(value)] : value,
      kind: kindOf(scene.request, field),
      span,
      evidence: {
        odds: logOdds(shares[at] ?? 0),
        stated: logOdds(stated),
        among: logOdds((evened[at] ?? 0) / total),
        near: score,
        part,
        lead: others.length > 0 ? score - Math.max(...others) : 0,
        ...(former && { former: former.part - NEAR.possible }),
        ...(value === false && { denial: 1 }),
      },
    };
  });
  return [...proposals, ...(await shrug(scene, field, odds[UNSURE] ?? 0))];
}

function kindOf({ asked, facts }: Scene["request"], field: Field): Kind {
  if (field.type === "boolean") return "claim";
  if (asked?.field === field.name) return "choice";
  return asked === null && Object.keys(facts).length === 0 ? "topic" : "aside";
}

/** "I don't know", which only answers the question on the screen. */
export async function shrug({ request, gist }: Scene, field: Field, p: number): Promise<Proposal[]> {
  if (request.asked?.field !== field.name) return [];
  const own = examplesOf(request.version.flow).filter((it) => it.field === field.name && it.value === UNSURE);
  const taught = await gist.near(own.map(({ text }) => text));
  const { score: near, part, span } = taught.score > gist.intents.unsure.score ? taught : gist.intents.unsure;
  return [{ field: field.name, value: UNSURE, kind: "unsure", span, evidence: { odds: logOdds(p), near, part } }];
}
