import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { pino } from "pino";
import { Chat } from "#conversation";
import { noModel } from "#model";
import { IndexUnavailable, PubSub, StoreUnavailable, sqliteIndex } from "#store";
import { runWorker } from "#worker";
import { storesOver } from "../../packages/cli/src/stores.ts";
import { memoryObjects } from "../support/memory-objects.ts";

export const SECRET = "the secret of this simulation";
export const LONGEST_DELAY_MS = 4_000;
const SKEWS_MS = [0, 0, 1_500, -420_000, 420_000];
const never = () => new Promise(() => {});

/** Three servers on one store, index and network. While it is `stormy`, each of those fails as `random` says. */
export function worldOf(random: () => number, settings) {
  const [objects, index] = [memoryObjects(), sqliteIndex(":memory:")];
  const tenant = { name: "shop", settings, model: noModel() };
  const listeners = new Set<{ hear(text: string): void }>();
  let leapt = 0;
  const world = {
    objects,
    index,
    tenant,
    tenants: [tenant],
    mails: [],
    /** Sets every server's clock forward. */
    leap: (ms: number) => (leapt += ms),
    stormy: false,
    /** The sessions that the shop's webhook has been told are urgent. */
    told: new Set<string>(),
    counts: { failed: 0, lost: 0, delayed: 0, crashes: 0 },
    servers: [],
    pick: <T>(items: readonly T[]) => items[Math.floor(random() * items.length)] as T,
    /** Its requests that are on their way still land. */
    crash(at: number) {
      world.counts.crashes++;
      world.servers[at].die();
      world.servers[at] = start();
    },
  };
  const happens = (odds: number, what?: keyof typeof world.counts) => {
    const does = world.stormy && random() < odds;
    if (does && what) world.counts[what]++;
    return does;
  };
  const travel = () => sleep(happens(0.06, "delayed") ? (random() * LONGEST_DELAY_MS) / 2 : 1 + random() * 15);

  /** One request. It may never arrive, lose its reply, or land after its sender has given up. */
  async function across(work: () => unknown, Failure: new (message: string) => Error) {
    if (happens(0.01, "lost")) {
      void travel().then(work);
      throw new Failure("It timed out.");
    }
    await travel();
    if (happens(0.02, "failed")) throw new Failure("It never arrived.");
    let result = await work();
    await travel();
    if (happens(0.02, "lost")) throw new Failure("Its reply was lost.");
    // As an SDK does when a reply is lost, so that a write which landed may be told that it lost its race.
    if (Failure === StoreUnavailable && happens(0.02, "lost")) result = await work();
    return result;
  }

  globalThis.fetch = (_url, { body }) =>
    across(() => {
      const { session_id, urgent } = JSON.parse(body);
      if (urgent) world.told.add(session_id);
      return { ok: true, status: 200, headers: new Headers(), bodyUsed: true };
    }, TypeError);

  function start() {
    const stopping = new AbortController();
    const alive = (work) =>
      stopping.signal.aborted ? never() : work().finally(() => stopping.signal.aborted && never());
    const remote = (target, Failure) =>
      Object.fromEntries(
        Object.keys(target).map((name) => [
          name,
          (...given) => alive(() => across(() => target[name](...given), Failure)),
        ]),
      );
    const own = remote(objects, StoreUnavailable);
    own.list = async function* (prefix) {
      yield* await own.keys(prefix);
    };
    const listener = {};
    const pubsub = new PubSub({
      async send(text) {
        for (const each of listeners) if (!happens(0.1)) void travel().then(() => each.hear(text));
      },
      listen(hear, state) {
        listeners.add(Object.assign(listener, { hear }));
        state(random() < 0.6);
      },
      close: async () => {},
    });
    pubsub.listen();
    // No store tells it the time, so that nothing hides the difference.
    const skew = world.pick(SKEWS_MS);
    const stores = {
      ...storesOver(own, () => new Date(Date.now() + skew + leapt), pubsub),
      index: remote(index, IndexUnavailable),
    };
    const chat = new Chat({ ...stores, secret: SECRET, release: "simulation", canMail: true });
    const more = {
      writer: chat.turns,
      tenants: () => world.tenants,
      chatUrl: "",
      mailer: (mail) =>
        alive(async () => {
          await travel();
          if (happens(0.2, "failed")) return { reached: [], outcome: "It timed out.", cause: "unreachable" };
          world.mails.push(mail);
          return { reached: mail.to, outcome: "250" };
        }),
      secretOf: () => undefined,
      secret: SECRET,
    };
    setMaxListeners(0, stopping.signal);
    void runWorker({ ...stores, ...more, log: pino({ level: "silent" }) }, stopping.signal);
    return {
      ...stores,
      chat,
      die() {
        stopping.abort();
        listeners.delete(listener);
      },
    };
  }

  world.servers.push(start(), start(), start());
  return world;
}
