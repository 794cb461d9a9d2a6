import { factOf, holds, localize, sameValue, withAnswers } from "#engine";
import type { Update } from "#protocol";
import type { Answer } from "./answer.ts";
import { questionOf } from "./flow-texts.ts";
import type { FaqMatch } from "./match-knowledge.ts";
import type { Proposal } from "./proposal.ts";
import { readChoice } from "./read-choice.ts";
import { readList } from "./read-list.ts";
import { readReply } from "./read-reply.ts";
import { readNumber, readText } from "./read-written.ts";
import type { Scene } from "./scene.ts";
import { type Subject, shortlist } from "./subjects.ts";
import { type Weighed, weighAll } from "./weigh.ts";

/** Log-odds from which the language model alone puts a guard's fact up for confirming. */
const ALARMING = 1.5;

export interface Told {
  readonly answer: Answer;
  /** About fields that were not asked for, whether or not they are known already. */
  readonly offered: readonly Update[];
  /** Those of `offered` that change something. */
  readonly news: readonly Update[];
  /** Those of `news` that a guard reads. They stand whatever else the message does. */
  readonly alarms: readonly Update[];
}

/** What the message says of the asked field, and of the few others that it comes nearest to. */
export async function readFacts(
  scene: Scene,
  subjects: readonly Subject[],
  asked: Subject | undefined,
  faq: FaqMatch | undefined,
): Promise<Told> {
  const { request } = scene;
  const read = [...(asked ? [asked] : []), ...shortlist(subjects, asked, request.text)];
  const proposals: Proposal[] = [];
  const updates: Update[] = [];
  let asks: number | undefined;
  for (const subject of read) {
    const { field } = subject;
    const question =
      subject === asked && request.asked
        ? request.asked.text
        : localize(questionOf(request.version.flow, field) ?? field.label, request.language);
    if (field.type === "text") updates.push(...(await readText(scene, subject, field, question)));
    else if (field.type === "number") proposals.push(...(await readNumber(scene, subject, field)));
    else if (field.type === "list") proposals.push(...(await readList(scene, subject, field)));
    else if (field.type === "boolean" && subject === asked) {
      const reply = await readReply(scene, subject, question);
      proposals.push(...reply.proposals);
      asks = reply.asks;
    } else proposals.push(...(await readChoice(scene, subject)));
  }

  const weighed = weighAll(scene, proposals, subjects, faq);
  for (const subject of read) {
    const own = weighed.filter(({ field }) => field === subject.field.name);
    updates.push(...settle(scene, subject, own));
  }
  const offered = updates.filter(({ field }) => field !== asked?.field.name);
  const news = offered.filter(({ field, value, remove }) => remove || !sameValue(factOf(request.facts, field), value));
  return {
    answer: { updates: updates.filter((update) => !offered.includes(update)), ...(asks !== undefined && { asks }) },
    offered,
    news,
    alarms: news.filter((update) => read.some(({ field, guarded }) => guarded && field.name === update.field)),
  };
}

/** One field's updates, from its proposals, the likeliest first. */
function settle(scene: Scene, subject: Subject, proposals: readonly Weighed[]): Update[] {
  const { request, calibration } = scene;
  const { field, guarded } = subject;
  const isAsked = request.asked?.field === field.name;
  const barFor = (kind: Weighed["kind"], value: Weighed["value"]) => {
    if (!isAsked) return kind === "number" ? calibration.counted : calibration.sure;
    // A customer who sees a suggestion and says it again has confirmed it.
    return sameValue(request.asked?.suggested, value) ? 0.5 : calibration.sure;
  };
  const updateOf = ({ value, span, p, kind, remove, doubtful }: Weighed): Update => ({
    field: field.name,
    value,
    quote: span.text,
    certain: p >= barFor(kind, value) && !doubtful && !scene.clipped && (isAsked || !field.onlyWhenAsked),
    ...(remove && { remove }),
  });
  const [best] = proposals;
  if (guarded && !isAsked) {
    const alarms = ({ value }: Weighed) =>
      request.version.flow.guards.some(
        ({ when }) => holds(when, withAnswers(request.facts, { [field.name]: value })) && !holds(when, request.facts),
      );
    // A missed emergency costs more than a needless question, so a guard's fact is put up on less.
    const alarm = proposals.find((it) => alarms(it) && (it.p >= calibration.alarm || it.evidence.odds >= ALARMING));
    if (alarm) return [updateOf({ ...alarm, doubtful: false })];
    // An all-clear that nobody asked for would skip the question that screens for it.
    if (field.type === "boolean") {
      const isHeld = factOf(request.facts, field.name) !== undefined;
      return best && isHeld && best.p >= calibration.likely ? [{ ...updateOf(best), certain: false }] : [];
    }
  }
  const likely = proposals.filter(({ p }) => p >= calibration.likely);
  if (field.type !== "list" || best?.kind === "unsure") return likely.slice(0, 1).map(updateOf);
  // Half a list is a wrong list, so one item in doubt makes them all a suggestion.
  const items = likely.filter(({ kind }) => kind !== "unsure").map(updateOf);
  return items.map((item) => ({ ...item, certain: items.every(({ certain }) => certain) }));
}
