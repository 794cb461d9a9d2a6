import { expect, it } from "vitest";
import type { Trial } from "#protocol";
import { Sums } from "./sums.ts";
import { trialOf } from "./trial-of.ts";

/** Two arms of 200 conversations, of which 120 and 20 are resolved. */
function verdictWith(awaited: number, live: "good" | "poor") {
  const totals = [
    { metric: "trial", name: "t\tgood\tresolved", value: 120 },
    { metric: "trial", name: "t\tgood\tunrated", value: 80 },
    { metric: "trial", name: "t\tpoor\tresolved", value: 20 },
    { metric: "trial", name: "t\tpoor\tunrated", value: 180 },
    { metric: "trial_awaited", name: "t\tpoor", value: awaited },
  ] as const;
  const trial = { version: live === "good" ? "poor" : "good", share: 50, at: "t" } as Trial;
  return trialOf(new Sums(totals), live, trial).verdict;
}

it("gives no verdict that the answers which are still awaited could overturn", () => {
  expect([verdictWith(10, "good"), verdictWith(10, "poor")]).toEqual(["worse", "better"]);
  expect([verdictWith(150, "good"), verdictWith(150, "poor")]).toEqual(["unclear", "unclear"]);
});
