import { describe, expect, it } from "vitest";
import { indexPending } from "#worker";
import { codesOf } from "./support/customer.ts";
import { eventStream } from "./support/event-stream.ts";
import { eventually } from "./support/eventually.ts";
import {
  botTexts,
  cardsIn,
  edited,
  GARDEN,
  meaning,
  openShop,
  TO_BAIT,
  TO_STATION,
  TO_TRAPS,
} from "./support/garden.ts";
import { SHOP, versionOf } from "./support/shop.ts";

const { flow, knowledge } = versionOf(GARDEN);
const column = (id: string, name: string) => knowledge.products.get(id).columns.get(name).en;
const STATION_TEXT = flow.nodes.get("leafcutter_closed").text.en;
const baitWith = (more: string) => edited(GARDEN, "products.yaml", "- id: dry_bait\n", `- id: dry_bait\n  ${more}\n`);

const POOL = {
  "flows.yaml": `format: 1
name: Pool
languages: [en]
start: swimmers
fields:
  swimmers: { type: enum, label: Swimmers, values: { adults: Adults, babies: Babies } }
safety:
  - { products: [shock], only_if: { swimmers: adults } }
nodes:
  swimmers:
    ask: swimmers
    text: Who swims?
    edges:
      - { when: { swimmers: adults }, to: dose, example_message: grown-ups }
      - { otherwise: true, to: warning, example_message: a baby }
  dose: { recommend: [shock], text: add-four-pounds, next: warning }
  warning: { say: do-not-swim }
`,
  "products.yaml": "- { id: shock, name: Shock }",
};

describe("a recommendation's text", () => {
  it.each([{ withdrawn: true }, { in_stock: false }])("is not said when one of its products is %j", async (change) => {
    const shop = await openShop();
    const before = await shop.visitor(TO_STATION);
    await shop.stock({ id: "leafcutter_station", ...change });
    const after = await shop.visitor(TO_STATION);
    for (const customer of [before, after]) {
      expect(botTexts(await customer.reopen())).not.toContain(STATION_TEXT);
      expect(await customer.standing()).toEqual(["trunk_barrier"]);
    }
    expect(JSON.stringify(await before.reopen())).not.toContain(column("leafcutter_station", "usage"));
    expect((await before.detail()).transcript).toContainEqual(
      expect.objectContaining({ text: STATION_TEXT, withdrawn: true }),
    );
  });

  it("is not said again to a repeated request", async () => {
    const shop = await openShop();
    const customer = await shop.visitor(TO_STATION);
    await shop.stock({ id: "leafcutter_station", withdrawn: true });
    const repeat = await customer.send({ message_id: "m1", answers: TO_STATION });
    expect([repeat.turn, botTexts(repeat).includes(STATION_TEXT), cardsIn(repeat)[0].withdrawn]).toEqual([
      1,
      false,
      true,
    ]);
  });
});

describe("what changes while a model reads", () => {
  it.each([
    ["a recall, under a message", (shop) => shop.stock({ id: "sugar_gel", withdrawn: true }), { text: "late" }],
    [
      "a recall, under a box",
      (shop) => shop.stock({ id: "sugar_gel", withdrawn: true }),
      { answers: { notes: "late" } },
    ],
    [
      "a publication",
      (shop) => shop.putLive(edited(SHOP, "products.yaml", "id: sugar_gel,", "id: sugar_gel, active: false,")),
      { text: "late" },
    ],
  ])("counts in that very turn, with a stream open: %s", async (_, change, message) => {
    const shop = await openShop(SHOP);
    const { body } = await shop.admin.anyone("POST", "/v1/tenants/shop/sessions", { answers: { location: "indoor" } });
    const own = {
      path: `/v1/tenants/shop/sessions/${body.session_id}`,
      headers: { authorization: `Bearer ${body.token}` },
    };
    const stream = await eventStream(shop.admin.url, own);
    shop.admin.readings.set("late", meaning("late", { rooms: ["hall"] }));
    const slow = shop.slowModel();
    const late = shop.admin.anyone("POST", `${own.path}/messages`, { message_id: "late", ...message }, own.headers);
    const finish = await slow;
    await change(shop);
    await eventually(() => stream.events().flatMap(codesOf)).toContain("withdrawn");
    finish();
    const turn = (await late).body;
    stream.close();
    expect([cardsIn(turn), turn.state.product_ids]).toEqual([[], []]);
  });
});

describe("a card is struck on reopening", () => {
  it.each([
    ["makes it unsafe", edited(GARDEN, "flows.yaml", "products: [nest_powder]", "products: [nest_powder, dry_bait]")],
    [
      "leaves it unclassified",
      edited(
        edited(GARDEN, "products.yaml", "tags: open, loose", "tags: new"),
        "flows.yaml",
        "[dry_bait, nest_powder, l",
        "[nest_powder, l",
      ),
    ],
    [
      "removes it",
      Object.fromEntries(Object.entries(GARDEN).map(([name, text]) => [name, text.replaceAll("dry_bait", "pellets")])),
    ],
    [
      "adds a guard that holds",
      edited(
        GARDEN,
        "flows.yaml",
        "guards:\n",
        "guards:\n  - { when: { can_find_nest: false }, to: refer_unidentified }\n",
      ),
    ],
  ])("after a publication that %s, in this problem, an earlier one or under staff", async (_, next) => {
    const shop = await openShop();
    const customers = [await shop.visitor(TO_BAIT), await shop.visitor(TO_BAIT), await shop.visitor(TO_BAIT)];
    await customers[1].act("restart");
    await customers[2].staff("takeover");
    await shop.putLive(next);
    for (const customer of customers) {
      expect([await customer.standing(), codesOf(await customer.reopen()).includes("withdrawn")]).toEqual([[], true]);
    }
  });

  it("after an earlier problem's product sells out, and stands again once it is back", async () => {
    const shop = await openShop();
    const customer = await shop.visitor(TO_BAIT);
    await customer.act("restart");
    await shop.stock({ id: "dry_bait", in_stock: false });
    expect(await customer.standing()).toEqual([]);
    await shop.stock({ id: "dry_bait", in_stock: true });
    expect([codesOf(await customer.press({ pest: "ants" })), await customer.standing()]).toEqual([
      ["restored"],
      ["dry_bait"],
    ]);
  });
});

it("takes a recalled card back in a turn of staff's too", async () => {
  const shop = await openShop();
  const customer = await shop.visitor(TO_BAIT);
  await shop.stock({ id: "dry_bait", withdrawn: true });
  const turn = await customer.staff("replies", { text: "Hello" });
  expect([codesOf(turn), turn.state.product_ids]).toEqual([["withdrawn"], []]);
});

it("tells an open chat of corrected instructions, once, and shows them on its card", async () => {
  const shop = await openShop();
  const customer = await shop.visitor(TO_BAIT);
  await customer.ask("how_to_apply");
  await shop.putLive(edited(GARDEN, "products.yaml", /en: On dry ground.*/, "en: newer-usage"));
  await customer.reopen();
  const seen = await customer.reopen();
  expect(codesOf(seen)).toEqual(["feedback_later", "instructions_changed"]);
  expect(cardsIn(seen)).toMatchObject([{ usage: "newer-usage" }]);
  expect(JSON.stringify(seen)).not.toContain(column("dry_bait", "usage"));
});

it("says no more of a recommendation's own text once its product's usage is corrected", async () => {
  const dosed = (usage: string) => ({ ...POOL, "products.yaml": `- { id: shock, name: Shock, usage: ${usage} }` });
  const shop = await openShop(dosed("four-pounds"));
  const [shown, asking] = [await shop.visitor({ swimmers: "adults" }), await shop.visitor()];
  await shop.putLive(dosed("one-pound"));
  for (const turn of [await shown.reopen(), await asking.press({ swimmers: "adults" })])
    expect([JSON.stringify(turn).includes("four-pounds"), cardsIn(turn)[0].usage]).toEqual([false, "one-pound"]);
});

describe("an earlier problem's card", () => {
  it("stays struck by a danger, though the next problem turns out to be somewhere else", async () => {
    const customer = await (await openShop()).visitor(TO_BAIT);
    await customer.act("restart");
    await customer.tell("we got a puppy", { pets_or_children: true });
    await customer.press({ pest: "ants", location: "indoor" });
    expect(await customer.standing()).toEqual([]);
  });

  it.each([
    ["to staff", true],
    ["to staff, in doubt", false],
  ])("falls with a danger that is told %s", async (_, certain) => {
    const customer = await (await openShop()).visitor(TO_BAIT);
    await customer.act("restart");
    await customer.staff("takeover");
    expect(codesOf(await customer.tell("we got a puppy", { pets_or_children: true }, certain))).toEqual(["withdrawn"]);
    expect(await customer.standing()).toEqual([]);
  });

  it.each([
    ["rats, then ants", TO_TRAPS, TO_BAIT, ["rat_trap", "rat_mesh", "dry_bait"]],
    ["ants, then rats", TO_BAIT, TO_TRAPS, ["dry_bait", "rat_trap", "rat_mesh"]],
    [
      "one habit, then another",
      TO_BAIT,
      { pest: "ants", location: "outdoor", behaviour: "seeks_sweets" },
      ["dry_bait"],
    ],
    ["rats, then ants and a pet", TO_TRAPS, TO_STATION, ["rat_mesh", "leafcutter_station", "trunk_barrier"]],
  ])("is judged by its own diagnosis: %s", async (_, first, second, standing) => {
    const customer = await (await openShop()).visitor(first);
    await customer.act("restart");
    for (const [field, value] of Object.entries(second)) await customer.press({ [field]: value });
    expect(await customer.standing()).toEqual(standing);
  });

  it("falls with a choice that is about danger and not about the diagnosis, and stays struck", async () => {
    const customer = await (await openShop(POOL)).visitor({ swimmers: "adults" });
    await customer.act("restart");
    await customer.press({ swimmers: "babies" });
    await customer.act("restart");
    expect(await customer.standing()).toEqual([]);
  });
});

it("keeps a card withdrawn for a doubt about its safety, which Back does not settle", async () => {
  const customer = await (await openShop()).visitor(TO_BAIT);
  await customer.press({ stings: false });
  await customer.tell("a dog visits", { pets_or_children: true }, false);
  expect([(await customer.act("back")).question.field, await customer.standing()]).toEqual(["pets_or_children", []]);
  expect((await customer.press({ pets_or_children: false })).state.product_ids).toEqual(["dry_bait"]);
});

describe("an FAQ", () => {
  it.each([
    ["while pets are in doubt", { pets_or_children: true }, false],
    ["under a guard", { treatment_failed: true }, true],
    ["under the guard for termites", { termite_signs: true }, true],
  ])("gives no directions %s", async (_, facts, certain) => {
    const customer = await (await openShop()).visitor(TO_BAIT);
    await customer.tell("by the way", facts, certain);
    const turn = await customer.ask("how_to_apply", "dry_bait");
    expect([codesOf(turn), botTexts(turn).includes(column("dry_bait", "usage"))]).toEqual([
      ["product_withheld"],
      false,
    ]);
  });

  it("is recorded like a card: its customer is found by the product, and hears of a recall", async () => {
    const shop = await openShop();
    const customer = await shop.visitor({ ...TO_BAIT, can_find_nest: null });
    expect(botTexts(await customer.ask("how_to_apply", "dry_bait"))).toContain(column("dry_bait", "usage"));
    await indexPending(shop.admin.ports);
    expect((await shop.admin.token("GET", "shop/sessions?product=dry_bait")).body.items).toHaveLength(1);
    await shop.stock({ id: "dry_bait", withdrawn: true });
    const seen = await customer.reopen();
    expect([codesOf(seen), botTexts(seen).includes(column("dry_bait", "usage"))]).toEqual([["withdrawn"], false]);
  });

  it.each([
    ["with pets", TO_STATION, {}],
    ["before any answer", undefined, {}],
    ["in an emergency", { poisoning: true }, {}],
    ["after a recall", TO_STATION, { withdrawn: true }],
  ])("gives a product's warnings %s", async (_, answers, change) => {
    const shop = await openShop();
    await shop.stock({ id: "nest_powder", ...change });
    const turn = await (await shop.visitor(answers)).ask("precautions", "nest_powder");
    expect(botTexts(turn)).toContain(column("nest_powder", "warnings"));
  });

  it("gives the warnings of the product that a cry has just withdrawn, when none is named", async () => {
    const customer = await (await openShop()).visitor(TO_BAIT);
    await customer.press({ poisoning: true });
    expect(botTexts(await customer.ask("precautions"))).toContain(column("dry_bait", "warnings"));
  });

  it("gives the warnings and not the directions, where it has both", async () => {
    const both = edited(
      GARDEN,
      "faq.yaml",
      /en: ".*product.usage }}"/,
      'en: "own-advice {{ product.usage }} {{ product.warnings }}"',
    );
    const said = botTexts(await (await (await openShop(both)).visitor(TO_STATION)).ask("how_to_apply", "dry_bait"));
    const parts = [column("dry_bait", "warnings"), column("dry_bait", "usage"), "own-advice"];
    expect(parts.map((part) => said.includes(part))).toEqual([true, false, false]);
  });

  it("gives a price before any answer, but not that of a product which is off sale", async () => {
    const shop = await openShop();
    const customer = await shop.visitor();
    expect(botTexts(await customer.ask("price", "dry_bait"))).toContain("8.500");
    await shop.putLive(baitWith("active: false"));
    expect(codesOf(await customer.ask("price", "dry_bait"))).toEqual(["product_withheld"]);
  });
});

it.each([
  [{ in_stock: false }, ["sold_out", "product_unavailable"]],
  [{ withdrawn: true }, ["product_unavailable"]],
])("says that a product in mid-path is missing (%j), and walks on to the warning", async (change, codes) => {
  const shop = await openShop(POOL);
  await shop.stock({ id: "shock", ...change });
  const { first } = await shop.visitor({ swimmers: "adults" });
  expect([codesOf(first), first.messages.at(-1).text, first.state.status]).toEqual([codes, "do-not-swim", "completed"]);
  expect(botTexts(first)).not.toContain("add-four-pounds");
});
