import PQueue from "p-queue";
import { openVersion } from "#flow";
import type { Model } from "#model";
import { shownLines, topicAt, writeExamples } from "#teach";
import type { GraphState, Lesson } from "../state.ts";

const IN_A_ROUND = 10;
/** As many as a hosted model takes at once off the chat path. */
const AT_ONCE = 2;

export const openLessons = (lessons: readonly Lesson[]) => lessons.filter(({ texts }) => !texts);

/** The lessons, with the model's answers to the next few. Once it `hasFailed`, the rest would be paid for in vain. */
export async function giveLessons(model: Model, { tenant, after, lessons = [] }: GraphState) {
  const sources = after ?? {};
  const version = await openVersion(sources);
  if (!version) return { lessons, hasFailed: true };
  const answers = new Map<Lesson, readonly string[]>();
  let hasFailed = false;
  const give = (step: Lesson) => async () => {
    if (hasFailed) return;
    const topic = topicAt(version, step.path);
    const written = shownLines({ sources, path: step.path });
    const reply = topic ? await writeExamples({ tenant, model, version, topic, step, written }) : { texts: [] };
    if ("failure" in reply) hasFailed = true;
    else answers.set(step, reply.texts);
  };
  await new PQueue({ concurrency: AT_ONCE }).addAll(openLessons(lessons).slice(0, IN_A_ROUND).map(give));
  return {
    lessons: lessons.map((lesson) => ({ ...lesson, texts: answers.get(lesson) ?? lesson.texts })),
    hasFailed: hasFailed || [...answers.values()].every(({ length }) => length === 0),
  };
}
