import { describe, expect, it } from "vitest";
import { codesOf } from "../../../../test/support/customer.ts";
import { dialogue } from "../../../../test/support/dialogue.ts";
import { shopWith, versionOf } from "../../../../test/support/shop.ts";

const DOSED = { size: 30, fish: false };

/** A pool shop with these guards, and a customer who has its product. */
function advised(...guards: string[]) {
  const flag = (name: string) => `  ${name}: { type: boolean, label: ${name} }`;
  const talk = dialogue(
    versionOf({
      "flows.yaml": `format: 1
name: Pool
languages: [en]
start: size
fields:
${["drank", "eyes", "awake", "rash", "severe", "leak"].map(flag).join("\n")}
  size: { type: number, label: Size }
  ppm: { type: number, label: Level, max: 100 }
  fish: { type: boolean, label: Fish, keep: true }
  burnt: { type: boolean, label: Burnt, keep: true }
  victim: { type: enum, label: Who, values: { child: Child, adult: Adult } }
  trouble: { type: enum, label: Trouble, values: { shock: Shock, green: Green } }
  signs: { type: list, label: Signs, values: { wheeze: Wheeze, itch: Itch } }
guards:
${guards.map((guard) => `  - { ${guard} }`).join("\n")}
safety:
  - { products: [chlorine], only_if: { fish: false, size: { gt: 5 } } }
nodes:
  size: { ask: size, text: Size?, next: fish }
  fish: { ask: fish, text: Fish?, next: dose }
  dose: { recommend: [chlorine] }
  awake: { ask: awake, text: Awake?, edges: [{ when: { awake: true }, to: poison }, { otherwise: true, to: ambulance }] }
  severe: { ask: severe, text: Severe?, edges: [{ when: { severe: false }, to: size }, { otherwise: true, to: ambulance }] }
  poison: { handoff: poison, urgent: true, text: poison-line }
  ambulance: { handoff: ambulance, urgent: true, text: ambulance-line }
  plumber: { handoff: leak }
`,
      "products.yaml": "- { id: chlorine, name: Chlorine }",
    }),
  );
  expect(talk.press(DOSED).state.product_ids).toEqual(["chlorine"]);
  return { ...talk, staff: (action: string) => talk.send({ type: "staff", action }) };
}

const [DRANK, RASH, LEAK] = [
  "when: { drank: true }, to: awake",
  "when: { rash: true }, to: severe",
  "when: { leak: true }, to: plumber",
];
const urgentCalls = ({ effects }) => effects.flatMap(({ urgent, reason }) => (urgent ? reason : []));

describe("a guard that asks before either of two urgent hand-offs", () => {
  it.each([[[]], [["takeover"]]])("is heard at once, after %j", (actions) => {
    const talk = advised(DRANK);
    for (const action of actions) talk.staff(action);
    const turn = talk.type({ drank: true });
    expect([codesOf(turn), urgentCalls(turn), turn.state.emergency]).toEqual([
      ["withdrawn", "emergency"],
      ["poison"],
      "raised",
    ]);
  });

  it("asks its question before any contact detail, and calls again for the graver answer, even after a resolve", () => {
    const talk = advised(DRANK);
    talk.act("handoff");
    expect(talk.type({ drank: true }).question.field).toBe("awake");
    expect(urgentCalls(talk.press({ awake: true }))).toEqual([]);
    talk.staff("resolve");
    expect(urgentCalls(talk.type({ awake: false }))).toEqual(["ambulance"]);
  });

  it("gives the line again to a customer who writes instead of answering its question", () => {
    const talk = advised(DRANK);
    talk.type({ drank: true });
    const turn = talk.type({ drank: true });
    expect([codesOf(turn), urgentCalls(turn), turn.question.field]).toEqual([["emergency"], [], "awake"]);
  });

  it("is raised by the yes to a doubt, and ends with the one denial", () => {
    const talk = advised(DRANK);
    talk.mumble({ drank: true });
    expect(talk.press({ drank: true }).state.emergency).toBe("raised");
    talk.press({ awake: true });
    talk.act("back");
    expect(talk.act("back")).toMatchObject({ question: { field: "drank" }, state: { product_ids: [] } });
    expect(talk.press({ drank: false }).state).toMatchObject({ emergency: undefined, product_ids: ["chlorine"] });
  });
});

describe("a guard that asks whether it is an emergency", () => {
  it("is a doubted one until the answer says that it is none", () => {
    const talk = advised(RASH);
    expect(talk.type({ rash: true })).toMatchObject({ question: { field: "severe" }, state: { emergency: "doubted" } });
    expect(talk.act("restart").question.field).toBe("rash");
    talk.press({ rash: true, ...DOSED });
    expect(talk.press({ severe: false }).state).toMatchObject({ emergency: undefined, product_ids: ["chlorine"] });
  });

  it("is not ended by not knowing one of the guard's facts after all", () => {
    const talk = advised("when: { rash: true, victim: child }, to: severe");
    talk.type({ rash: true, victim: "child" });
    expect(talk.press({ victim: "unsure" })).toMatchObject({
      question: { field: "severe" },
      state: { emergency: "doubted", product_ids: [] },
    });
    expect(talk.press({ severe: false }).state).toMatchObject({ emergency: undefined, product_ids: ["chlorine"] });
  });

  it("is asked under an ordinary guard, which then holds again", () => {
    const talk = advised(LEAK, RASH);
    talk.type({ leak: true });
    expect(talk.type({ rash: true }).question.field).toBe("severe");
    expect(talk.press({ severe: false }).state).toMatchObject({ handoff_reason: "leak", product_ids: [] });
  });

  it("hides no later guard once it has turned out harmless", () => {
    const talk = advised(RASH, DRANK);
    talk.type({ rash: true });
    talk.press({ severe: false });
    expect(talk.type({ drank: true })).toMatchObject({ question: { field: "awake" }, state: { product_ids: [] } });
  });
});

describe("a denial", () => {
  it("of a list is not one more item", () => {
    const talk = advised("when: { signs: { has: wheeze } }, to: ambulance");
    talk.mumble({ signs: ["wheeze"] });
    expect(talk.type({ signs: ["itch"] }).state.emergency).toBe("doubted");
    expect(talk.press({ signs: ["itch"] }).state.emergency).toBeUndefined();
  });

  it("of a choice is not another problem, nor a typed value that nobody asked for", () => {
    const talk = advised("when: { trouble: shock }, to: ambulance");
    talk.type({ trouble: "shock" });
    talk.type({}, { updates: [{ field: "trouble", value: "green", quote: "…", certain: true, another: true }] });
    expect(talk.act("restart").state.emergency).toBe("raised");
    talk.press({ trouble: "shock" });
    expect(talk.type({ trouble: "green" }).question.field).toBe("trouble");
    expect(talk.type({ trouble: "green" }).state.emergency).toBeUndefined();
  });

  it("of a number is not another that is as bad, even when the guard's other facts have gone", () => {
    const talk = advised("when: { ppm: { gte: 20 }, size: { gt: 5 } }, to: ambulance");
    talk.type({ ppm: 40 });
    talk.act("restart");
    expect(talk.press({ ppm: 30 }).state).toMatchObject({ emergency: "raised", handoff_reason: "ambulance" });
    expect(talk.press({ ppm: 3 }).state.emergency).toBeUndefined();
  });

  it("is needed for each of two causes that would raise it alone", () => {
    const talk = advised("when: { any: [{ drank: true }, { eyes: true }] }, to: poison");
    talk.type({ drank: true });
    talk.type({ eyes: true });
    talk.act("restart");
    expect(talk.press({ drank: false }).question.field).toBe("eyes");
    expect(talk.press({ eyes: false }).state.emergency).toBeUndefined();
  });
});

describe("a cry in two messages", () => {
  const BOTH = "when: { drank: true, victim: child }, to: poison";

  it("is heard under staff", () => {
    const talk = advised(BOTH);
    talk.staff("takeover");
    talk.type({ drank: true });
    expect(urgentCalls(talk.type({ victim: "child" }))).toEqual(["poison"]);
  });

  it("is doubted when its first half was", () => {
    const talk = advised(BOTH);
    talk.mumble({ drank: true });
    expect(talk.type({ victim: "child" }).state.emergency).toBe("doubted");
  });
});

it("asks about two doubts that set off an ordinary guard only together, and so gives the product back", () => {
  const talk = advised(DRANK, "when: { leak: true, ppm: { gte: 20 } }, to: plumber");
  talk.act("restart");
  talk.mumble({ leak: true, ppm: 30 });
  expect(talk.press(DOSED)).toMatchObject({ question: { field: "leak" }, state: { product_ids: [] } });
  expect(talk.press({ leak: false }).state.product_ids).toEqual(["chlorine"]);
});

it("hears a doubted cry after staff have resolved an emergency that no answer caused", () => {
  const talk = dialogue(versionOf(shopWith("flows.yaml", "start: location", "start: emergency")));
  talk.send({ type: "staff", action: "resolve" });
  expect(urgentCalls(talk.mumble({ poisoning: true }))).toEqual(["poisoning"]);
});

it("takes a number past the range of a guard's field for unread words", () => {
  const turn = advised("when: { ppm: { gte: 20 } }, to: ambulance").type({}, { refused: ["ppm"] });
  expect([codesOf(turn), turn.effects]).toMatchObject([["emergency_line", "out_of_range"], [{ type: "unread" }]]);
});

it("lets another problem begin after a resolve, though the emergency's field is kept", () => {
  const talk = advised("when: { burnt: true }, to: ambulance");
  talk.type({ burnt: true });
  expect(talk.act("restart").state.emergency).toBe("raised");
  talk.staff("resolve");
  expect(talk.act("restart").question.field).toBe("size");
});

it("keeps a doubt about a kept safety fact through another problem", () => {
  const talk = advised(LEAK);
  talk.mumble({ fish: true });
  talk.act("restart");
  expect(talk.press({ size: 30 })).toMatchObject({ question: { field: "fish" }, state: { product_ids: [] } });
});

it("asks about a danger that was told to staff before its rule came to hold", () => {
  const talk = advised(LEAK);
  talk.press({ size: null });
  talk.staff("takeover");
  talk.type({ fish: true });
  talk.staff("handback");
  expect(talk.press({ size: 30 })).toMatchObject({ question: { field: "fish" }, state: { product_ids: [] } });
});
