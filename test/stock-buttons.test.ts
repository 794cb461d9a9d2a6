import { expect, it } from "vitest";
import { openProject, waysOf } from "#edit";
import { check } from "#flow";
import { Rehearsal } from "#harness";

const flowWith = (label: string) => ({
  "flows.yaml": `format: 1
name: Shop
languages: [es, en]
start: size
fields:
  size: { type: enum, label: Size, values: { big: { es: Grande, en: Big }, no_idea: { es: "${label}", en: Cannot tell } } }
nodes:
  size: { ask: size, text: Size?, next: end }
  end: { say: Done }
`,
});

it.each(["No sé", "no se", "¡No sé!"])(
  "shows one button where an option is called %j, in that language alone",
  async (label) => {
    const rehearsal = new Rehearsal("shop", check(flowWith(label)).version);
    const valuesIn = (language: string) => rehearsal.start(language).question.options.map(({ value }) => value);
    expect(valuesIn("es")).toEqual(["big", "no_idea"]);
    expect(valuesIn("en")).toEqual(["big", "no_idea", "unsure"]);
    expect((await rehearsal.type(rehearsal.start("es"), "No sé")).stepped.state.facts).toEqual({ size: "no_idea" });
  },
);

it("gives such a question one way for it in the editor", () => {
  const flow = flowWith("No sé")["flows.yaml"].replace("next: end", "edges: [{ when: { size: big }, to: end }]");
  expect(waysOf(openProject({ "flows.yaml": flow }), "size").map(({ key }) => key)).toEqual(["0", "=no_idea"]);
});
