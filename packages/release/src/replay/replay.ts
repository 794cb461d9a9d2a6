import { factOf, type Version } from "#engine";
import { isSensitive, MASK } from "#privacy";
import type { PublishReport, Served } from "#protocol";
import type { Sessions } from "#store";
import { storedConversations } from "../stored-conversations.ts";
import { AdviceTally, type OpenVersion } from "./advice-tally.ts";
import { changedFigures } from "./changed-figures.ts";
import { resultsOn, storedResults } from "./results.ts";
import { stoppedAt } from "./stopped-at.ts";

/** The gravest first. A conversation counts once, under the gravest that it shows. */
const KINDS = ["handoff", "product", "diagnosis", "advice", "wait", "question"] as const;
type Kind = (typeof KINDS)[number];

interface Example {
  readonly session_id: string;
  readonly turn: number;
  readonly kind: Exclude<Kind, "advice">;
  readonly before: Served;
  readonly after: Served;
}

/** Who would be served otherwise. It holds nothing that a customer wrote or answered. */
export interface Impact extends NonNullable<PublishReport["impact"]> {
  readonly by_kind: Readonly<Record<Kind, number>>;
  readonly examples: readonly Example[];
  /** Sessions that could not be read. They are not among those replayed. */
  readonly damaged_sessions: readonly string[];
}

interface Options {
  /** Gives a conversation's own version, whose sensitive fields stay masked. */
  readonly open?: OpenVersion;
  /** The tenant's time zone, for the month of a turn that recorded none. */
  readonly zone?: string;
}

const EXAMPLES_OF_A_KIND = 10;
const STOPS_NAMED = 5;
const DAMAGED_NAMED = 100;

/**
 * Runs every stored conversation on `next` and on `live`, with no model, and compares the two. What earlier
 * publications changed is thus not counted again. With no `live`, it compares with the products, questions and
 * hand-offs that the customer got.
 */
export async function replay(
  sessions: Sessions,
  tenant: string,
  next: Version,
  live?: Version,
  { open, zone }: Options = {},
): Promise<Impact> {
  const by_kind = { handoff: 0, product: 0, diagnosis: 0, advice: 0, wait: 0, question: 0 };
  const compared = live ? [next, live] : [next];
  const tally = new AdviceTally(compared, open);
  const examples: Example[] = [];
  const damaged_sessions: string[] = [];
  const stops = new Map<string, number>();
  let [replayed, changed, unfinished, damaged] = [0, 0, 0, 0];
  for await (const conversation of storedConversations(sessions, tenant)) {
    if ("damage" in conversation) {
      if (++damaged <= DAMAGED_NAMED) damaged_sessions.push(conversation.id);
      continue;
    }
    if (conversation.head.generated) continue;
    replayed++;
    const onNext = await resultsOn(next, conversation, zone);
    const stop = stoppedAt(conversation, onNext);
    if (stop !== undefined) {
      unfinished++;
      stops.set(stop, (stops.get(stop) ?? 0) + 1);
    }
    const onLive = live && (await resultsOn(live, conversation, zone));
    const baseline = onLive?.results ?? storedResults(conversation, onNext.results);
    const changes = changesOf(conversation.id, baseline, onNext.results);
    const figures = onLive ? changedFigures(onLive.told, onNext.told, new Set(changes.map(({ turn }) => turn))) : [];
    const [change] = changes.sort(gravestFirst);
    if (!change && figures.length === 0) continue;
    changed++;
    await tally.add(conversation, figures);
    if (!change || (KINDS.indexOf(change.kind) > KINDS.indexOf("advice") && figures.length > 0)) by_kind.advice++;
    else if (++by_kind[change.kind] <= EXAMPLES_OF_A_KIND) examples.push(masked(change, compared));
  }
  examples.sort(gravestFirst);
  const stopped_at = [...stops]
    .map(([name, count]) => ({ name, count }))
    .sort((a, b) => b.count - a.count)
    .slice(0, STOPS_NAMED);
  return { replayed, changed, unfinished, stopped_at, by_kind, examples, ...tally.report(), damaged, damaged_sessions };
}

const gravestFirst = (a: Example, b: Example) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind);

/** A diagnosis is shown unless either version holds its field to be sensitive. */
function masked(example: Example, compared: readonly Version[]): Example {
  const isHidden = (field: string) => compared.some(({ flow }) => flow.fields.has(field) && isSensitive(flow, field));
  function mask(served: Served): Served {
    const found = Object.entries(served.identified ?? {}).map(([field, it]) => [field, isHidden(field) ? MASK : it]);
    return served.identified ? { ...served, identified: Object.fromEntries(found) } : served;
  }
  return { ...example, before: mask(example.before), after: mask(example.after) };
}

function changesOf(session_id: string, baseline: readonly Served[], results: readonly Served[]): Example[] {
  return results.flatMap((after, turn): Example[] => {
    const before = baseline[turn];
    const kind = before && kindOf(before, after);
    return kind ? [{ session_id, turn, kind, before, after }] : [];
  });
}

function kindOf(before: Served, after: Served): Example["kind"] | undefined {
  if (before.handoff_reason !== after.handoff_reason || before.urgent !== after.urgent) return "handoff";
  const otherQuestion = before.question !== after.question;
  const lost = before.product_ids.some((id) => !after.product_ids.includes(id));
  const gained = after.product_ids.some((id) => !before.product_ids.includes(id));
  // The side that is only behind, at another question, may yet get the same products.
  const behind = otherQuestion && lost !== gained && (lost ? after : before).question !== null;
  if ((lost || gained) && !behind) return "product";
  const diagnoses = Object.entries(before.identified ?? {});
  if (diagnoses.some(([field, value]) => (factOf(after.identified ?? {}, field) ?? value) !== value))
    return "diagnosis";
  if (otherQuestion) return "question";
  return before.wait_ms !== after.wait_ms || before.feedback_after_ms !== after.feedback_after_ms ? "wait" : undefined;
}
