import { type Field, factOf, safetyFields, sameValue, warningsIn } from "#engine";
import type { Update } from "#protocol";
import { guardedFields } from "../flow-texts.ts";
import { LONGEST_PASSAGE } from "../interview/interview.ts";
import { claimsOn } from "./claims.ts";
import { stakeOf } from "./guards.ts";
import { readTaught } from "./read-taught.ts";
import { readUntaught } from "./read-untaught.ts";
import type { Scene } from "./scene.ts";
import type { Subject } from "./subjects.ts";
import { isNews, type Weighed } from "./weigh.ts";

/** Log-odds from which either reader alone puts an emergency up for confirming. */
const ALARMING = { odds: 2, head: 0 };

/** The probability from which any other doubt is worth an interruption. */
const INTERRUPTING = 0.55;

export interface Told {
  /** About the field that was asked for. */
  readonly answer: readonly Update[];
  /** About the others, whether or not they are known already. */
  readonly offered: readonly Update[];
  /** Those of `offered` that change something. */
  readonly news: readonly Update[];
  /** Those of `news` that a guard reads. They stand whatever else the message does. */
  readonly alarms: readonly Update[];
  /** The probability that a reply to a yes-or-no question asks something instead, if the language model was asked. */
  readonly asks: number | undefined;
}

export async function readFacts(
  scene: Scene,
  subjects: readonly Subject[],
  isRequest: boolean,
  faq: number,
): Promise<Told> {
  const { request } = scene;
  const untaught = await readUntaught(scene, subjects, isRequest, faq);
  const proposals = [...untaught.proposals];
  for (const claims of claimsOn(scene)) proposals.push(...(await readTaught(scene, claims)));
  proposals.sort((a, b) => b.p - a.p);
  const updates = [
    ...untaught.updates,
    ...scene.offered.fields.flatMap((field) =>
      settle(
        scene,
        field,
        proposals.filter((it) => it.field === field.name),
      ),
    ),
  ];
  const { asked } = request;
  const isAccepted = scene.gist.is(scene.heads.purpose, "yes");
  if (asked?.suggested !== undefined && isAccepted && !updates.some(({ field }) => field === asked.field)) {
    updates.push({ field: asked.field, value: asked.suggested, quote: request.text, certain: true });
  }
  const offered = updates.filter(({ field }) => field !== request.asked?.field);
  const news = offered.filter((update) => update.remove || isNews(scene, update));
  return {
    answer: updates.filter((update) => !offered.includes(update)),
    offered,
    news,
    alarms: news.filter(({ field }) => guardedFields(request.version.flow).has(field)),
    asks: untaught.asks,
  };
}

/** One field's updates, from its proposals, the likeliest first. */
function settle(scene: Scene, field: Field, proposals: readonly Weighed[]): Update[] {
  const { request, calibration } = scene;
  const isAsked = request.asked?.field === field.name;
  // A customer who sees a suggestion and says it again has confirmed it.
  const isRepeat = (value: Weighed["value"]) => isAsked && sameValue(request.asked?.suggested, value);
  const isFact = ({ value, p, kind, doubtful }: Weighed) =>
    isRepeat(value)
      ? p >= 0.5
      : p >= (kind === "number" && !isAsked ? calibration.counted : calibration.sure) && !doubtful;
  const mayBeFact = request.text.length <= LONGEST_PASSAGE && (isAsked || !field.onlyWhenAsked);
  const updateOf = (proposal: Weighed): Update => ({
    field: field.name,
    value: proposal.value,
    quote: proposal.span.text,
    certain: mayBeFact && isFact(proposal),
    ...(proposal.remove && { remove: true }),
  });

  // A missed emergency costs more than a needless question, so it is put up on less.
  const alarm = proposals.find(
    ({ value, p, evidence: { odds, head = Number.NEGATIVE_INFINITY } }) =>
      stakeOf(request, field, value) === "emergency" &&
      (p >= calibration.alarm || odds >= ALARMING.odds || head >= ALARMING.head),
  );
  if (alarm) return [updateOf(alarm)];
  const likely = proposals.filter(({ p }) => p >= calibration.likely);
  const [best] = likely;
  if (!best) return [];
  if (stakeOf(request, field, best.value) === "all_clear") return [];
  const isKnown = factOf(request.facts, field.name) !== undefined;
  // Only the customer's plain word takes back what a guard acts on.
  if (!isAsked && isKnown && best.value === false && guardedFields(request.version.flow).has(field.name)) {
    return [{ ...updateOf(best), certain: false }];
  }
  if (!isAsked && !isFact(best) && !isWorthAsking(request, field, updateOf(best), best.p)) return [];
  if (field.type !== "list" || !Array.isArray(best.value)) return [updateOf(best)];
  // Half a list is a wrong list, so one item in doubt makes them all a suggestion.
  const items = likely.filter(({ value }) => Array.isArray(value)).map(updateOf);
  return items.map((item) => ({ ...item, certain: items.every(({ certain }) => certain) }));
}

/** Whether to put up a doubt about what nobody asked. Most wait for their own question, and these would interrupt. */
function isWorthAsking(request: Scene["request"], field: Field, update: Update, p: number): boolean {
  const {
    version: { flow },
    facts,
  } = request;
  if (stakeOf(request, field, update.value) === "guard") return p >= INTERRUPTING;
  if (warningsIn(flow, { facts, earlier: [] }, [update]).updates.length > 0) return true;
  if (factOf(facts, field.name) !== undefined) return p >= INTERRUPTING;
  // It makes no product unsafe that is safe now, so it can wait until the flow asks.
  return !safetyFields(flow).has(field.name);
}
