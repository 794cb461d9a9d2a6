import { expect, it } from "vitest";
import { compile } from "#flow";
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
