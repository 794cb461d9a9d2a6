import { afterAll, beforeAll, expect, it } from "vitest";
import { noModel, scriptedModel, withBudget } from "#model";
import { type Admin, startAdmin } from "./support/admin.ts";
import { SHOP } from "./support/shop.ts";

let admin: Admin;
beforeAll(async () => {
  admin = await startAdmin();
});
afterAll(() => admin.stop());

const post = async (path: string, body: object) => (await admin.token("POST", `shop/draft/${path}`, body)).body;
const use = (model: object) => Object.assign(admin.ports.tenant("shop"), { model });
const writer = (write) => scriptedModel(() => ({}), write);
const failing = (code: string) => ({
  ...writer(() => ({})),
  generate: async () => ({ value: null, errors: [{ code, detail: "Why." }] }),
});
const STEP = { path: ["location", "indoor"], language: "es", count: 2 };

it("plans a draft, writes a step, and then plans that much less", async () => {
  const lessons = {
    "examples.yaml": "location: { indoor: [the sink, the attic] }",
    "cases.jsonl": '{"text":"the attic"}',
  };
  const indoor = async (files: object) =>
    (await post("teach/plan", { sources: { ...SHOP, ...files } })).topics.find(({ label }) => label === "Inside");
  const topic = await indoor(lessons);
  expect(topic).toMatchObject({ field: "Where", has: 2, wants: 24, steps: [{ count: 10 }, { count: 12 }] });

  let sent = "";
  use(
    writer((request) => {
      sent = JSON.stringify(request);
      return { messages: ["the sink", "the pantry"] };
    }),
  );
  const [step] = topic.steps;
  const { texts } = await post("teach/step", { sources: { ...SHOP, ...lessons }, step });
  expect([sent.includes("the sink"), sent.includes("the attic")]).toEqual([true, false]);
  const { changes, added } = await post("learn", { sources: lessons, taught: { path: step.path, texts, count: 10 } });
  expect(added).toEqual(["the pantry"]);
  expect(await indoor(changes)).toMatchObject({ has: 3, steps: [{ count: 9 }, { count: 12 }] });
});

it("says what keeps a step from being written", async () => {
  const codeWith = async (model: object, step = STEP) => {
    use(model);
    const { code, texts } = await post("teach/step", { sources: SHOP, step });
    return code ?? texts;
  };
  const fine = writer(() => ({ messages: ["a"] }));
  expect(await codeWith(noModel())).toBe("model_off");
  expect(await codeWith(failing("model_loading"))).toBe("model_loading");
  expect(await codeWith(failing("model_unauthorized"))).toBe("model_refuses");
  expect(await codeWith(failing("model_timeout"))).toBe("model_unavailable");
  expect(await codeWith(withBudget(fine, async () => false))).toBe("budget_spent");
  expect(await codeWith(writer(() => ({ other: 1 })))).toEqual([]);
  expect(await codeWith(fine, { ...STEP, path: ["notes", "x"] })).toBe("unknown_step");
  expect(await codeWith(fine, { ...STEP, language: "fr" })).toBe("unknown_step");
});

it("plans nothing for files that have to be mended first", async () => {
  const codeOf = async (file: string) => (await post("teach/plan", { sources: { ...SHOP, [file]: "a: [" } })).code;
  expect([await codeOf("examples.yaml"), await codeOf("flows.yaml")]).toEqual([
    "examples_unreadable",
    "draft_cannot_run",
  ]);
});

it("looks for confusions in the draft's own examples", async () => {
  const sources = { ...SHOP, "examples.yaml": "pets: { true: [a pup] }" };
  const fit = async ({ flow }) => [
    { field: "pets", meant: "true", taken: null, texts: flow.examples.map(({ text }) => text), of: 1 },
  ];
  use({ ...writer(() => ({})), fit });
  expect(await post("teach/confusions", { sources, language: "es" })).toEqual({
    confusions: [{ field: "Pets", meant: "Sí", taken: null, texts: ["a pup"], of: 1 }],
  });
  use(noModel());
  expect(await post("teach/confusions", { sources })).toMatchObject({ status: 503, code: "model_not_ready" });
});
