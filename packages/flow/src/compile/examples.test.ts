import { expect, it } from "vitest";
import { SHOP } from "../../../../test/support/shop.ts";
import { compile } from "./compile.ts";

const compiled = (text: string) => compile({ ...SHOP, "examples.yaml": text });

it("reads each value by its field's type", () => {
  const { version, findings } = compiled(
    "pets: { sí: un perro, unsure: [ni idea] }\nnest_depth: { 10: [diez] }\nrooms:",
  );
  expect(findings).toEqual([]);
  expect(version.flow.examples).toEqual([
    { field: "pets", value: true, text: "un perro" },
    { field: "pets", value: "unsure", text: "ni idea" },
    { field: "nest_depth", value: 10, text: "diez" },
  ]);
});

it.each([
  ["a field that is gone", "pest: { true: [a] }"],
  ["a value that is gone", "location: { roof: [a] }"],
  ["a text field", "notes: { a: [b] }"],
  ["messages under no value", "location: [a, b]"],
  ["a message with an unquoted colon", "location: { indoor: [{ look: here }] }"],
])("leaves out %s with a warning on its line, and keeps the rest", (_, line) => {
  const { version, findings } = compiled(`pets: { true: [a dog] }\n${line}`);
  expect(findings).toMatchObject([{ rule: "ignored-example", severity: "warning", line: 2 }]);
  expect(version.flow.examples).toEqual([{ field: "pets", value: true, text: "a dog" }]);
});

it.each(["pets: [", "- a list", "just words"])("still runs the flow when the file is %j", (text) => {
  const { version, findings } = compiled(text);
  expect([version.flow.examples, findings[0].rule]).toEqual([[], "ignored-example"]);
});

it("reads near misses, questions, requests and messages that state nothing", () => {
  const { version, findings } = compiled(`
pets: { (nothing): [my neighbour breeds bees] }
(faq): { hours: [open today?], (nothing): [do you deliver] }
(route): { handoff: [get me the gardener] }
(nothing): [what a summer]`);
  expect(findings).toEqual([]);
  expect(version.flow).toMatchObject({
    examples: [],
    nearMisses: [{ field: "pets", text: "my neighbour breeds bees" }, { text: "what a summer" }],
    routeExamples: [
      { route: "faq", faq: "hours", text: "open today?" },
      { route: "faq", text: "do you deliver" },
      { route: "handoff", text: "get me the gardener" },
    ],
  });
});

const codesOf = ({ findings }) => findings.map(({ code }) => code.replace("ignored-example/", ""));
const kept = ({ version: { flow } }) => [flow.examples, flow.nearMisses, flow.routeExamples].flat().length;

it.each([
  ["(faq): { ours: [open today?] }", "unknown-faq"],
  ["(route): { diagnose: [ants] }", "unknown-route"],
])("leaves out %j", (text, code) => {
  expect([codesOf(compiled(text)), kept(compiled(text))]).toEqual([[code], 0]);
});

it.each([
  ["two values", "location: { indoor: [En el balcón.], outdoor: [en el balcon] }"],
  ["a value and a near miss", "pets: { true: [a cat], (nothing): [a cat] }"],
  ["a value and no fact at all", "pets: { true: [a cat] }\n(nothing): [A cat!]"],
  ["an FAQ and a route", "(faq): { hours: [anyone in?] }\n(route): { handoff: [anyone in] }"],
])("teaches neither of %s that share a message, and points to both", (_, text) => {
  expect([codesOf(compiled(text)), kept(compiled(text))]).toEqual([["contradiction", "contradiction"], 0]);
});

it.each([
  ["two fields", "pets: { true: [cat in the hall] }\nlocation: { indoor: [cat in the hall] }"],
  ["two items of a list", "rooms: { kitchen: [everywhere], bath: [everywhere] }"],
  ["a value and an FAQ", "pets: { true: [a cat. open today?] }\n(faq): { hours: [a cat. open today?] }"],
])("lets %s share a message", (_, text) => {
  expect([codesOf(compiled(text)), kept(compiled(text))]).toEqual([[], 2]);
});

it.each([
  ["numbered", Array.from({ length: 12 }, (_, at) => `we keep a dog at home ${at}`)],
  ["the same", Array.from({ length: 12 }, () => "we keep a dog")],
])("counts examples that are all %s as one", (_, texts) => {
  const result = compiled(`pets: { true: ${JSON.stringify(texts)} }`);
  expect([codesOf(result), kept(result)]).toEqual([["alike"], 1]);
});

const PETS = {
  de: "wir haben einen Hund im Garten|meine Katze schläft dort immer|die Kinder spielen da jeden Tag|zwei Kaninchen laufen frei herum|unser Enkel kommt am Wochenende",
  fr: "nous avons un chien dans le jardin|mon chat dort toujours là|les enfants y jouent tous les jours|deux lapins courent en liberté|notre petit-fils vient le dimanche",
  ru: "у нас собака живёт в саду|моя кошка всегда там спит|дети играют там каждый день|два кролика бегают свободно|внук приезжает по выходным",
  es: "tengo un caniche q anda x ahi|la gata duerme siempre ahi|los pibes juegan todas las tardes|dos conejos sueltos|mi nieto viene los findes",
  en: "got a poodle roaming about|the cat always naps there|kids play there every day|two rabbits on the loose|my grandson comes at weekends",
};

it.each(Object.entries(PETS))("keeps examples in %s only if the flow speaks it", (language, texts) => {
  const result = compiled(`pets: { true: ${JSON.stringify(texts.split("|"))} }`);
  const isSpoken = result.version.flow.languages.includes(language);
  expect([codesOf(result), kept(result)]).toEqual(isSpoken ? [[], 5] : [["other-language"], 0]);
});
