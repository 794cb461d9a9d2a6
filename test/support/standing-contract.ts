import fc from "fast-check";
import { expect, it } from "vitest";
import { Accounts, withRoles } from "#admin";
import { Analytics, ResolutionKind, SessionList } from "#protocol";
import { audit } from "#release";
import type { SessionIndex } from "#store";
import { buildIndex, indexPending } from "#worker";
import { type Admin, gives, startAdmin } from "./admin.ts";
import { DESK } from "./shop.ts";

const MINUTE = 60_000;
const CRY = "my dog ate the bait";

const CUSTOMER = {
  outdoor: { answers: { location: "outdoor" } },
  indoor: { answers: { location: "indoor" } },
  phone: { answers: { phone: "555 010 1000" } },
  cry: { text: CRY },
  doubt: { text: "he may have eaten some" },
  unread: { text: "the model fails" },
  ...Object.fromEntries(
    ["handoff", "back", "restart", "retry", "helped", "not_helped"].map((action) => [action, { action }]),
  ),
};
const STAFF = {
  reply: ["replies", { text: "Hello" }],
  note: ["notes", { text: "Phoned" }],
  assign: ["assign", { assignee: "bea" }],
  unassign: ["assign", { assignee: null }],
  seen: ["seen", { turn: 99 }],
  ...Object.fromEntries(["takeover", "handback", "resolve"].map((route) => [route, [route, {}]])),
};
const MOVES = [...Object.keys(CUSTOMER), ...Object.keys(STAFF), "indoor", "helped", "resolve"];

const sum = (counts: object) => Object.values(counts).reduce((all, count) => all + count, 0);

async function deskOf(admin: Admin) {
  const [ana, bea] = [await admin.staff("ana", ["ops"]), await admin.staff("bea", ["ops"])];
  admin.readings.set(CRY, gives("poisoning", true, CRY));
  admin.readings.set(CUSTOMER.doubt.text, gives("poisoning", true, "eaten some", false));
  const read = async (path: string) => {
    await indexPending(admin.ports);
    return (await admin.token("GET", path)).body;
  };
  const tenant = admin.ports.tenant("shop");
  let sent = 0;
  async function talk(moves: readonly string[], channel?: "whatsapp") {
    const { session_id: id, token } = await admin.chat.start(tenant, {}, { channel });
    const at = `shop/sessions/${id}`;
    const go = async (...more: readonly string[]) => {
      for (const move of more) {
        if (move in STAFF) await ana("POST", `${at}/${STAFF[move][0]}`, STAFF[move][1]);
        else {
          const claim = { tenant, id, token: channel ? { channel } : token };
          // A move that makes no sense where the customer stands is refused, and they go on.
          await admin.chat.send(claim, { message_id: `m${++sent}`, ...CUSTOMER[move] }).catch((error) => {
            if (!(error.status < 500)) throw error;
          });
        }
      }
    };
    await go(...moves);
    return { id, at, go };
  }
  return {
    ...{ admin, ana, bea, read, talk },
    accounts: new Accounts(admin.ports),
    figures: async (query = "") => Analytics.parse(await read(`shop/analytics?${query}`)),
    list: async (query = "") => SessionList.parse(await read(`shop/sessions?limit=200&${query}`)).items,
  };
}

/** That badges, lists, figures and exports say the same of each conversation, on an empty index that `open` gives. */
export function standingContract(open: () => SessionIndex | Promise<SessionIndex>) {
  const test = (name: string, run: (desk: Awaited<ReturnType<typeof deskOf>>) => Promise<void>) =>
    it(name, async () => {
      const index = await open();
      const admin = await startAdmin({ shop: DESK }, { index });
      await run(await deskOf(admin)).finally(() => Promise.all([admin.stop(), index.close()]));
    });

  test("keeps an assigned call on its assignee's badge, and unread for them, until they answer", async (desk) => {
    const { ana, bea, talk, list } = desk;
    const badges = async () => [(await list("waits_for=ana")).length, (await list("waits_for=bea")).length];
    const { at, go } = await talk(["cry"]);
    expect(await badges()).toEqual([1, 1]);
    await go("phone", "seen", "assign");
    expect([await badges(), await list()]).toMatchObject([[0, 1], [{ urgent: true, unread: 1 }]]);
    await ana("POST", `${at}/seen`, { turn: 99 });
    expect(await list()).toMatchObject([{ unread: 1 }]);
    await bea("POST", `${at}/seen`, { turn: 99 });
    expect([await badges(), await list()]).toMatchObject([[0, 1], [{ unread: 0 }]]);
    await bea("POST", `${at}/replies`, { text: "Call the vet." });
    expect(await badges()).toEqual([0, 0]);
    await go("unread", "seen");
    expect([await badges(), await list()]).toMatchObject([[0, 1], [{ unread: 1 }]]);
  });

  test("keeps an emergency on a badge until it is answered, whoever or whatever held the conversation", async (desk) => {
    const { admin, talk, list } = desk;
    const isOn = async (name: string, id: string) =>
      (await list(`waits_for=${name}`)).some(({ session_id }) => session_id === id);
    for (const by of ["WhatsApp Business", "token"]) {
      const { id, go } = await talk(["outdoor"], "whatsapp");
      const reply = (message_id: string) =>
        admin.chat.turns.act(admin.ports.tenant("shop"), id, {
          message_id,
          staff: { action: "reply", by, text: "Hi" },
        });
      await reply("first");
      await go("cry");
      expect([await isOn("ana", id), await isOn("bea", id)], by).toEqual([true, true]);
      await reply("second");
      expect(await isOn("ana", id), by).toBe(false);
    }
    for (const moves of [
      ["doubt", "takeover", "seen"],
      ["reply", "doubt", "seen"],
      ["reply", "cry", "seen"],
      ["cry", "reply", "cry", "seen"],
      ["cry", "takeover", "handback"],
      ["cry", "resolve", "reply", "cry", "seen"],
    ])
      expect.soft(await isOn("ana", (await talk(moves)).id), moves.join()).toBe(true);
  });

  test("has a conversation wait again, however its assignee went", async ({
    bea,
    talk,
    list,
    figures,
    read,
    accounts,
  }) => {
    const { at, go } = await talk(["handoff"]);
    await bea("POST", `${at}/replies`, { text: "I will look." });
    const held = await accounts.get("bea");
    const ways = [
      () => accounts.change("bea", (account) => withRoles(account, "shop", ["editor"])),
      () => accounts.change("bea", (account) => withRoles(withRoles(account, "shop", []), "other", ["ops"])),
      async () => accounts.restore(new Map([["ana", await accounts.get("ana")]])),
      () => accounts.remove("bea"),
    ];
    for (const leave of ways) {
      await accounts.change("bea", () => held);
      expect(await list("assignee=bea")).toMatchObject([{ inbox: "assigned", helped: true }]);
      await leave();
      const waits = { inbox: "waiting", assignee: null, helped: false };
      const told = [await list("waits_for=ana"), await read(at), await read(`${at}/export`)];
      expect(told).toMatchObject([[waits], waits, waits]);
      expect([await list("assignee=bea"), await list("inbox=assigned")]).toEqual([[], []]);
      expect((await figures()).inbox).toEqual({ waiting: 1, assigned: 0, all_waiting: 1 });
    }
    await go("takeover");
    expect(await list("assignee=ana")).toHaveLength(1);
  });

  test("counts help by phone as help, a second call as waiting, and only the silent as gone", async (desk) => {
    const { admin, talk, list, figures } = desk;
    const phoned = await talk(["handoff", "resolve"]);
    await talk(["outdoor", "takeover", "resolve"]);
    await talk(["indoor", "restart", "note"]);
    const silent = await talk([]);
    admin.clock.time += 31 * MINUTE;
    await silent.go("note");
    const before = await figures();
    expect(before.resolution).toMatchObject({ total: 4, handed_off: 2, unrated: 1, abandoned: 1, going: 0 });
    expect([sum(before.helped), before.inbox.waiting]).toEqual([2, 0]);
    expect(before.drop_off.filter(({ dropped }) => dropped > 0)).toMatchObject([{ node: "location", dropped: 1 }]);
    expect(await list("resolution=abandoned&ended_at=location")).toMatchObject([{ session_id: silent.id }]);

    await phoned.go("handoff");
    const after = await figures();
    expect([sum(after.helped), after.inbox.waiting, after.resolution.handed_off]).toEqual([1, 1, 2]);
    admin.clock.time += 48 * 60 * MINUTE;
    expect((await figures("days=1")).inbox).toEqual({ waiting: 0, assigned: 0, all_waiting: 1 });
  });

  test("gives every figure as the length of its list, for random conversations", async (desk) => {
    const { admin, talk, list, figures, read, accounts } = desk;
    const story = fc.record({
      moves: fc.array(fc.constantFrom(...MOVES), { maxLength: 7 }),
      channel: fc.constantFrom(undefined, undefined, "whatsapp" as const),
      minutesAfter: fc.constantFrom(0, 0, 1, 20, 200),
      isErased: fc.integer({ min: 0, max: 11 }).map((drawn) => drawn === 5),
    });
    const stories = fc.sample(story, { seed: Number(process.env.SEED ?? 31), numRuns: 60 });
    for (const { moves, channel, minutesAfter, isErased } of stories) {
      const { at } = await talk(moves, channel);
      if (isErased) await read(at).then(() => admin.token("DELETE", at, {}));
      admin.clock.time += minutesAfter * MINUTE;
    }
    await talk(["outdoor"]);

    async function agree(query: string) {
      const data = await figures(query);
      const counted = `from=${data.from}&to=${data.to}&${query.replace(/days=\d+/, "")}`;
      const linked: [string, number][] = [
        ["", data.sessions],
        ["helped=true", sum(data.helped)],
        ["inbox=waiting", data.inbox.waiting],
        ["inbox=assigned", data.inbox.assigned],
        ...ResolutionKind.options.map((kind) => [`resolution=${kind}`, data.resolution[kind]]),
        ...data.ended.map((it) => [`resolution=${it.resolution}&ended_at=${it.node}`, it.sessions]),
        ...data.drop_off.map((it) => [`resolution=abandoned&ended_at=${it.node}`, it.dropped]),
        ...data.products.map((it) => [`product=${it.id}`, it.sessions]),
      ];
      for (const [filter, count] of linked) expect(await list(`${filter}&${counted}`), filter).toHaveLength(count);
      for (const kind of ResolutionKind.options) {
        const channels = data.channels.filter(({ channel }) => !query.includes("channel") || query.includes(channel));
        const parts = [data.days.map((day) => day.resolution[kind]), channels.map((channel) => channel[kind])];
        expect(parts.map(sum), kind).toEqual([data.resolution[kind], data.resolution[kind]]);
      }
      expect([data.resolution.total, data.going]).toEqual([data.sessions, data.resolution.going]);
      expect(await list("inbox=waiting")).toHaveLength(data.inbox.all_waiting);
      return data;
    }

    const whole = await agree("");
    const met = whole.resolution;
    for (const count of [
      met.handed_off,
      met.abandoned,
      met.going,
      met.unrated,
      sum(whole.helped),
      whole.inbox.assigned,
    ])
      expect(count).toBeGreaterThan(0);
    await agree("days=1&channel=whatsapp");
    await admin.ports.index.reset();
    await buildIndex(admin.ports);
    expect(await figures()).toEqual(whole);

    await accounts.remove("ana");
    admin.clock.time += 31 * MINUTE;
    const later = await agree("");
    expect([later.going, later.inbox.waiting > whole.inbox.waiting]).toEqual([0, true]);
    const { sessions: exported } = await read("shop/export");
    const onBadge = (await list("waits_for=bea")).map(({ session_id }) => session_id);
    for (const { preview: _, ...item } of await list()) {
      expect(exported.find(({ session_id }) => session_id === item.session_id)).toMatchObject(item);
      expect(onBadge.includes(item.session_id)).toBe(item.awaits_staff);
      if (item.helped || item.urgent) expect(item.resolution).toBe("handed_off");
      if (item.inbox === "waiting") expect(item.helped).toBe(false);
    }
    expect((await audit(admin.ports, admin.ports.secret, ["shop"])).faults).toEqual([]);
  });
}
