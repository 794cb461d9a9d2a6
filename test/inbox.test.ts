import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { taskOf } from "#conversation";
import { audit } from "#release";
import { indexPending, reindexForTimeZone } from "#worker";
import { type Admin, gives, startAdmin } from "./support/admin.ts";
import { CLAIMS, everyCheck } from "./support/claims.ts";
import { codesOf } from "./support/customer.ts";
import { DESK } from "./support/shop.ts";

const ZONE = "America/Argentina/Buenos_Aires";
const CRY = "my dog ate the bait";

let admin: Admin;
let ana: Admin["token"];

beforeAll(async () => {
  const south = { ...DESK, "tenant.yaml": `timezone: ${ZONE}` };
  admin = await startAdmin({ shop: DESK, south, quiet: DESK, claims: CLAIMS });
  ana = await admin.staff("ana", ["ops"], ["shop", "claims"]);
  await admin.staff("eva", ["editor"]);
  admin.readings.set(CRY, gives("poisoning", true, CRY));
});
afterAll(() => admin.stop());

const detail = async ({ at }) => (await admin.token("GET", at)).body;
async function listed(query: string, tenant = "shop") {
  await indexPending(admin.ports);
  return (await admin.token("GET", `${tenant}/sessions?${query}`)).body.items;
}
const isListed = async ({ id }, query: string) => (await listed(query)).some(({ session_id }) => session_id === id);

describe("whose a conversation is", () => {
  it("is assigned by a takeover, counts what is unread until it is read, and leaves with a hand-back", async () => {
    const customer = await admin.customer();
    await ana("POST", `${customer.at}/takeover`, {});
    await customer.say("one", {});
    const { turn } = await customer.say("two", {});
    expect(await listed("assignee=ana")).toMatchObject([{ inbox: "assigned", unread: 2, needs_human: false }]);
    await ana("POST", `${customer.at}/seen`, { turn });
    expect(await listed("inbox=assigned")).toMatchObject([{ session_id: customer.id, unread: 0 }]);
    await ana("POST", `${customer.at}/handback`, { after: turn });
    expect(await detail(customer)).toMatchObject({ inbox: "none", assignee: null });
  });

  it.each(["resolve", "handback"])("refuses a %s over a message that came meanwhile", async (action) => {
    const customer = await admin.customer();
    const { turn } = (await ana("POST", `${customer.at}/replies`, { text: "Hello" })).body;
    await customer.say("one more thing", {});
    expect((await ana("POST", `${customer.at}/${action}`, { after: turn })).body).toMatchObject({
      status: 409,
      code: "unseen_message",
    });
    expect(await detail(customer)).toMatchObject({ inbox: "assigned", assignee: "ana", unread: 1 });
  });

  it("waits again for a number that is left after a resolve, and tells the customer of the resolve", async () => {
    const customer = await admin.customer();
    await customer.say(CRY);
    expect((await ana("POST", `${customer.at}/resolve`, {})).body.state).toMatchObject({ resolved: true });
    expect(await isListed(customer, "inbox=none")).toBe(true);
    expect((await customer.send({ answers: { phone: "11 5555-0000" } })).state.resolved).toBeUndefined();
    expect(await detail(customer)).toMatchObject({ inbox: "waiting", needs_human: true, unread: 1 });
  });

  it("goes to a colleague who may have it, or to nobody, and keeps notes from the customer", async () => {
    const customer = await admin.customer();
    await customer.send({ action: "handoff" });
    const assign = (assignee) => admin.token("POST", `${customer.at}/assign`, { assignee });
    expect([(await assign("eva")).status, (await assign("nobody")).status]).toEqual([422, 422]);
    await assign("ana");
    await ana("POST", `${customer.at}/notes`, { text: "owes us money" });
    expect(await detail(customer)).toMatchObject({ inbox: "assigned", assignee: "ana", status: "handed_off" });
    await assign(null);
    expect(await isListed(customer, "inbox=waiting")).toBe(true);
    expect(JSON.stringify(await detail(customer))).toContain("owes us money");
    expect((await customer.resume()).text).not.toMatch(/owes|"ana"/);
  });

  it("is urgent while an emergency is in doubt, and not once that is denied", async () => {
    const customer = await admin.customer();
    await customer.say("I think he ate some", gives("poisoning", true, "he ate some", false));
    expect(await detail(customer)).toMatchObject({ urgent: true, inbox: "waiting", flags: ["possible_emergency"] });
    await customer.send({ answers: { poisoning: false } });
    expect(await detail(customer)).toMatchObject({ urgent: false, inbox: "none", flags: [] });
  });

  const MOVES = [
    ...["words", "noise", "failure", "cry", "name", "phone", "handoff", "back", "restart", "retry", "button"],
    ...["takeover", "reply", "handback", "resolve", "assign", "unassign", "note", "look"],
  ];

  it("is always somebody's while the customer has said something that no person saw and the bot left", async () => {
    const story = fc.array(fc.tuple(fc.constantFrom(...MOVES), fc.boolean()), { minLength: 4, maxLength: 14 });
    let owing = 0;
    const holds = fc.asyncProperty(story, async (moves) => {
      const customer = await admin.customer("quiet");
      const staff = (route: string, body = {}) => admin.token("POST", `${customer.at}/${route}`, body);
      // The test's own account, from what each side was shown: what is owed, and how far staff have read.
      let [owed, looked, status] = [-1, 0, "active"];
      for (const [index, [move, careful]] of moves.entries()) {
        const after = careful ? { after: looked } : {};
        const answers = {
          name: { name: `N${index}` },
          phone: { phone: `555 010 ${1000 + index}` },
          button: { location: "outdoor" },
        };
        const made = await ({
          words: () => customer.say("outside", gives("location", "outdoor", "outside")),
          noise: () => customer.say("hm", {}),
          failure: () => customer.say("the model fails"),
          cry: () => customer.say(CRY),
          assign: () => staff("assign", { assignee: "token" }),
          unassign: () => staff("assign", { assignee: null }),
          note: () => staff("notes", { text: "note" }),
          reply: () => staff("replies", { text: "Hello", ...after }),
          look: () => admin.token("GET", customer.at),
        }[move]?.() ??
          (answers[move]
            ? customer.send({ answers: answers[move] })
            : ["takeover", "handback", "resolve"].includes(move)
              ? staff(move, after)
              : customer.send({ action: move })));
        const now = await detail(customer);
        if (!("headers" in made)) {
          const isDetail = status === "handed_off" && ["name", "phone"].includes(move);
          const isLeft = codesOf(made).some((code) => ["model_unavailable", "passed_on"].includes(code));
          if (status === "with_staff" || isDetail || isLeft) owed = made.turn;
        } else if (move === "look") looked = now.turn;
        // A client that sends no `after` is taken to have read it all, but for a hand-back.
        else if (made.status === 200 && !careful && ["takeover", "reply", "resolve"].includes(move)) looked = now.turn;
        status = now.status;

        if (owed > looked || now.urgent || status === "with_staff") expect(now.inbox).not.toBe("none");
        expect(now.inbox === "assigned").toBe(now.assignee !== null);
        if (owed > looked) owing++;
      }
      const { inbox, assignee, unread } = await detail(customer);
      const [item] = await listed(`inbox=${inbox}&q=${customer.id}`, "quiet");
      expect(item).toMatchObject({ inbox, assignee, unread });
    });
    await fc.assert(holds, { seed: 14, numRuns: Number(process.env.RUNS ?? 60) });
    expect(owing).toBeGreaterThan(50);
    expect((await audit(admin.ports, admin.ports.secret, ["quiet"])).faults).toEqual([]);
  });
});

describe("a box", () => {
  it.each(["name", "phone"])("is read for the guards, and a call for help is no %s", async (field) => {
    const customer = await admin.customer();
    await customer.send({ action: "handoff" });
    const turn = await customer.send({ answers: { [field]: CRY } });
    expect([codesOf(turn), turn.state.facts]).toEqual([["emergency"], { poisoning: true }]);
    expect(await detail(customer)).toMatchObject({ urgent: true, contact: [] });
  });

  it("is refused in the customer's language, and a good number is shown to no model", async () => {
    const [es, en] = [await admin.customer("shop", { language: "es" }), await admin.customer()];
    for (const message of [{ answers: { phone: "11 5555-1234 de tarde" } }, { text: "a".repeat(20_001) }]) {
      const [spanish, english] = [await es.send(message), await en.send(message)];
      expect([spanish.language, english.language, spanish.code]).toEqual(["es", "en", english.code]);
      expect(spanish.detail).not.toBe(english.detail);
    }
    await es.send({ answers: { phone: "11 5555-1234" } });
    expect((await detail(es)).turns.at(-1).envelope.llm_calls).toBe(0);
  });
});

describe("a card", () => {
  const POWDER = { location: "outdoor", can_find_nest: true, pets: false };
  async function cardsAfter(...moves: (object | string)[]) {
    const customer = await admin.customer();
    for (const move of moves) await customer.send(typeof move === "string" ? { action: move } : { answers: move });
    const cards = (await customer.resume()).body.messages.flatMap(({ products = [] }) => products);
    return cards.map(({ id, withdrawn, replaced }) => `${id}${replaced ? " replaced" : withdrawn ? " withdrawn" : ""}`);
  }

  it.each([
    [
      "stands after another problem",
      [POWDER, "restart", { location: "indoor", pets: true }],
      ["nest_powder", "sugar_gel"],
    ],
    [
      "falls to a poisoning in a later problem",
      [POWDER, "restart", { poisoning: true }, "restart"],
      ["nest_powder withdrawn"],
    ],
    [
      "falls wherever it was shown",
      [POWDER, "restart", POWDER, { pets: true }],
      ["nest_powder withdrawn", "nest_powder withdrawn", "dry_bait"],
    ],
    [
      "gives way to one of the same product for another diagnosis",
      [{ location: "indoor" }, { rooms: ["bath"] }],
      ["sugar_gel replaced", "sugar_gel"],
    ],
  ])("%s", async (_, moves, expected) => expect(await cardsAfter(...moves)).toEqual(expected));
});

describe("search and export", () => {
  it("finds what was typed in a box, and a sensitive value by a hash that the index cannot spell", async () => {
    const customer = await admin.customer();
    await customer.send({ answers: { location: "indoor", notes: "¿Zapallos, quizás?" } });
    await customer.send({ answers: { name: "Ñandú Pérez", phone: "(011) 4777-9876", email: "Nandu@correo.test" } });
    const queries = [
      "zapallos",
      "¡quizas!",
      "perez",
      "NANDU zapallos,",
      "+54 9 11 47779876",
      "4777 9876",
      "nandu@correo.test",
    ];
    for (const q of queries) expect(await isListed(customer, `q=${encodeURIComponent(q)}`), q).toBe(true);
    for (const q of ["gomez", "4777 9877"]) expect(await isListed(customer, `q=${q}`), q).toBe(false);
    const row = await admin.ports.index.get({ tenant: "shop", session_id: customer.id });
    expect(JSON.stringify(row)).not.toMatch(/p.rez|4777|correo/i);
  });

  it("finds a name that was typed as a message, which no model read", async () => {
    const customer = await admin.customer();
    await customer.send({ action: "handoff" });
    await customer.say("soy Eulogia");
    expect(await listed("q=eulogia")).toMatchObject([{ session_id: customer.id, preview: "" }]);
  });

  it("titles a conversation of buttons by its answers", async () => {
    const customer = await admin.customer("shop", { answers: { location: "outdoor", pets: true } });
    expect(await listed(`q=${customer.id}`)).toMatchObject([{ preview: "Outside · Pets: Yes" }]);
  });

  it("finds a row by its title, by an earlier problem's answers, and by what staff wrote", async () => {
    const finds = (customer, q: string) => isListed(customer, `q=${encodeURIComponent(q)}`);
    const tapper = await admin.customer("shop", { answers: { location: "outdoor", pets: true } });
    expect([await finds(tapper, "Outside · Pets: Yes"), await finds(tapper, "inside")]).toEqual([true, false]);
    await tapper.send({ action: "restart" });
    expect(await listed(`q=${tapper.id}`)).toMatchObject([{ preview: "Outside · Pets: Yes" }]);
    await tapper.send({ answers: { location: "indoor" } });
    expect([await finds(tapper, "outside"), await finds(tapper, "inside")]).toEqual([true, true]);

    const quiet = await admin.customer();
    await ana("POST", `${quiet.at}/notes`, { text: "Wholesaler; his wife is on 11 4321-8765" });
    await ana("POST", `${quiet.at}/replies`, { text: "The parcel leaves on Tuesday" });
    expect(await listed("q=wholesaler")).toMatchObject([{ preview: "The parcel leaves on Tuesday" }]);
    for (const q of ["parcel tuesday", "4321-8765"]) expect(await finds(quiet, q), q).toBe(true);
    const key = { tenant: "shop", session_id: quiet.id };
    expect(JSON.stringify(await admin.ports.index.get(key))).not.toMatch(/4321.?8765/);
    await ana("DELETE", quiet.at, {});
    for (const q of ["wholesaler", "parcel", "8765"]) expect(await listed(`q=${q}`)).toEqual([]);
  });

  it("finds any four digits or more of a phone number that stood in a sentence", async () => {
    const customer = await admin.customer();
    await customer.say("ring me on (0351) 468-2937 after six, order 20417", {});
    const finds = (q: string) => isListed(customer, `q=${encodeURIComponent(q)}`);
    const found = [
      "2937",
      "0351",
      "351 468",
      "468-29",
      "46829",
      "+54 351 4682937",
      "ring 468-2937.",
      "(0351) after",
      "20417",
      "order 2041",
    ];
    for (const q of found) expect(await finds(q), q).toBe(true);
    for (const q of ["2938", "468", "351 469", "seven 2937"]) expect(await finds(q), q).toBe(false);
  });

  it("masks phone numbers and addresses wherever they stand, and no date or price", async () => {
    const customer = await admin.customer();
    await ana("POST", `${customer.at}/takeover`, {});
    await customer.say("call +54 9 (11) 4888-1234 or leo.paz@mail.test by 2030-01-31, for $ 1.500.000", {});
    await ana("POST", `${customer.at}/notes`, { text: "his wife is on 4999.0000" });
    for (const format of ["json", "csv"]) {
      const { text } = await ana("GET", `${customer.at}/export?format=${format}`);
      expect(text).not.toMatch(/4888-|leo\.paz|4999\./);
      expect(text).toContain("by 2030-01-31, for $ 1.500.000");
    }
    expect(await isListed(customer, "q=48881234")).toBe(true);
  });
});

it("keeps the team's saved replies, one to a title", async () => {
  for (const text of ["Nine to five.", "Nine to six."])
    await ana("POST", "shop/saved-replies", { title: "Hours", text });
  const { items } = (await admin.token("GET", "shop/saved-replies")).body;
  expect([items, (await admin.token("GET", "south/saved-replies")).body.items]).toMatchObject([
    [{ text: "Nine to six." }],
    [],
  ]);
  await ana("DELETE", `shop/saved-replies/${items[0].id}`, {});
  expect((await ana("GET", "shop/saved-replies")).body.items).toEqual([]);
});

it("counts days by the shop's clock once it has one, and a customer whom staff helped as helped", async () => {
  const customer = await admin.customer("south");
  await customer.send({ action: "handoff" });
  admin.clock.time += 10 * 60_000;
  await admin.token("POST", `${customer.at}/replies`, { text: "Use the gel." });
  await admin.token("POST", `${customer.at}/resolve`, {});
  await indexPending(admin.ports);
  await reindexForTimeZone(admin.ports, "south", ZONE);
  admin.clock.time += 60 * 60_000;

  const { body } = await admin.token("GET", "south/analytics?days=1");
  expect(body).toMatchObject({ to: "2029-12-31", timezone: ZONE, sessions: 1, helped: { active: 1 } });
  expect(body.drop_off).toEqual([{ node: "location", reached: 1, dropped: 0 }]);
  expect(body.first_reply.p50_ms / 600_000).toBeCloseTo(1.1, 0.7);
  expect((await admin.token("GET", `${customer.at}/export?format=csv`)).text).toMatch(/"2029-12-31T21:[\d:.]+-03:00"/);
});

describe("an approval", () => {
  async function waiting(assessed: object) {
    const customer = await admin.customer("claims", { answers: { order: "A-17", story: "It broke." } });
    const { sessions, compiled, writer, tenant } = admin.ports;
    for (const given of [{ facts: { covered: true, amount: 40 } }, assessed]) {
      const { node, basis } = taskOf((await compiled.live("claims")).flow, await sessions.load("claims", customer.id));
      const staff = { action: "result", by: "test", basis, result: { node: node.id, ...given } };
      await writer.act(tenant("claims"), customer.id, { message_id: node.id, staff });
    }
    return customer;
  }

  it("names the findings that a failed step left open", async () => {
    const { approval } = await detail(
      await waiting({ facts: { ...everyCheck("unsure"), check0: "fine" }, failed: true }),
    );
    expect(approval.failed).toEqual(Object.keys(everyCheck("")).slice(1));
  });

  it("is delivered under staff with its corrections, which lose their quote and are on record", async () => {
    const quoted = { quote: "It broke", reason: "-" };
    const customer = await waiting({ facts: everyCheck("fine"), evidence: { check0: quoted, check1: quoted } });
    await ana("POST", `${customer.at}/takeover`, {});
    const { approval, approval_basis: basis } = await detail(customer);
    expect(approval.items.find(({ field }) => field === "check0").options.at(-1).value).toBe("unsure");
    const { body } = await ana("POST", `${customer.at}/approval`, {
      approved: true,
      basis,
      edits: { check0: "unsure", amount: 30 },
    });

    const [first, second] = body.messages[0].report;
    expect([first.value, first.quote, second.quote, body.state.status]).toEqual([
      "unsure",
      undefined,
      "It broke",
      "with_staff",
    ]);
    expect((await detail(customer)).turns.at(-1).corrections).toEqual([
      { field: "amount", before: 40, after: 30, by: "ana" },
      { field: "check0", before: "fine", after: "unsure", by: "ana" },
    ]);
    expect((await ana("POST", `${customer.at}/handback`, {})).body.messages).toEqual([]);
    expect((await detail(customer)).state).toMatchObject({ status: "completed", facts: { amount: 30 } });
  });
});
