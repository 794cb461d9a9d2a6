import { durationAt } from "#engine";
import type { Stepped } from "#protocol";
import { durationInWords } from "#text";
import type { Rehearsal } from "../rehearsal.ts";
import { Mismatch, type RunTest } from "../test-result.ts";
import { expectSame } from "./expect-path.ts";

/** Lets the time of each `wait` and `feedback_after` pass, in a conversation that stands there. Paths go on early. */
export async function testTimePassing(rehearsal: Rehearsal, atRest: ReadonlyMap<string, Stepped>, run: RunTest) {
  for (const [id, stepped] of atRest) {
    const node = rehearsal.context.version.flow.nodes.get(id);
    const duration = durationAt(node) ?? 0;
    const name = `${id}: after ${durationInWords(duration, "en")}`;
    await run({ id: `time:${id}`, kind: "time", name, steps: [id] }, async () => {
      const after = (time: number) => rehearsal.of(stepped).after(time).passTime(stepped);
      if (after(duration - 1) !== stepped)
        throw new Mismatch("Something happens before the time is up.", { code: "too_early" });
      const { state, offers = [] } = after(duration);
      if (node?.kind !== "wait") {
        if (offers.some(({ kind }) => kind === "feedback")) return;
        throw new Mismatch("The customer is not asked whether the advice worked.", { code: "no_feedback" });
      }
      const early = rehearsal.send(stepped, { type: "action", action: "go_on" }).state;
      for (const key of ["path", "status", "product_ids", "handoff_reason"] as const)
        expectSame(`When the time is up, ${key}`, key, state[key], early[key]);
    });
  }
}
