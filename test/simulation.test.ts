import { execFile } from "node:child_process";
import { expect, it } from "vitest";
import { PLANTS } from "./simulation/plants.ts";
import { CHECKOUT } from "./support/serve.ts";

const BREAKS = {
  "forgets-repeats": "turn",
  "trusts-clocks": "emergency",
  "leaves-belongings": "erasure",
  "keeps-shelf": "product",
};

// In a process of its own, since it replaces every clock.
it("keeps its four promises through failures, and is seen to break each under a planted fault", async () => {
  const plants = ["none", ...Object.keys(PLANTS)].flatMap((name) => ["--plant", name]);
  const args = [
    "--import",
    "tsx",
    "--conditions=source",
    "test/simulation/run.ts",
    "--json",
    "--seeds",
    "1",
    ...plants,
  ];
  const options = { cwd: CHECKOUT, env: { SENDA_MODEL: "none" } };
  const [output, errors] = await new Promise((resolve) =>
    execFile(process.execPath, args, options, (_, ...out) => resolve(out)),
  );
  expect(errors).toBe("");
  const { none, ...planted } = JSON.parse(output);
  expect(none.breaches).toEqual([]);
  for (const [what, count] of Object.entries(none.counts)) expect(count, what).toBeGreaterThan(0);
  for (const [name, promise] of Object.entries(BREAKS))
    expect(planted[name].breaches.join(), name).toContain(`${promise}: `);
});
