import { afterAll, beforeAll, expect, it } from "vitest";
import { CONSOLE_ENV } from "./support/console.ts";
import { adminOf } from "./support/editor.ts";
import { type Server, startServer } from "./support/serve.ts";
import { writeProject } from "./support/shop.ts";
import { LEAF_TABLE, tableShop } from "./support/table-shop.ts";
import { workbookOf } from "./support/workbook.ts";

const SLOW = { timeout: 90_000 };
const APHIDS = { colour: "green", spots: false, sticky: true, size: 2, places: ["bud"] };
/** Waits after the table, and then has no way for July. */
const WAITING = tableShop(
  LEAF_TABLE,
  ["to: soap }", "to: pause }"],
  ["  soap:", "  pause: { wait: 2d, edges: [{ when: { month: { not: 7 } }, to: soap }] }\n  soap:"],
);

let server: Server;
const call = (path: string, body?: unknown) => adminOf(server, "shop").call(path, body);

beforeAll(async () => {
  server = await startServer({ root: writeProject({ shop: tableShop() }), env: CONSOLE_ENV });
}, 90_000);
afterAll(() => server.stop());

it("skips ahead through a wait and to the later question, in the month that is chosen", SLOW, async () => {
  const draft = { sources: WAITING, month: 3 };
  let turn = await call("/preview", draft);
  const send = async (input: object) => {
    turn = await call("/preview", { ...draft, snapshot: turn.snapshot, ...input });
    return turn;
  };
  expect((await send({ answers: APHIDS })).state.status).toBe("waiting");
  expect(turn.snapshot.facts.month).toBe(3);
  expect((await send({ skip: true })).state.product_ids).toEqual(["soap"]);
  expect((await send({ action: "remind" })).question.field).toBe("reminder:email");
  await send({ answers: { "reminder:email": "ana@example.com" } });
  expect(turn.offers.map(({ kind }) => kind)).not.toContain("feedback");
  expect((await send({ skip: true })).offers.map(({ kind }) => kind)).toContain("feedback");
  expect((await call("/sessions")).items).toEqual([]);
});

it("plays a counterexample through a table and a wait, in its month", SLOW, async () => {
  const { findings } = await call("/draft/check", { sources: WAITING });
  const { counterexample } = findings.find(({ rule }) => rule === "dead-end");
  const { state, snapshot } = await call("/preview", { sources: WAITING, play: counterexample });
  expect(state.path.slice(0, 2)).toEqual(["which", "pause"]);
  expect(snapshot.facts).toMatchObject({ month: 7, "waited:pause": true });
});

it("decodes a workbook and another encoding, and refuses what is no table", SLOW, async () => {
  const decode = (bytes: Uint8Array) => call("/draft/decode", { file: Buffer.from(bytes).toString("base64") });
  expect((await decode(workbookOf(["Plaga", "Daño"], ["Roya", "sí"]))).text).toBe("Plaga,Daño\nRoya,sí\n");
  expect((await decode(Buffer.from("\uFEFFPlaga\tDaño\r\n", "utf16le"))).text).toBe("Plaga\tDaño\n");
  await expect(decode(Buffer.from("d0cf11e0a1b11ae1", "hex"))).rejects.toThrow("invalid_table");
});

it("takes a table into a draft by a name that a folder can hold, and no other", SLOW, async () => {
  for (const name of ["../troubles.csv", "tables/troubles.csv", "tenant.csv"])
    await expect(call("/draft/check", { sources: { ...tableShop(), [name]: LEAF_TABLE } })).rejects.toThrow(
      "unknown_source",
    );
});
