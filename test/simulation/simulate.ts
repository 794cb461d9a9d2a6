import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "#conversation";
import { settingsFor } from "#flow";
import { audit, changeShelf, goLive, publishFiles } from "#release";
import { IndexUnavailable, StoreUnavailable } from "#store";
import { storesOver } from "../../packages/cli/src/stores.ts";
import { SHOP, shopWith, versionOf } from "../support/shop.ts";
import { editorOf, wordsOf } from "./editor.ts";
import { lockOutsAcrossRestore } from "./lock-outs.ts";
import { remindersThroughStorm } from "./reminders.ts";
import { LONGEST_DELAY_MS, SECRET, worldOf } from "./world.ts";

const CUSTOMERS = 24;
const STORM_MS = 40_000;
/** A lease that was taken by a clock which is ahead is held for that much longer. */
const CALM_MS = 20 * 60_000;
const PATIENCE_MS = 12_000;
/** A server may go by a pointer that it read before a recall, for as long as that read took and is kept. */
const RECALL_MS = LONGEST_DELAY_MS + 700;

const RETIRED = shopWith("products.yaml", "id: sugar_gel,", "id: sugar_gel, active: false,");
const [first, retired] = [versionOf(SHOP), versionOf(RETIRED)];
const ANSWERS = [
  { location: "indoor" },
  { location: "outdoor", can_find_nest: false },
  { location: "outdoor", can_find_nest: true, pets: false },
  { location: "outdoor", can_find_nest: true, pets: true },
];

/** One run. Gives what happened, and each breach of the promises. */
export async function simulate(random: () => number) {
  const world = worldOf(random, settingsFor(first, 'webhook: { url: "http://shop.invalid" }'));
  const { tenant, pick } = world;
  const truth = storesOver(world.objects, () => new Date());
  await publishFiles(truth, "shop", first, SHOP);
  const breaches: string[] = [];
  const recalledAt = new Map<string, number>();
  const counts = { turns: 0, emergencies: 0, erasures: 0, erased_copies: 0, cards: 0 };

  /** As a client does: sends the same again, to any server, until it has an answer. Null is a 404. */
  async function insist(work) {
    for (;;) {
      const answer = await Promise.race([
        work(pick(world.servers)).then((value) => ({ value })),
        sleep(PATIENCE_MS),
      ]).catch((error) => {
        if (error instanceof Refusal && error.code === "not_found") return { value: null };
        if (!(error instanceof StoreUnavailable || error instanceof IndexUnavailable)) throw error;
      });
      if (answer) return answer.value;
      await sleep(300);
    }
  }

  async function shown(id: string, work) {
    const began = Date.now();
    const turn = await insist(work);
    for (const product of turn?.state.product_ids ?? []) {
      counts.cards++;
      if (began > recalledAt.get(product) + RECALL_MS)
        breaches.push(`product: ${id} was shown the recalled ${product}`);
      if (product === "nest_powder" && turn.state.facts.pets !== false)
        breaches.push(`product: ${id} was shown an unsafe one`);
    }
    return turn;
  }

  async function customer() {
    await sleep((random() * STORM_MS) / 2);
    const { session_id: id, token } = await insist(({ chat }) => chat.start(tenant, {}));
    const claim = { tenant, id, token };
    const own = { id, answered: new Map<string, number>(), alarmed: false, erased: false };
    let sent = 0;
    async function send(answers: object) {
      const message_id = `m${sent++}`;
      const turn = await shown(id, ({ chat }) => chat.send(claim, { message_id, answers }));
      if (turn) own.answered.set(message_id, turn.turn);
      counts.turns++;
    }
    for (let left = 1 + Math.floor(random() * 4); left > 0; left--) {
      // Two tabs, at times.
      await Promise.all([send(pick(ANSWERS)), random() < 0.3 && send(pick(ANSWERS))]);
      await sleep(random() * 3_000);
      if (random() < 0.4) await shown(id, ({ chat }) => chat.resume(claim));
    }
    if (random() < 0.4) {
      await insist(({ chat }) => chat.send(claim, { message_id: "typed", text: wordsOf(id) }));
      // The copy races the erasure, at times.
      copying.push(editor.copy(id));
      if (random() < 0.7) await Promise.all([copying.at(-1), sleep(random() * 8_000)]);
    }
    own.alarmed = random() < 0.6;
    if (own.alarmed) await send({ poisoning: true });
    own.erased = random() < 0.3;
    if (own.erased) {
      await sleep(random() * 1_000);
      await Promise.all([insist(({ chat }) => chat.erase(claim)), send(pick(ANSWERS))]);
      if (await insist(({ chat }) => chat.resume(claim))) breaches.push(`erasure: ${id} could be resumed`);
    }
    counts.erasures += Number(own.erased);
    counts.emergencies += Number(own.alarmed && !own.erased);
    return own;
  }

  async function recall(id: string, work) {
    await sleep((random() * STORM_MS) / 2);
    await insist(work);
    recalledAt.set(id, Date.now());
  }

  async function storm() {
    world.stormy = true;
    for (const end = Date.now() + STORM_MS; Date.now() < end; ) {
      await sleep(random() * 8_000);
      world.crash(pick([0, 1, 2]));
    }
    world.stormy = false;
  }

  const retiring = recall("sugar_gel", (server) => goLive(server, "shop", retired, RETIRED, { from: "browser" }));
  const editor = editorOf(
    insist,
    retiring.then(() => RETIRED),
  );
  const copying: Promise<void>[] = [];
  const [customers] = await Promise.all([
    Promise.all(Array.from({ length: CUSTOMERS }, customer)),
    recall("dry_bait", (server) => changeShelf(server, "shop", [{ id: "dry_bait", withdrawn: true }])),
    retiring,
    storm(),
  ]);
  await Promise.all(copying).then(editor.done);

  /** What workers may still see to. */
  async function owed(): Promise<string[]> {
    const found: string[] = [];
    const objects = await Promise.all(world.objects.keys("").map((key) => world.objects.get(key)));
    const stored = objects.map((object) => object?.body).join();
    const served = await Promise.all(world.servers.map(async ({ compiled }) => (await compiled.live("shop")).flow));
    const holders = (id: string) => served.filter(({ examples }) => examples.some(({ text }) => text === wordsOf(id)));
    for (const { id, alarmed, erased } of customers) {
      const row = await world.index.get({ tenant: "shop", session_id: id });
      if (erased && (stored.includes(wordsOf(id)) || holders(id).length > 0))
        found.push(`erasure: copied words of ${id} are left`);
      if (!erased && editor.copied.includes(id) && holders(id).length < served.length)
        found.push(`erasure: the example from ${id} was lost`);
      if (erased) {
        const left = world.objects.keys("tenants/").filter((key) => key.includes(`/${id}/`));
        if (row || left.length > 0 || (await truth.sessions.lookUp("shop", id)) !== "erased")
          found.push(`erasure: something is left of ${id}`);
      } else if (alarmed && !(world.told.has(id) && row?.urgent)) found.push(`emergency: staff do not know of ${id}`);
    }
    return found;
  }
  // Whatever is still on its way lands first.
  await sleep(2 * LONGEST_DELAY_MS);
  const isWorking = () => world.objects.keys("pending/").some((key) => /^pending\/(handoff|index|redact)\//.test(key));
  for (const end = Date.now() + CALM_MS; Date.now() < end && isWorking() && (await owed()).length > 0; )
    await sleep(5_000);
  breaches.push(...(await owed()));

  for (const { id, answered } of customers.filter(({ erased }) => !erased)) {
    const turns = (await truth.sessions.load("shop", id)).turns();
    for (const [message, number] of answered) {
      const stored = turns.filter(({ message_id }) => message_id === message).map(({ turn }) => turn);
      if (String(stored) !== String(number))
        breaches.push(`turn: ${id} was answered at ${number}, and has it at [${stored}]`);
    }
  }
  for (const { session_id, detail } of (await audit(truth, SECRET, ["shop"])).faults)
    breaches.push(`turn: ${session_id}: ${detail}`);
  const { lockOuts, breaches: letIn } = await lockOutsAcrossRestore(world, truth, insist, random);
  const { reminders, breaches: misled } = await remindersThroughStorm(world, truth, insist, random);
  breaches.push(...letIn, ...misled);
  for (const server of world.servers) server.die();
  counts.erased_copies = customers.filter(({ id, erased }) => erased && editor.copied.includes(id)).length;
  return { breaches, counts: { ...counts, lockOuts, reminders, ...world.counts } };
}
