import { expect, it } from "vitest";
import { fixtureOf } from "../../../test/support/released-shop.ts";
import { SessionHead } from "./session.ts";
import { migrateSessionHead, SessionHead1 } from "./session-format-1.ts";

it.each(["065dfd0", "893be21"])(
  "migrates each session that release %s stored to the state on file",
  async (release) => {
    const objects = fixtureOf(release, "objects");
    const lines = Object.entries(fixtureOf(release, "shown")).map(([name, { id }]) => {
      const stored = JSON.parse(objects[`tenants/shop/sessions/${id}.json`]);
      const { custody, problem, advice, earlier, facts } = SessionHead.parse(
        migrateSessionHead(SessionHead1.parse(stored), stored.turns),
      ).snapshot;
      expect(facts).toEqual(stored.snapshot.facts);
      return `${JSON.stringify({ name, custody, problem, advice, earlier })}\n`;
    });
    await expect(lines.join("")).toMatchFileSnapshot(`../../../test/fixtures/format-2/from-${release}.jsonl`);
  },
);
