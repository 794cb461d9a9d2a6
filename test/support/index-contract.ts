import { expect, it } from "vitest";
import type { IndexedSession, SessionIndex } from "#store";
import { IndexUnavailable } from "#store";

export const indexed = (session_id: string, change: Partial<IndexedSession> = {}): IndexedSession => ({
  tenant: "shop",
  session_id,
  revision: 1,
  turn: 1,
  created_at: "2025-01-01T00:00:00.000Z",
  updated_at: "2025-01-02T00:00:00.000Z",
  language: "es",
  flow_version: "0012",
  status: "active" as IndexedSession["status"],
  current_node: "start",
  handoff_reason: null,
  needs_human: false,
  urgent: false,
  flags: [],
  generated: false,
  reviews: 0,
  review_due: false,
  words: "",
  preview: "",
  missed: [],
  tallies: {},
  ...change,
});

const LATER = new Date("2999-01-01");
const END = LATER.toISOString();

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
    const on = (day: number) => `2025-03-0${day}T00:00:00.000Z`;
    await index.put([3, 1, 4, 2].map((day) => indexed(`s${9 - day}`, { updated_at: on(day) })));
    await index.put([indexed("foreign", { tenant: "other" })]);
    expect(await index.idleSince("shop", on(4), 10)).toEqual(["s8", "s7", "s6"]);
    expect(await index.idleSince("shop", on(4), 2)).toEqual(["s8", "s7"]);
  });

  test("ends on the highest revision, or erased, when writers race in opposite orders", async (index, { open }) => {
    const ids = Array.from({ length: 200 }, (_, at) => `s${at}`);
    const writes = [3, 8, 1, 6, 2, 7, 5, 4].map((revision) =>
      open().put((revision % 2 ? ids : ids.toReversed()).map((id) => indexed(id, { revision }))),
    );
    await Promise.all([...writes, index.erase(ids.slice(100).map((id) => indexed(id)))]);
    const rows = await Promise.all(ids.map((id) => index.get(indexed(id))));
    expect(rows.map((row) => row?.revision)).toEqual(ids.map((_, at) => (at < 100 ? 8 : undefined)));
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
