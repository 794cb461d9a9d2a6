import { factOf, sameValue, type Update } from "#engine";
import type { Answer, Candidate } from "./answer.ts";
import { NEAR } from "./calibration.ts";
import { subjectOf } from "./flow-texts.ts";
import { type FaqMatch, matchFaq, matchProduct } from "./match-knowledge.ts";
import { readField } from "./read-field.ts";
import { readPlain } from "./read-plain.ts";
import { mayHavePurpose, type Purpose, readPurpose } from "./read-purpose.ts";
import type { Scene } from "./scene.ts";
import { CLEARLY, type Subject, shortlist, subjectsOf } from "./subjects.ts";

/** The sentence encoder finds what a message may be about; the language model then says what it says of each. */
export async function readMessage(scene: Scene): Promise<Candidate> {
  const { request } = scene;
  const subjects = await subjectsOf(scene);
  const asked = subjects.find(({ field }) => field.name === request.asked?.field);
  const plain = await readPlain(scene, asked);
  if (plain) return plain;

  const answer: Answer = asked ? await readField(scene, asked) : { updates: [] };
  const others = shortlist(subjects, asked);
  const told: Update[] = [];
  for (const subject of others) told.push(...(await readField(scene, subject)).updates);

  const faq = await matchFaq(scene);
  scene.record.push({ near: nearnessOf(scene, [asked ?? [], others].flat(), faq) });
  const purpose = await purposeOf(scene, answer, told, faq, subjects[0]?.near.score ?? 0);
  const guards = told.filter((update) => others.some(({ field, guarded }) => guarded && field.name === update.field));
  const isNews = ({ field, value, remove }: Update) => remove || !sameValue(factOf(request.facts, field), value);
  const news = told.filter(isNews);

  // A message that plainly speaks of another field is probably no answer to this one.
  const lead = Math.max(
    0,
    ...others.filter(({ field }) => news.some((it) => it.field === field.name)).map(({ near }) => near.score),
  );
  const opens = Math.max(scene.gist.opening.yes, scene.gist.opening.no) >= NEAR.same;
  const isAside = !opens && lead > (asked?.near.score ?? 0) + CLEARLY;
  const answers = isAside ? answer.updates.map(doubted) : answer.updates;
  const weigh = (updates: readonly Update[]) => (scene.clipped ? updates.map(doubtedUnlessText(subjects)) : updates);

  switch (purpose) {
    case "tells": {
      const anew = !request.asked && told.length > 0 && (await isAnotherProblem(scene));
      return anew
        ? { route: "restart", updates: weigh(told) }
        : { route: "diagnose", updates: weigh([...answers, ...news]) };
    }
    case "asks":
      return {
        ...(await questionRoute(scene, faq)),
        updates: weigh([...answers, ...news].filter((update) => update.certain || guards.includes(update))),
      };
    case "forget":
      return forgetting(scene, subjects);
    case "restart":
      return { route: "restart", updates: weigh(told.filter(({ certain }) => certain)) };
    case "correct":
      return { route: news.length > 0 ? "diagnose" : "correct", updates: weigh(news) };
    case "other":
    case "smalltalk": {
      const updates = weigh([...answers, ...news].filter((update) => update.certain || guards.includes(update)));
      return { route: updates.length > 0 ? "diagnose" : purpose === "other" ? "off_topic" : purpose, updates };
    }
    default:
      return { route: purpose, updates: weigh(news.filter((update) => update.certain || guards.includes(update))) };
  }
}

const doubted = (update: Update): Update => ({ ...update, certain: false });
const doubtedUnlessText = (subjects: readonly Subject[]) => (update: Update) =>
  subjects.some(({ field }) => field.name === update.field && field.type === "text") ? update : doubted(update);

async function purposeOf(
  scene: Scene,
  answer: Answer,
  told: readonly Update[],
  faq: FaqMatch | undefined,
  subject: number,
): Promise<Purpose> {
  if (mayHavePurpose(scene, faq, subject)) return readPurpose(scene, faq);
  if ((answer.asks ?? 0) >= 0.65) return "asks";
  const isUnderstood = [...answer.updates, ...told].some(({ certain }) => certain);
  return isUnderstood || answer.asks !== undefined ? "tells" : readPurpose(scene, faq);
}

async function questionRoute(scene: Scene, faq: FaqMatch | undefined): Promise<Omit<Candidate, "updates">> {
  const { explain, off_topic: offTopic } = scene.gist.intents;
  const near = faq?.near.score ?? 0;
  if (explain.whole >= NEAR.plain && explain.whole > near) return { route: "explain" };
  if (near < NEAR.faint || offTopic.score > near) return { route: "off_topic" };
  return { route: "faq", faq_id: faq?.clear ? faq.id : null, product_id: await matchProduct(scene) };
}

async function isAnotherProblem(scene: Scene): Promise<boolean> {
  return (await scene.weigh({ prompt: "sequel" }, ["same", "another"])).another >= 0.6;
}

/** When it is not clear which answer is meant, the summary opens and the customer picks it. */
async function forgetting(scene: Scene, subjects: readonly Subject[]): Promise<Candidate> {
  const { request, gist } = scene;
  const ranked: { name: string; part: number }[] = [];
  for (const { field, near } of subjects.filter(({ field }) => factOf(request.facts, field.name) !== undefined)) {
    const named = await gist.about(subjectOf(request.version.flow, field));
    ranked.push({ name: field.name, part: Math.max(named.part, near.part) });
  }
  const [best, second] = ranked.sort((a, b) => b.part - a.part);
  if (!best || best.part < NEAR.possible || best.part - (second?.part ?? 0) < CLEARLY / 2)
    return { route: "correct", updates: [] };
  return { route: "diagnose", updates: [{ field: best.name, value: null, quote: request.text, certain: true }] };
}

function nearnessOf({ gist }: Scene, subjects: readonly Subject[], faq: FaqMatch | undefined): Record<string, number> {
  const intents = Object.entries(gist.intents).map(([intent, { whole }]) => [`intent ${intent}`, whole] as const);
  const entries = [
    ...subjects.map(({ field, near }) => [field.name, near.score] as const),
    ...(faq ? [[`faq ${faq.id}`, faq.near.score] as const] : []),
    ...intents.filter(([, whole]) => whole >= NEAR.possible),
  ];
  return Object.fromEntries(entries.map(([name, near]) => [name, Number(near.toFixed(2))]));
}
