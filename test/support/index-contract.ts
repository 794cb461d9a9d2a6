import { expect, it } from "vitest";
import type { IndexedSession, ListQuery, SessionIndex } from "#store";
import { BadCursor, IndexUnavailable } from "#store";

export const indexed = (session_id: string, change: Partial<IndexedSession> = {}): IndexedSession => ({
  tenant: "shop",
  session_id,
  revision: 1,
  turn: 1,
  created_at: "2025-01-01T00:00:00.000Z",
  day: change.created_at?.slice(0, 10) ?? "2025-01-01",
  updated_at: "2025-01-02T00:00:00.000Z",
  language: "es",
  flow_version: "0012",
  status: "active" as IndexedSession["status"],
  current_node: "start",
  handoff_reason: null,
  needs_human: false,
  urgent: false,
  flags: [],
  inbox: "none",
  assignee: null,
  awaits_staff: false,
  unread: 0,
  resolution: "abandoned",
  ended_at: "start",
  helped: false,
  active_at: change.updated_at ?? "2025-01-02T00:00:00.000Z",
  generated: false,
  channel: "web",
  reviews: 0,
  review_due: false,
  words: "",
  preview: "",
  missed: [],
  unanswered: [],
  tallies: {},
  ...change,
});

const LATER = new Date("2999-01-01");
const END = LATER.toISOString();

const on = (day: number) => `2025-03-0${day}T00:00:00.000Z`;

/** The ids of every page, which are small so that each test crosses some. */
async function listed(index: SessionIndex, filter: Partial<ListQuery> = {}): Promise<string[]> {
  const { items, next_cursor } = await index.list({ tenant: "shop", limit: 2, ...filter });
  const rest = next_cursor ? await listed(index, { ...filter, cursor: next_cursor }) : [];
  return [...items.map((item) => item.session_id), ...rest];
}

const MARCH = {
  tenant: "shop",
  from: "2025-03-02",
  to: "2025-03-03",
  generated: true,
  daily: ["calls"],
  goingSince: END,
  misses: 2,
};

interface EmptyDatabase {
  /** A new client of it. */
  open(): SessionIndex;
  /** Runs SQL behind the index's back. */
  execute(statement: string): unknown;
}

/** What every index must do. `create` is called once for each test. */
export function indexContract(create: () => EmptyDatabase | Promise<EmptyDatabase>) {
  const test = (name: string, run: (index: SessionIndex, database: EmptyDatabase) => Promise<void>) =>
    it(name, async () => {
      const database = await create();
      const opened: SessionIndex[] = [];
      const open = () => opened[opened.push(database.open()) - 1] as SessionIndex;
      await run(open(), { ...database, open }).finally(() => Promise.all(opened.map((each) => each.close())));
    });

  test("lists the sessions that were recommended exactly this product", async (index) => {
    const shown = (id: string, ...products: string[]) =>
      indexed(id, { tallies: { product: Object.fromEntries(products.map((each) => [each, 1])) } });
    await index.put([shown("a", "gel", "50%_x"), shown("b", "Gel", "gel-2"), shown("c")]);
    expect([
      await listed(index, { product: "gel" }),
      await listed(index, { product: "50%_x" }),
      await listed(index, { product: "%" }),
    ]).toEqual([["a"], ["a"], []]);
  });

  test("gives back what it was given, to its own tenant only", async (index, { open }) => {
    const rows = [indexed("a"), indexed("b", { handoff_reason: `'"\\ ñ 🐜 $1 ?`, needs_human: true, urgent: true })];
    await index.put([]);
    await index.put(rows);
    for (const row of rows) expect(await open().get(row)).toEqual(row);
    expect(await index.get({ tenant: "other", session_id: "a" })).toBeNull();
  });

  test("ignores a lower revision and applies an equal one, within a batch too", async (index) => {
    const at = (revision: number, current_node: string) => indexed("a", { revision, current_node });
    await index.put([at(10, "first"), at(10, "second"), at(9, "late")]);
    await index.put([at(2, "late")]);
    expect(await index.get(indexed("a"))).toEqual(at(10, "second"));
    await index.put([at(10, "third")]);
    expect(await index.get(indexed("a"))).toEqual(at(10, "third"));
  });

  test("keeps a batch whose text has NUL or half a character", async (index) => {
    await index.put([indexed("a\0", { current_node: "x\0y\ud83dz\udc1c🐜\\u0000" }), indexed("b")]);
    expect((await index.get(indexed("a\0")))?.current_node).toBe("x\uFFFDy\uFFFDz\uFFFD🐜\\u0000");
    expect(await index.get(indexed("b"))).toEqual(indexed("b"));
  });

  test("takes more rows at once than a statement has parameters", async (index) => {
    await index.put(Array.from({ length: 6_000 }, (_, at) => indexed(`s${at}`)));
    expect(await index.idleSince("shop", END, 10_000)).toHaveLength(6_000);
  });

  test("keeps an erased session erased, whether or not it knew it, and through a reset", async (index) => {
    await index.put([indexed("known"), indexed("kept")]);
    await index.erase([indexed("known"), indexed("unknown"), indexed("known")]);
    const late = [indexed("known", { revision: 9 }), indexed("unknown")];
    await index.put(late);
    expect(await index.idleSince("shop", END, 10)).toEqual(["kept"]);
    await index.reset();
    await index.put(late);
    for (const row of late) expect(await index.get(row)).toBeNull();
  });

  test("lists idle sessions oldest first", async (index) => {
    await index.put([3, 1, 4, 2].map((day) => indexed(`s${9 - day}`, { updated_at: on(day) })));
    await index.put([indexed("foreign", { tenant: "other" })]);
    expect(await index.idleSince("shop", on(4), 10)).toEqual(["s8", "s7", "s6"]);
    expect(await index.idleSince("shop", on(4), 2)).toEqual(["s8", "s7"]);
  });

  test("refuses a write that knows of fewer reviews, and says so", async (index) => {
    expect(await index.put([indexed("a", { reviews: 1, flags: ["other"] })])).toEqual([]);
    expect(await index.put([indexed("a", { revision: 2 }), indexed("b")])).toEqual([
      { tenant: "shop", session_id: "a" },
    ]);
    expect(await index.get(indexed("a"))).toMatchObject({ revision: 1, flags: ["other"] });
  });

  test("gives the idle sessions that are due for review, oldest first", async (index) => {
    await index.put(
      [3, 1, 4, 2].map((day) => indexed(`s${day}`, { updated_at: on(day), review_due: true, urgent: day === 3 })),
    );
    await index.put([indexed("reviewed"), indexed("foreign", { tenant: "other", review_due: true })]);
    expect(await index.dueForReview("shop", on(4), 10)).toEqual(["s1", "s2", "s3"]);
    await index.put([indexed("s1", { reviews: 1 })]);
    expect(await index.dueForReview("shop", on(4), 1)).toEqual(["s2"]);
  });

  test("lists urgent sessions, then those that need a person, then the latest, under any filter", async (index) => {
    const waiting = { needs_human: true, status: "handed_off" } as const;
    await index.put([
      indexed("old", { updated_at: on(1), current_node: "end", status: "completed" }),
      ...["twin1", "twin2", "twin3"].map((id) => indexed(id, { updated_at: on(5) })),
      indexed("waits", { ...waiting, updated_at: on(3), current_node: "end" }),
      indexed("urgent", { ...waiting, updated_at: on(2), urgent: true }),
      indexed("erased"),
      indexed("foreign", { tenant: "other" }),
    ]);
    await index.erase([indexed("erased")]);
    expect(await listed(index)).toEqual(["urgent", "waits", "twin3", "twin2", "twin1", "old"]);
    expect(await listed(index, { needs_human: true })).toEqual(["urgent", "waits"]);
    expect(await listed(index, { needs_human: false, node: "end" })).toEqual(["old"]);
    expect(await listed(index, { status: "active" })).toEqual(["twin3", "twin2", "twin1"]);
    expect(await listed(index, { status: "handed_off", node: "end" })).toEqual(["waits"]);
    for (const cursor of ["x", Buffer.from('[9,"",""]').toString("base64url")])
      await expect(listed(index, { cursor })).rejects.toThrow(BadCursor);
  });

  test("finds words by their start, whatever the case and accents, and signs as plain text", async (index) => {
    const said = {
      a: "¡HORMIGAS en el jardín!\nSon pequeñas",
      b: "hormigón al 100% de O’Brien",
      c: 'jardin\u0301 con 1000 hormigas_rojas "grandes" \\ ana@example.com',
      d: "厨房里有蚂蚁 Straße \0",
      "3f2b77aa-01": "",
    };
    await index.put(Object.entries(said).map(([id, words]) => indexed(id, { words, urgent: id === "a" })));
    await index.put([indexed("foreign", { tenant: "other", words: "hormigas" })]);
    const found = {
      hormig: ["a", "c", "b"],
      " Jardín  hormigas ": ["a", "c"],
      PEQUENAS: ["a"],
      migas: [],
      "hormigas cocina": [],
      "100%": ["b"],
      "%": ["b"],
      _: ["c"],
      "!": ["a"],
      "\\": ["c"],
      "o'brien": ["b"],
      '"grandes"': ["c"],
      "' or 1=1 --": [],
      "ANA@example.com": ["c"],
      蚂蚁: ["d"],
      strasse: ["d"],
      "\0": ["d"],
      "3F2B77AA-01": ["3f2b77aa-01"],
      "3f2b77": ["3f2b77aa-01"],
      foreign: [],
    };
    for (const [q, ids] of Object.entries(found)) expect(await listed(index, { q }), q).toEqual(ids);
    expect(await listed(index, { q: "hormig", node: "elsewhere" })).toEqual([]);
    expect(await listed(index, { q: "3f2b77", status: "completed" })).toEqual([]);
  });

  test("searches a session's words as they are now, once, and not after its erasure", async (index) => {
    await index.put([indexed("a", { words: "soy Ana Ruiz" }), indexed("b", { words: "soy Ben" })]);
    await index.put([indexed("a", { words: "soy •••", revision: 2, updated_at: on(1) })]);
    expect([await listed(index, { q: "soy" }), await listed(index, { q: "ruiz" })]).toEqual([["a", "b"], []]);
    await index.erase([indexed("a")]);
    expect(await listed(index, { q: "soy" })).toEqual(["b"]);
  });

  test("totals the sessions that began in a period, each as it last stood", async (index) => {
    const began = (id: string, day: number, calls: number, change: Partial<IndexedSession> = {}) =>
      indexed(id, { created_at: on(day), tallies: { calls: { m: calls }, reached: { start: 1 } }, ...change });
    const first = began("a", 2, 1, { tallies: { calls: { m: 1 }, stopped: { start: 1 } } });
    await index.put([first, began("early", 1, 100), began("late", 4, 100), began("erased", 2, 100)]);
    await index.put([began("a", 2, 2, { revision: 2 }), began("foreign", 2, 100, { tenant: "other" })]);
    await index.put([first, began("b", 3, 3e9, { generated: true }), began("a", 2, 2, { revision: 2 })]);
    await index.erase([indexed("erased")]);
    expect(await index.figures(MARCH)).toMatchObject({
      totals: [
        { metric: "calls", name: "m", value: 3e9 + 2 },
        { metric: "reached", name: "start", value: 2 },
      ],
      days: [
        { day: "2025-03-02", metric: "calls", value: 2 },
        { day: "2025-03-03", metric: "calls", value: 3e9 },
      ],
    });
    expect((await index.figures({ ...MARCH, generated: false })).totals).toMatchObject([{ value: 2 }, { value: 1 }]);
    await index.reset();
    expect((await index.figures(MARCH)).totals).toEqual([]);
  });

  test("leaves generated sessions out of every channel's figures, whichever channel is asked for", async (index) => {
    const tallies = { status: { completed: 1 }, fate: { resolved: 1 } };
    await index.put([
      indexed("real", { created_at: on(2), channel: "whatsapp", tallies }),
      indexed("demo", { created_at: on(2), generated: true, tallies: { ...tallies, generated: { "": 1 } } }),
    ]);
    const channelsOf = async (generated: boolean) =>
      (await index.figures({ ...MARCH, channel: "whatsapp", generated })).channels.map(({ channel }) => channel);
    expect([await channelsOf(false), await channelsOf(true)]).toEqual([["whatsapp"], ["web", "whatsapp"]]);
  });

  test("gives a period's latest misses, and the sessions that are still going", async (index) => {
    const miss = (day: number) => ({ turn: day, at: on(day), node: "start", text: `what\0 ${day}` });
    const tallies = { fate: { abandoned: 1 } };
    await index.put([
      indexed("a", { created_at: on(2), updated_at: on(6), missed: [miss(2), miss(5)], tallies }),
      indexed("b", { created_at: "2025-03-03T23:59:59.999Z", updated_at: on(4), missed: [miss(4)], tallies }),
      indexed("noted by staff", { created_at: on(2), updated_at: on(6), active_at: on(2), tallies }),
      indexed("done", { created_at: on(2), updated_at: on(6), resolution: "unrated" }),
      indexed("late", { created_at: on(4), updated_at: on(6), missed: [miss(6)], tallies }),
    ]);
    expect(await index.figures({ ...MARCH, goingSince: on(5) })).toMatchObject({
      totals: [
        { metric: "fate", name: "abandoned", value: 2 },
        { metric: "fate", name: "going", value: 1 },
      ],
      misses: [
        { ...miss(5), session_id: "a" },
        { ...miss(4), session_id: "b" },
      ],
    });
  });

  test("gives the unanswered questions of customers' newest sessions, latest first", async (index) => {
    const asked = (day: number) => ({ turn: day, at: on(day), text: `what\0 ${day}`, faq_id: null });
    await index.put([
      indexed("old", { created_at: on(1), unanswered: [asked(1)] }),
      indexed("a", { created_at: on(2), unanswered: [asked(2), asked(5)] }),
      indexed("b", { created_at: on(3), unanswered: [asked(4)] }),
      indexed("none", { created_at: on(4) }),
      indexed("demo", { created_at: on(4), generated: true, unanswered: [asked(6)] }),
      indexed("erased", { created_at: on(4), unanswered: [asked(6)] }),
      indexed("theirs", { tenant: "other", created_at: on(4), unanswered: [asked(6)] }),
    ]);
    await index.erase([indexed("erased")]);
    expect(await index.unanswered("shop", 2)).toMatchObject([
      { ...asked(5), session_id: "a", language: "es", flow_version: "0012" },
      { ...asked(4), session_id: "b" },
      { ...asked(2), session_id: "a" },
    ]);
  });

  test("pages through the leads of a period, latest first", async (index) => {
    await index.put([
      ...["a", "b"].map((id) => indexed(id, { lead_at: on(2) })),
      indexed("c", { lead_at: on(3) }),
      indexed("early", { lead_at: on(1) }),
      indexed("late", { lead_at: on(4) }),
      indexed("none"),
      indexed("erased", { lead_at: on(3) }),
      indexed("theirs", { tenant: "other", lead_at: on(3) }),
    ]);
    await index.erase([indexed("erased")]);
    const query = { tenant: "shop", since: on(2), until: on(4), limit: 2 };
    const first = await index.leads(query);
    expect(first.ids).toEqual(["c", "b"]);
    expect(await index.leads({ ...query, cursor: first.next_cursor })).toEqual({ ids: ["a"], next_cursor: null });
  });

  test("ends on the highest revision, or erased, when writers race in opposite orders", async (index, { open }) => {
    const ids = Array.from({ length: 200 }, (_, at) => `s${at}`);
    const writes = [3, 8, 1, 6, 2, 7, 5, 4].map((revision) =>
      open().put(
        (revision % 2 ? ids : ids.toReversed()).map((id) =>
          indexed(id, { revision, created_at: on(2), tallies: { calls: { m: revision } } }),
        ),
      ),
    );
    await Promise.all([...writes, index.erase(ids.slice(100).map((id) => indexed(id)))]);
    const rows = await Promise.all(ids.map((id) => index.get(indexed(id))));
    expect(rows.map((row) => row?.revision)).toEqual(ids.map((_, at) => (at < 100 ? 8 : undefined)));
    expect((await index.figures(MARCH)).totals).toMatchObject([{ value: 800 }]);
  });

  test("gives one generation to all who start at once", async (_, { open }) => {
    const states = await Promise.all(Array.from({ length: 8 }, () => open().state()));
    expect(new Set(states.map(({ generation }) => generation)).size).toBe(1);
  });

  test("is built only in the generation that was marked, and keeps its counters through a reset", async (index) => {
    const { generation, built } = await index.state();
    expect(built).toBe(false);
    await index.markBuilt(generation);
    expect(await index.state()).toEqual({ generation, built: true });
    await index.put([indexed("a")]);
    await index.count("k", LATER);
    await index.reset();
    await index.markBuilt(generation);
    expect(await index.state()).toEqual({ generation: expect.not.stringContaining(generation), built: false });
    expect(await index.get(indexed("a"))).toBeNull();
    expect(await index.count("k", LATER)).toBe(2);
  });

  for (const damage of [
    "drop table senda_sessions",
    "drop table senda_state",
    "drop table senda_counters",
    "delete from senda_state",
    "update senda_state set format = format + 1",
  ])
    test(`starts again, empty and unbuilt, after "${damage}"`, async (index, { execute }) => {
      const { generation } = await index.state();
      await index.put([indexed("a")]);
      await index.markBuilt(generation);
      await execute(damage);
      expect(await index.state()).toEqual({ generation: expect.not.stringContaining(generation), built: false });
      expect(await index.get(indexed("a"))).toBeNull();
    });

  test("makes a lost table for the write that misses it, and leaves foreign tables alone", async (index, {
    execute,
  }) => {
    await execute("create table sessions (id integer)");
    await index.put([indexed("a")]);
    await index.markBuilt((await index.state()).generation);
    await execute("drop table senda_sessions");
    await index.put([indexed("b")]);
    expect(await index.idleSince("shop", END, 10)).toEqual(["b"]);
    expect((await index.state()).built).toBe(false);
    await execute("select id from sessions");
  });

  test("counts each of many racing calls once, until the counter expires", async (index, { open }) => {
    const [other, expires] = [open(), new Date("2025-01-01")];
    const key = `\0${"long ".repeat(5_000)}`;
    const values = await Promise.all(
      Array.from({ length: 40 }, (_, at) => (at % 2 ? index : other).count(key, expires)),
    );
    expect(values.sort((a, b) => a - b)).toEqual(values.map((_, at) => at + 1));
    await index.count("later", LATER);
    await index.dropExpiredCounters(new Date("2025-01-02"));
    expect([await index.count(key, LATER), await index.count("later", LATER)]).toEqual([1, 2]);
  });

  test("finishes its writes when it is closed, and takes no more", async (index, { open }) => {
    await Promise.all([index.put([indexed("a")]), index.close()]);
    await expect(index.state()).rejects.toThrow(IndexUnavailable);
    expect(await open().get(indexed("a"))).toEqual(indexed("a"));
  });
}
