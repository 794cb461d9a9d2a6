import fc from "fast-check";
import { expect, it } from "vitest";
import { emptySnapshot, step } from "#engine";
import { check } from "#flow";
import { versionOf } from "../../../test/support/shop.ts";
import { CloudMessage } from "../../../test/support/whatsapp.ts";
import { CHANNELS, ChannelView, interpret, renderTurn } from "./index.ts";
import { contentOf } from "./whatsapp/requests.ts";

const { format } = CHANNELS.whatsapp;
const idsOf = (message) => (message.buttons ?? message.list?.rows ?? []).map(({ id }) => id);
const valuesOf = (labels) => Object.fromEntries(labels.map((label, at) => [`v${at}`, label]));

const asking = (field, node = {}, product = {}, name = "it") => ({
  "flows.yaml": JSON.stringify({
    ...{ format: 1, name: "Shop", languages: ["en"], start: "q" },
    fields: { [name]: { label: "It", ...field } },
    nodes: { q: { ask: name, text: "Which?", next: "end", ...node }, end: { recommend: ["p"] } },
  }),
  "products.yaml": JSON.stringify([{ id: "p", name: "Product", ...product }]),
});

/** A conversation through the translation alone. Every message is held to WhatsApp's limits. */
function chat(sources, reads = true) {
  const version = versionOf(sources);
  const context = { version, live: version };
  let [stepped, ticked] = [step(context, emptySnapshot("en"), { type: "start", answers: {} })];
  const view = () => new ChannelView(version.flow, stepped.snapshot, format, "https://shop.example");
  const turn = () => ({ ...stepped, ...stepped.state });
  const own = { sent: [], facts: () => stepped.state.facts };
  function show(messages) {
    for (const message of messages) {
      const content = contentOf(message, message.image && { link: message.image });
      CloudMessage.parse({ messaging_product: "whatsapp", recipient_type: "individual", to: "1", ...content });
    }
    Object.assign(own, { sent: messages, last: messages.at(-1), words: messages.map(({ text }) => text).join("\n") });
  }
  function take(event) {
    stepped = step(context, stepped.snapshot, event);
    show(renderTurn(view(), turn()));
  }
  function send(said) {
    const meaning = interpret(view(), { turn: turn(), asked: stepped.question, ticked, reads }, said);
    ticked = meaning.say ? (meaning.ticked ?? ticked) : undefined;
    if (meaning.say) show(meaning.say);
    else if (meaning.input.answers) take({ type: "answers", answers: meaning.input.answers });
    return meaning.input;
  }
  show(renderTurn(view(), turn()));
  return Object.assign(own, {
    take,
    tap: (id) => send({ type: "tap", id }),
    type: (text) => send({ type: "text", text }),
  });
}

const word = fc.oneof(fc.stringMatching(/^[a-zñ]{1,12}$/), fc.constantFrom("👩‍👩‍👧‍👦", "é", "x".repeat(70)));
const words = (most) => fc.array(word, { minLength: 1, maxLength: most, size: "max" }).map((all) => all.join(" "));
const squeezed = (text) => text.replace(/\s/g, "");

it("fits any question and card in the limits, cuts no word of them, and leaves each option one answer away", () => {
  const labels = fc.array(fc.oneof(words(2), words(9)), { minLength: 2, maxLength: 13, size: "max" });
  const names = fc.constantFrom("it", "a".repeat(300));
  fc.assert(
    fc.property(
      labels,
      fc.oneof(words(5), words(500)),
      words(600),
      fc.nat(),
      names,
      (all, text, warnings, pick, name) => {
        const one = chat(asking({ type: "enum", values: valuesOf(all) }, { text }, { warnings }, name));
        expect(squeezed(one.words)).toContain(squeezed(text));
        const at = pick % all.length;
        const shown = one.last.buttons?.length > 1 || one.last.list;
        if (shown && idsOf(one.last).length >= all.length && !one.words.includes(`1. ${all[0]}`))
          one.tap(idsOf(one.last)[at]);
        else one.type(String(at + 1));
        expect(one.facts()).toEqual({ [name]: `v${at}` });
        expect(squeezed(one.words)).toContain(squeezed(warnings));
      },
    ),
    { seed: 18, numRuns: 120 },
  );
});

it("takes buttons, else a list, else numbers", () => {
  const of = (labels) => chat(asking({ type: "enum", values: valuesOf(labels) }, { unsure: false })).last;
  const many = (count) => Array.from({ length: count }, (_, at) => `Option ${String.fromCharCode(65 + at)}`);
  expect(idsOf(of(many(2)))).toEqual(["answer:it:v0", "answer:it:v1", "menu"]);
  expect([of(many(3)).buttons.length, of(many(4)).list.rows.length, of(many(10)).list.rows.length]).toEqual([3, 5, 10]);
  expect(of(["a".repeat(21), "b"]).list.rows[0]).toEqual({ id: "answer:it:v0", title: "a".repeat(21) });
  expect([idsOf(of(many(11))), of(many(11)).text]).toEqual([["menu"], expect.stringContaining("11. Option K")]);
});

it("keeps labels apart that would be cut alike, and `check` warns of them only with the channel", () => {
  const labels = ["In the garden, near the wall", "In the garden, near the pond", "Inside"];
  const sources = asking({ type: "enum", values: valuesOf(labels) });
  expect(chat(sources).last.list.rows.slice(0, 2)).toMatchObject([
    { title: "1. In the garden, near…", description: labels[0] },
    { title: "2. In the garden, near…", description: labels[1] },
  ]);
  const codes = (files, channels?) =>
    check(files, "shop", undefined, channels).findings.flatMap(({ rule, code }) => (rule === "cut-label" ? code : []));
  expect([codes(sources), codes(sources, ["whatsapp"])]).toEqual([[], ["cut-label/cut", "cut-label/alike"]]);
  expect(codes(asking({ type: "enum", values: valuesOf(["a".repeat(73), "b".repeat(24)]) }), ["whatsapp"])).toEqual([
    "cut-label/too-long",
  ]);
});

it("takes a number for an option only where it is shown as one", () => {
  const sizes = chat(
    asking({ type: "enum", values: valuesOf(Array.from({ length: 12 }, (_, at) => `${2 * at + 2}`)) }),
  );
  expect([sizes.type("2"), sizes.type("1")]).toEqual([{ text: "2" }, { text: "1" }]);
  expect(chat(asking({ type: "boolean" })).type("1")).toEqual({ text: "1" });
  const long = chat(asking({ type: "enum", values: valuesOf([..."abcdefghijkl"]) }));
  expect([long.type("0"), long.type("13"), long.type("1 2"), long.type("2 please")]).toEqual([
    undefined,
    undefined,
    undefined,
    { text: "2 please" },
  ]);
  expect(long.type(" ١٢. ")).toEqual({ answers: { it: "v11" } });
});

it("answers a list of several only when the customer says that this is all, or writes the numbers", () => {
  const sources = asking({ type: "list", values: { kids: "Kids", pets: "Pets", fish: "Fish" } });
  const one = chat(sources);
  for (const id of ["tick:it:kids", "tick:it:fish", "tick:it:pets", "tick:it:fish"]) one.tap(id);
  expect(one.facts()).toEqual({});
  one.tap("done:it");
  expect(one.facts()).toEqual({ it: ["kids", "pets"] });
  expect(one.tap("done:it")).toBeUndefined();
  for (const id of ["change:it", "tick:it:kids", "done:it"]) one.tap(id);
  expect(one.facts()).toEqual({ it: ["pets"] });

  const two = chat(sources);
  const none = idsOf(two.last)[3];
  two.tap("tick:it:fish");
  expect(two.type("1, 2")).toEqual({ answers: { it: ["fish", "kids", "pets"] } });
  expect(two.tap(none)).toEqual({ answers: { it: [] } });
});

it("takes a text as the answer itself only when it is a good phone number, or no model reads", () => {
  const phone = asking({ type: "text", format: "phone" });
  expect(chat(phone).type("11 5555-0100")).toEqual({ answers: { it: "11 5555-0100" } });
  expect(chat(phone).type("why?")).toEqual({ text: "why?" });
  expect(chat(asking({ type: "text" }), false).type("A name")).toEqual({ answers: { it: "A name" } });
  expect(chat(asking({ type: "enum", values: { a: "Menu", b: "Bill" } })).type("menu")).toEqual({ text: "menu" });
});

it("offers a doubtful number to confirm, and that button later confirms no other", () => {
  const one = chat(asking({ type: "number" }));
  const doubt = (value) => {
    const updates = [{ field: "it", value, quote: "", certain: false }];
    one.take({ type: "reading", reading: { route: "diagnose", updates, refused: [], faq_id: null, product_id: null } });
    return idsOf(one.last).find((id) => id.startsWith("accept"));
  };
  const [first, second] = [doubt(1.5), doubt(1_500)];
  expect([one.tap(first), one.tap(second)]).toEqual([undefined, { answers: { it: 1_500 } }]);
});

it("sends a card in WhatsApp's markup, as one message with its picture and the buttons", () => {
  const usage =
    "Mix **well**, then:\n\n1. run `spray`\n2. read [the label](/label) or [call](tel:107) [0800-333](tel:0800333)";
  const card = {
    usage,
    warnings: "Keep away",
    price: "$5",
    url: "https://shop.example/p",
    image: "https://shop.example/p.jpg",
  };
  const one = chat(asking({ type: "boolean" }, {}, card));
  one.tap("answer:it:true");
  expect(one.sent).toMatchObject([{ image: card.image, buttons: expect.any(Array) }]);
  const written =
    "Mix *well*, then:\n\n1. run `spray`\n2. read the label (https://shop.example/label) or call (107) 0800-333";
  for (const part of [written, "Keep away", "$5", card.url]) expect(one.last.text).toContain(part);
});

it("pages the answers to change, and forgets one that no tap can give", () => {
  const names = Array.from({ length: 12 }, (_, at) => `n${at}`);
  const fields = Object.fromEntries(
    names.map((name) => [name, { type: "number", label: "The same long label for every one" }]),
  );
  const one = chat({
    "flows.yaml": JSON.stringify({ format: 1, name: "Shop", start: "q", fields, nodes: { q: { say: "Done" } } }),
  });
  one.take({ type: "answers", answers: Object.fromEntries(names.map((name) => [name, 1])) });
  one.tap("changes:0");
  one.tap(idsOf(one.last).at(-1));
  expect(idsOf(one.last)).toEqual(["change:n9", "change:n10", "change:n11", "ask"]);
  expect(one.tap("change:n10")).toEqual({ answers: { n10: null } });
});

it.each([
  ["collects one, passes it on for that field", ["name", "email"], { text: "ana@example.com" }],
  ["collects none, takes it as the answer, as a text box would", ["name"], { answers: { name: "ana@example.com" } }],
])("given an email address for a name, a hand-off that %s", (_, collect, input) => {
  const flow = {
    ...{ format: 1, name: "Shop", start: "q" },
    fields: {
      trade: { type: "boolean", label: "Trade" },
      name: { type: "text", label: "Name" },
      email: { type: "text", label: "Email", format: "email" },
    },
    guards: [{ when: { trade: true }, to: "sales" }],
    nodes: {
      q: { ask: "trade", text: "Trade?", next: "help" },
      sales: { handoff: "sales", text: "One moment", collect: ["email"] },
      help: { handoff: "help", text: "One moment", collect },
    },
  };
  const one = chat({ "flows.yaml": JSON.stringify(flow) }, false);
  one.tap("answer:trade:false");
  expect(one.type("ana@example.com")).toEqual(input);
});

it("gives one row to an option that reads like a stock one", () => {
  const { last } = chat(asking({ type: "list", values: valuesOf(["Roses", "None of these", "I don’t know"]) }));
  expect(idsOf(last).filter((id) => !id.includes("action"))).toHaveLength(3);
});
