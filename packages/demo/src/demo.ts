import type { Tenant } from "#conversation";
import {
  durationAt,
  type Flow,
  gravestEmergency,
  inboxFlags,
  isHandoff,
  isUrgent,
  localize,
  nodeOf,
  type Path,
  pathsOf,
  type Version,
} from "#engine";
import { SeededRandom } from "#harness";
import { eraseSession } from "#privacy";
import { type Sessions, UnreadableDocument } from "#store";
import { type Customer, demoCustomer } from "./customer.ts";
import { type ChatPorts, DemoChat } from "./demo-chat.ts";
import { SCENARIOS } from "./scenarios.ts";
import { varyNumbers } from "./vary-numbers.ts";

const HOUR_MS = 60 * 60_000;
const SPAN_MS = 14 * 24 * HOUR_MS;
const MOST_PATHS = 2_000;

/** What a scripted review is to say: nothing, that it failed, or that these words were misread. */
export type ScriptedReview = "fine" | "fails" | { readonly turn: number; readonly quote: string };

interface DemoPorts extends ChatPorts {
  readonly now: () => Date;
  readonly review: (id: string, at: Date, review: ScriptedReview) => Promise<unknown>;
}

/**
 * Stores `count` generated conversations of the live flow, spread over the past two weeks. Of those that take time,
 * most begin that much earlier, so that their customers have come back. Gives their ids.
 */
export async function fillDemo(
  ports: DemoPorts,
  tenant: Omit<Tenant, "model">,
  { count, seed }: { count: number; seed: string },
): Promise<string[]> {
  const version = await ports.compiled.live(tenant.name);
  const { flow } = version;
  const { paths, emergencies, referrals } = pathsToPlay(version);
  // The longest conversation and its review must be over by now.
  const latest = ports.now().getTime() - 2 * HOUR_MS;
  const ids: string[] = [];
  for (let index = 0; index < count; index++) {
    const random = new SeededRandom(`${seed}/${index}`);
    const path = random.pick(random.pick(paths) ?? []);
    if (!path) break;
    const age = (index + random.next()) / count;
    const takes = timeOn(flow, path);
    const begins = Math.round(latest - age ** 1.3 * (SPAN_MS - 2 * HOUR_MS));
    const isEarly = takes > 0 && random.chance(0.6);
    const chat = new DemoChat(ports, tenant, random, { begins: isEarly ? begins - takes - HOUR_MS : begins, latest });
    await chat.begin((random.chance(0.4) && random.pick(flow.languages)) || flow.languages[0]);
    const customer = demoCustomer(chat, version, varyNumbers(flow, path, random), random);
    await SCENARIOS[index % SCENARIOS.length]?.({ chat, customer, random, emergencies, referrals });
    // Staff have seen to most of the older ones. The newest still wait.
    const attended = index > 1 && random.chance(0.3 + age);
    if (attended) await attend(chat, customer, version, random);
    await ports.review(chat.id, new Date(chat.now.getTime() + HOUR_MS / 2), await reviewOf(chat, random));
    ids.push(chat.id);
  }
  return ids;
}

/** Erases a tenant's generated conversations, and no other. Gives how many. */
export async function removeDemo(sessions: Sessions, tenant: string): Promise<number> {
  let removed = 0;
  for await (const id of sessions.ids(tenant)) {
    const session = await sessions.load(tenant, id).catch((error) => {
      if (!(error instanceof UnreadableDocument)) throw error;
    });
    if (!session?.head.generated) continue;
    await eraseSession(sessions, tenant, id);
    removed++;
  }
  return removed;
}

/** In milliseconds, a path's waits and the time until its advice is asked about. */
const timeOn = (flow: Flow, { nodes }: Path) => nodes.reduce((sum, id) => sum + (durationAt(nodeOf(flow, id)) ?? 0), 0);

function pathsToPlay({ flow }: Version) {
  const all = [...pathsOf(flow, MOST_PATHS).paths];
  const endOf = ({ nodes }: Path) => nodeOf(flow, nodes.at(-1) ?? flow.start);
  const guarded = all.filter(({ guard }) => guard !== null);
  const plain = all.filter(({ guard }) => guard === null);
  const ends = [...new Set(plain.map(endOf))];
  // Grouped by ending, or the ending with the most paths would crowd out the rest. Hand-offs are made rarer.
  const weighted = ends.flatMap((end) => Array.from({ length: isHandoff(end) ? 1 : 3 }, () => end));
  return {
    paths: weighted.map((end) => plain.filter((path) => endOf(path) === end)),
    emergencies: guarded.filter((path) => isUrgent(endOf(path))),
    referrals: guarded.filter((path) => !isUrgent(endOf(path))),
  };
}

async function attend(chat: DemoChat, customer: Customer, { knowledge }: Version, random: SeededRandom) {
  if (await customer.finishTask(true)) await customer.answer();
  const { custody, language } = (await chat.session()).head.snapshot;
  if (inboxFlags(custody).length === 0) return;
  if (custody.call !== "none") {
    const faq = gravestEmergency(custody) ? undefined : random.pick([...knowledge.faqs.values()]);
    await chat.staff({ action: "takeover" });
    if (faq) await chat.staff({ action: "reply", text: localize(faq.answer, language) });
    if (random.chance(0.15)) return;
  }
  await chat.staff({ action: "resolve" });
}

async function reviewOf(chat: DemoChat, random: SeededRandom): Promise<ScriptedReview> {
  const typed = random.pick((await chat.session()).turns().filter(({ input }) => input.text));
  if (typed?.input.text && random.chance(0.08)) return { turn: typed.turn, quote: typed.input.text };
  return random.chance(0.04) ? "fails" : "fine";
}
