import { describe, expect, it, onTestFinished, vi } from "vitest";
import { message } from "../fixtures/shop.ts";
import { noModel } from "../no-model.ts";
import { scriptedModel } from "../scripted-model.ts";
import { withAdmission } from "./with-admission.ts";
import { withBudget } from "./with-budget.ts";

const HELLO = { route: "smalltalk" };
const WORK = { tenant: "shop", system: "", messages: [], schema: { type: "object" }, name: "work", maxTokens: 9 };
const codeOf = async (result) => (await result).errors[0]?.code;

describe("a budget", () => {
  it("is spent by both kinds of call, and then stops both", async () => {
    const script = vi.fn(() => HELLO);
    const kinds = [];
    const model = withBudget(scriptedModel(script, script), async (kind) => kinds.push(kind) <= 2);
    const round = async () => [await codeOf(model.read(message("hi"))), await codeOf(model.generate(WORK))];
    expect(await round()).toEqual([undefined, undefined]);
    expect(await round()).toEqual(["budget_spent", "budget_spent"]);
    expect(kinds).toEqual(["read", "generate", "read", "generate"]);
    expect(script).toHaveBeenCalledTimes(2);
  });

  it("allows no call while it cannot be checked", async () => {
    const model = withBudget(scriptedModel(vi.fn()), () => Promise.reject(new Error("store down")));
    expect(await model.read(message("hi"))).toMatchObject({ errors: [{ code: "budget_unknown" }], calls: 0 });
  });

  it("is not spent on a model that is off", async () => {
    const model = withBudget(noModel(), async () => false);
    expect(await codeOf(model.read(message("hi")))).toBe("model_off");
    expect(model.generate).toBeUndefined();
  });
});

describe("a model in this process", () => {
  it("turns away messages past its line", async () => {
    const model = withAdmission(scriptedModel(() => HELLO));
    const codes = await Promise.all(Array.from({ length: 34 }, () => codeOf(model.read(message("hi")))));
    expect(codes.filter(Boolean)).toEqual(["model_busy", "model_busy"]);
    expect(await codeOf(model.read(message("hi")))).toBeUndefined();
  });

  it("is paused while it keeps failing", async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const script = vi.fn().mockRejectedValue(new Error("out of memory"));
    const model = withAdmission(scriptedModel(script));
    for (let n = 0; n < 5; n++) await model.read(message("hi"));
    script.mockResolvedValue(HELLO);
    expect(await codeOf(model.read(message("hi")))).toBe("model_paused");
    vi.advanceTimersByTime(30_000);
    expect(await codeOf(model.read(message("hi")))).toBeUndefined();
  });
});
