import { factOf, sameValue, type Update } from "#engine";
import type { Answer } from "./answer.ts";
import { NEAR } from "./calibration.ts";
import { readField } from "./read-field.ts";
import type { Scene } from "./scene.ts";
import { mostlyShared } from "./spans.ts";
import { CLEARLY, type Subject, shortlist } from "./subjects.ts";

export interface Told {
  readonly answer: Answer;
  /** About fields that were not asked for, whether or not they are known already. */
  readonly offered: readonly Update[];
  /** Those of `offered` that change something. */
  readonly news: readonly Update[];
  /** Those of `news` that a guard reads. They stand whatever else the message does. */
  readonly alarms: readonly Update[];
}

/** What the message says of the asked field, and of the few others that it comes near to. */
export async function readFacts(scene: Scene, subjects: readonly Subject[], asked: Subject | undefined): Promise<Told> {
  const { request, gist } = scene;
  const others = shortlist(subjects, asked);
  const found = new Map<Subject, readonly Update[]>();
  const answer: Answer = asked ? await readField(scene, asked) : { updates: [] };
  if (asked) found.set(asked, answer.updates);
  for (const subject of others) found.set(subject, (await readField(scene, subject)).updates);
  // A message that says nothing else may be correcting a choice, in words too short for the encoder to be sure of.
  const isHeld = ({ field }: Subject) => field.type === "enum" && factOf(request.facts, field.name) !== undefined;
  const corrected = subjects.find((it) => isHeld(it) && !found.has(it) && it.near.score >= NEAR.faint);
  if (corrected && [...found.values()].flat().length === 0 && (answer.asks ?? 0) < scene.calibration.asks) {
    others.push(corrected);
    found.set(corrected, (await readField(scene, corrected)).updates);
  }

  const isNews = ({ field, value, remove }: Update) => remove || !sameValue(factOf(request.facts, field), value);
  const speaks = (subject: Subject) => found.get(subject)?.some(isNews) ?? false;
  /** The same few words seldom give two facts: they belong to the field that they are nearer to. */
  const isEcho = ({ near }: Subject) =>
    [...found.keys()].some(
      (other) => speaks(other) && mostlyShared(other.near.span, near.span) && other.near.score > near.score,
    );
  /** A message that plainly speaks of another field is probably no answer to this one. */
  const isAside = ({ near }: Subject) =>
    gist.opening.word === 0 && others.some((other) => speaks(other) && other.near.score > near.score + CLEARLY);

  const settled = (subject: Subject, isDoubted: boolean) =>
    (found.get(subject) ?? []).map((update) =>
      isDoubted || (scene.clipped && subject.field.type !== "text") ? { ...update, certain: false } : update,
    );
  const offered = others.flatMap((subject) => settled(subject, isEcho(subject)));
  const news = offered.filter(isNews);
  const isSwayed = asked !== undefined && asked.field.type !== "enum" && isAside(asked);
  if (asked && isSwayed)
    found.set(
      asked,
      answer.updates.filter(({ certain }) => certain),
    );
  return {
    answer: { ...answer, updates: asked ? settled(asked, isSwayed) : [] },
    offered,
    news,
    alarms: news.filter((update) => others.some(({ field, guarded }) => guarded && field.name === update.field)),
  };
}
