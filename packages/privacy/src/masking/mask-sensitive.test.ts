import fc from "fast-check";
import { expect, it } from "vitest";
import { compile } from "#flow";
import { dialogue } from "../../../../test/support/dialogue.ts";
import { versionOf } from "../../../../test/support/shop.ts";
import { LEAF_TABLE, tableShop } from "../../../../test/support/table-shop.ts";
import { maskSensitive } from "./mask-sensitive.ts";

const { flow } = compile({
  "flows.yaml": `format: 1
name: Clinic
languages: [en]
start: end
fields:
  name: { type: text, label: Name, sensitive: true }
  age: { type: number, label: Age, sensitive: true }
  illness: { type: enum, label: Illness, sensitive: true, values: { asthma: Asthma, none: Healthy } }
  notes: { type: text, label: Notes }
nodes:
  end: { say: Done. }
`,
}).version;

const turn = (parts: object) => ({ input: {}, changes: [], messages: [], question: null, envelope: {}, ...parts });
const typed = (text: string, reading: object | null, more = {}) =>
  turn({
    input: { text },
    model: {
      reading: reading && { route: "diagnose", updates: [], refused: [], ...reading },
      raw: JSON.stringify(reading),
    },
    ...more,
  });
const gives = (field: string, value: unknown, quote: string) => ({ updates: [{ field, value, quote, certain: true }] });
const textsOf = async (...turns) => (await maskSensitive(flow, turns)).map(({ input }) => input.text);

it("masks the words that gave a value, and the value in earlier and later messages, but not inside other words", async () => {
  const named = typed("I'm Ana Núñez, hello", gives("name", "Ana Núñez", "I'm Ana Núñez"));
  const [before, after] = [typed("ANA here", {}), typed("núñez has a banana".normalize("NFD"), {})];
  expect(await textsOf(before, named, after)).toEqual(["••• here", "•••, hello", "••• has a banana"]);
});

it("masks a name in a script that is written without spaces", async () => {
  expect(await textsOf(typed("王伟", gives("name", "王伟", "王伟")), typed("我是王伟啊", {}))).toEqual([
    "•••",
    "我是•••啊",
  ]);
});

it("masks a whole answer to a sensitive question when nothing says which words are the value", async () => {
  const asked = { asked: "name" };
  const turns = [typed("Ana", null, asked), typed("Ana", {}, asked), typed("I am 900", { refused: ["age"] })];
  expect(await textsOf(...turns, typed("when do you open", { route: "faq" }, asked))).toEqual([
    "•••",
    "•••",
    "•••",
    "when do you open",
  ]);
});

it("leaves no trace in readings, raw replies, changes, other facts or what the bot says", async () => {
  const masked = await maskSensitive(flow, [
    typed("I wheeze a lot", gives("illness", "asthma", "wheeze"), {
      changes: [{ field: "illness", value: "asthma" }],
      messages: [
        { role: "bot", text: "Noted: Asthma.", because: [{ field: "illness", label: "Illness", text: "Asthma" }] },
      ],
    }),
    turn({
      input: { answers: { name: "Li (Bo)", age: 47, notes: "ask for Li (Bo)" } },
      question: { field: "age", text: "Li (Bo), 47?", markup: "Li \\(Bo\\), 47?", suggested: 47 },
    }),
  ]);
  expect(JSON.stringify(masked)).not.toMatch(/wheeze|asthma|\bBo\b|47/i);
  expect([masked[0].input.text, masked[1].input.answers.notes]).toEqual(["I ••• a lot", "ask for •••"]);
});

it.each([
  ["has", flow],
  ["has no", { ...flow, fields: new Map() }],
])("lets out no key that it does not know, at any depth, of a flow that %s sensitive fields", async (_, own) => {
  const plant = (value) =>
    Array.isArray(value)
      ? value.map(plant)
      : value && typeof value === "object"
        ? { ...Object.fromEntries(Object.entries(value).map(([key, part]) => [key, plant(part)])), newer: "a secret" }
        : value;
  const message = { role: "bot", text: "Hi", products: [{ id: "a" }], report: [{ text: "" }], because: [{ text: "" }] };
  const stored = typed("hello", gives("notes", "hello", "hello"), {
    messages: [message],
    changes: [{ field: "notes", value: "hello" }],
    question: { field: "notes", text: "More?" },
  });
  const masked = JSON.stringify(
    await maskSensitive(own, [stored, turn({ input: { staff: { by: "token" } } })].map(plant)),
  );
  expect(masked).toContain('"text":"hello"');
  expect(masked).not.toContain("a secret");
});

it("masks a value of any length", async () => {
  const long = "a long story (told twice) ".repeat(8_000).trim();
  expect(await textsOf(typed(long, gives("name", long, long)), typed(`again: ${long}`, {}))).toEqual([
    "•••",
    "again: •••",
  ]);
});

it("masks each of many names that one customer gives in turn", async () => {
  const names = Array.from({ length: 300 }, (_, at) => `Nombre${"abcdefghij"[at % 10]}${"x".repeat(at / 10)} Apellido`);
  const texts = await textsOf(...names.map((name) => typed(`no, ${name}, not ${names[0]}`, gives("name", name, name))));
  expect(new Set(texts)).toEqual(new Set(["no, •••, not •••"]));
});

const SCRIPTS = [0x30, 0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0xff10, 0x1d7ce];
const inScript = (text: string, zero: number) => text.replace(/\d/g, (digit) => String.fromCodePoint(zero + +digit));

it("masks a phone number in any script's digits, with any separators, and glued to any word", async () => {
  const marks = fc.constantFrom(
    "",
    " ",
    ..."/._,*|·–−ー\\:~\n\t\u00a0\u200b",
    " - ",
    " / ",
    ", ",
    ") ",
    "\ufe0f\u20e3",
  );
  const around = fc.constantFrom(
    ["cel", ""],
    ["tel:", "gracias"],
    ["我的电话", "谢谢"],
    ["a las 10:30 ", " ok"],
    ["", " $500"],
  );
  const property = fc.asyncProperty(
    fc.constantFrom(...SCRIPTS),
    marks,
    marks,
    around,
    async (zero, a, b, [before, after]) => {
      const number = inScript(`11${a}4321${b}8765`, zero);
      expect(await textsOf(typed(before + number + after, {}))).toEqual([`${before}•••${after}`]);
    },
  );
  await fc.assert(property, { seed: 12, numRuns: 300 });
});

it.each([
  ["1 1 4 3 2 1 8 7 6 5", "•••"],
  ["一三八一二三四五六七八", "•••"],
  ["①①④③②①⑧⑦⑥⑤", "•••"],
  ["06.12.34.56.78 o 612.345.678", "••• o •••"],
  ["+54 11 43.218.765", "•••"],
  ["12/03/2024 1143218765", "12/03/2024 •••"],
  ["500€ 43218765", "500€ •••"],
  ["ana＠casa．test", "•••"],
])("masks %j as %j", async (text, masked) => expect(await textsOf(typed(text, {}))).toEqual([masked]));

it.each([
  ...[
    "12/03/2024",
    "2024-03-12 10:30",
    "3.12.2024",
    "12/03/24 - 15/03/24",
    "١٢/٠٣/٢٠٢٤",
    "de 09:00-13:00, 16:00-20:00",
  ],
  ...["1998-2004", "$1.250.000", "1,250,000.50", "12.500,00", "1 500 000", "ARS 1234567", "$ 1234-1999", "1500000"],
  ...["1.299,99 - 1.499,99", "250, 500, 1000", "250/500/1000 ml", "1,5 2,5 3,5 4,5", "120x80x200", "1234567 kg"],
  ...["36, 38, 40, 42", "1299, 1350", "125.500.000", "ISO 27001:2022"],
])("leaves %j readable", async (text) => expect(await textsOf(typed(`es ${text}.`, {}))).toEqual([`es ${text}.`]));

it("masks a long run that only its end tells from a list of amounts", async () => {
  expect(await textsOf(typed(`${"2000/".repeat(3_000)}17`, {}))).toEqual(["•••"]);
});

it("masks a sensitive number wherever it is written again in other digits", async () => {
  const given = turn({ input: { answers: { name: "43-21-87" } } });
  expect(await textsOf(given, typed("dni٤٣/٢١/٨٧", {}))).toEqual([undefined, "dni•••"]);
});

it.each([
  ["María del Carmen Pérez García", "soy maria, la del fondo. Del Carmen", "soy •••, la del fondo. Del •••"],
  ["joão dos santos", "dos sacos para o joão", "dos sacos para o •••"],
  ["Rosa van Dijk-Smit", "van a la rosa de Rosa, dice smit", "van a la rosa de •••, dice •••"],
  ["Luz", "sin luz, dice Luz", "sin luz, dice •••"],
  ["luz campos", "soy luz", "soy •••"],
  ["Ana Person", "a person for PERSON", "a person for •••"],
])("masks the name %j in %j, and not its particles or everyday words", async (name, text, masked) => {
  expect((await textsOf(turn({ input: { answers: { name } } }), typed(text, {})))[1]).toBe(masked);
});

it("leaves the bot's own words whole, and masks the values that it repeats", async () => {
  const own = "Carmen Garden is on 0800-333-0160.";
  const shop = { ...flow, greeting: { en: `${own} Hello, {{ name }}. {{ notes }}` } };
  const said = (text: string, more = {}) => ({ role: "bot", text, ...more });
  const [, { messages }] = await maskSensitive(shop, [
    typed("is 0800-333-0160 yours, or 4321-9876?", {}),
    turn({
      input: { answers: { name: "María del Carmen", notes: "cel1155667788" } },
      messages: [
        said(`${own} Hello, María del Carmen. cel1155667788`),
        said("Ask for Carmen del Valle on 4321-9876.", { faq_id: "hours" }),
      ],
    }),
  ]);
  expect(messages.map(({ text }) => text)).toEqual([
    `${own} Hello, •••. cel•••`,
    "Ask for Carmen del Valle on 4321-9876.",
  ]);
});

it.each([
  ["a table identified", "to: soap }", "Aphids"],
  ["an edge concluded", "to: soap, outcome: { grade: severe } }", "Severe"],
])("masks a sensitive choice that %s, wherever the bot says it", async (_, edge, label) => {
  const version = versionOf(
    tableShop(
      LEAF_TABLE,
      ["label: Trouble,", "label: Trouble, sensitive: true,"],
      ["fields:", "fields:\n  grade: { type: enum, sensitive: true, values: { mild: Mild, severe: Severe } }"],
      ["to: soap }", edge],
      ["recommend: [soap]", 'recommend: [soap], text: "{{ trouble }}, {{ grade }}."'],
    ),
  );
  const { messages } = dialogue(version).press({ colour: "green", spots: false, sticky: true, places: ["bud"] });
  expect(JSON.stringify(messages)).toContain(label);
  expect(JSON.stringify(await maskSensitive(version.flow, [turn({ messages })]))).not.toContain(label);
});
