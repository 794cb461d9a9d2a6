import { type Field, type Flow, fieldsOf } from "#engine";
import { NEAR } from "./calibration.ts";
import { subjectOf, wordsFor } from "./flow-texts.ts";
import type { Nearness } from "./gist.ts";
import type { Scene } from "./scene.ts";

/** A field, and how much the message seems to be about it. */
export interface Subject {
  readonly field: Field;
  readonly near: Nearness;
  /** For a choice field, each value's own nearness. */
  readonly values: ReadonlyMap<string, Nearness>;
  readonly guarded: boolean;
}

/** Each costs a question to the language model. */
const MOST_OTHERS = 3;
const MOST_GUARDS = 2;

/** Every offered field, the nearest first. */
export async function subjectsOf({ request, offered, gist }: Scene): Promise<Subject[]> {
  const { flow } = request.version;
  const guarded = guardedFields(flow);
  const subjects: Subject[] = [];
  for (const field of offered.fields) {
    const values = new Map<string, Nearness>();
    if (field.type === "enum" || field.type === "list") {
      for (const value of field.values.keys()) values.set(value, await gist.about(wordsFor(flow, field, value)));
    }
    const nearest = [...values.values()].sort((a, b) => b.score - a.score)[0];
    const near = nearest ?? (await gist.about(subjectOf(flow, field)));
    subjects.push({ field, near, values, guarded: guarded.has(field.name) });
  }
  return subjects.sort((a, b) => b.near.score - a.near.score);
}

/** The fields that were not asked for, but are worth a question to the language model. */
export function shortlist(subjects: readonly Subject[], asked: Subject | undefined): Subject[] {
  const others = subjects.filter((subject) => subject !== asked);
  const guards = others.filter(({ guarded, near }) => guarded && near.score >= NEAR.faint);
  // Such a field was meant for its own question, and neighbouring questions share many words.
  const bar = ({ onlyWhenAsked }: Field) =>
    onlyWhenAsked ? Math.max(NEAR.plain, (asked?.near.score ?? 0) + CLEARLY) : NEAR.possible;
  const rest = others.filter(({ guarded, field, near }) => !guarded && near.score >= bar(field));
  return [...guards.slice(0, MOST_GUARDS), ...rest.slice(0, MOST_OTHERS)];
}

/** The lead in nearness that tells one subject from another. */
export const CLEARLY = 0.15;

const guardedFields = (flow: Flow) => new Set(flow.guards.flatMap(({ when }) => fieldsOf(when)));
