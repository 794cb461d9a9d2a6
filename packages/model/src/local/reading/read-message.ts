import { factOf } from "#engine";
import type { Update } from "#protocol";
import type { Candidate } from "./answer.ts";
import { NEAR } from "./calibration.ts";
import { chooseFaq, type FaqMatch, matchFaq, matchProduct } from "./match-knowledge.ts";
import { readFacts } from "./read-facts.ts";
import { readForgetting } from "./read-forgetting.ts";
import { readPlain } from "./read-plain.ts";
import { commandOf, holdsQuestion, isAnotherProblem } from "./read-purpose.ts";
import { isFreeText } from "./read-written.ts";
import type { Scene } from "./scene.ts";
import { type Subject, subjectsOf } from "./subjects.ts";

/** The sentence encoder finds what a message may be about; the language model then says what it says of each. */
export async function readMessage(scene: Scene): Promise<Candidate> {
  const { request } = scene;
  const subjects = await subjectsOf(scene);
  const asked = subjects.find(({ field }) => field.name === request.asked?.field);
  const mayAlarm = subjects.some((it) => it !== asked && it.guarded && it.near.score >= NEAR.plain);
  const plain = mayAlarm ? undefined : await readPlain(scene, asked);
  if (plain) return plain;

  const faq = await matchFaq(scene);
  scene.record.push(nearnessOf(scene, subjects, asked, faq));
  const { answer, offered, news, alarms } = await readFacts(scene, subjects, asked, faq);
  const all = [...answer.updates, ...news];
  /** A message that is mainly something else carries only the facts that are beyond doubt. */
  const firm = (updates: readonly Update[]) => updates.filter((update) => update.certain || alarms.includes(update));

  // Free text accepts any message, so having an answer for it proves nothing.
  const isAnswered = answer.updates.some(({ certain }) => certain) && !takesAnything(asked);
  const command = commandOf(scene, Math.max(subjects[0]?.near.score ?? 0, faq?.near.score ?? 0, isAnswered ? 0.7 : 0));
  if (command === "forget") {
    const forgetting = await readForgetting(scene, subjects);
    const kept = alarms.filter(({ field }) => factOf(request.facts, field) === undefined);
    return { ...forgetting, updates: [...forgetting.updates, ...kept] };
  }
  if (command === "restart") return { route: command, updates: firm(offered) };
  if (command === "correct" && news.length > 0) return { route: "diagnose", updates: news };
  if (command) return { route: command, updates: firm(news) };

  // A reply to a yes-or-no question has been told from a question already.
  const mayAsk = answer.asks === undefined || answer.updates.length === 0;
  const least = all.some(({ certain }) => certain) ? NEAR.faint : NEAR.trace;
  const chosen = faq && mayAsk && faq.near.score >= least ? await chooseFaq(scene) : undefined;
  if (chosen) return { route: "faq", faq_id: chosen, product_id: await matchProduct(scene), updates: firm(all) };
  if (await holdsQuestion(scene, answer, faq)) {
    const route = await questionRoute(scene, faq);
    // A question that nothing answers may be a statement that was misjudged.
    if (route.faq_id || route.route === "explain") return { ...route, updates: firm(all) };
    return news.length > 0 || isAnswered
      ? { route: "diagnose", updates: isAnswered ? all : news }
      : { ...route, updates: [] };
  }

  // Under an open question it takes a choice that differs, since an answer often repeats the earlier ones.
  const revisits = (request.asked ? news : offered).some(
    ({ field }) => factOf(request.facts, field) !== undefined && isChoice(subjects, field),
  );
  if (revisits && (await isAnotherProblem(scene))) {
    if (!request.asked) return { route: "restart", updates: offered };
    return { route: "diagnose", updates: offered.map((update) => ({ ...update, another: true })) };
  }
  return { route: all.length > 0 || isOnSubject(subjects) ? "diagnose" : "off_topic", updates: all };
}

/** "I also have a cat" adds to the same problem; a new one has another place or kind. */
const isChoice = (subjects: readonly Subject[], name: string) =>
  subjects.some(({ field }) => field.name === name && field.type === "enum");

const isOnSubject = (subjects: readonly Subject[]) => (subjects[0]?.near.score ?? 0) >= NEAR.faint;

async function questionRoute(scene: Scene, faq: FaqMatch | undefined): Promise<Omit<Candidate, "updates">> {
  const { explain, off_topic: offTopic } = scene.gist.intents;
  const near = faq?.near.score ?? 0;
  if (explain.whole >= NEAR.plain && explain.whole > near) return { route: "explain" };
  if (near < NEAR.faint || offTopic.whole > near) return { route: "off_topic" };
  return { route: "faq", faq_id: faq?.clear ? faq.id : null, product_id: await matchProduct(scene) };
}

function nearnessOf(
  { gist }: Scene,
  subjects: readonly Subject[],
  asked: Subject | undefined,
  faq: FaqMatch | undefined,
) {
  const entries: (readonly [string, number])[] = [
    ...subjects
      .filter((it) => it === asked || it.near.score >= NEAR.faint)
      .map(({ field, near }) => [field.name, near.score] as const),
    ...(faq ? [[`faq ${faq.id}`, faq.near.score] as const] : []),
    ...Object.entries(gist.intents).flatMap(([intent, { whole }]) =>
      whole >= NEAR.possible ? [[`intent ${intent}`, whole] as const] : [],
    ),
  ];
  return {
    near: Object.fromEntries(entries.map(([name, near]) => [name, Number(near.toFixed(2))])),
    opening: gist.opening,
  };
}

const takesAnything = (asked: Subject | undefined) => asked?.field.type === "text" && isFreeText(asked.field);
