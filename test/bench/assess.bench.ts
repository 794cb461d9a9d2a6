import { readFileSync } from "node:fs";
import { join } from "node:path";
import { getLlama } from "node-llama-cpp";
import { loadTenant } from "#flow";
import { ASSESS_BATCH, assess, scriptedModel } from "#model";
import { instructionsFor } from "../../packages/model/src/instructions-for.ts";
import { CHECKOUT } from "../support/serve.ts";
import { smallestModel } from "../support/smallest-model.ts";
import type { Ratio } from "./measure.ts";

/** Counts what the real prompts cost in SmolLM2's tokens. No model answers, so it says nothing of accuracy or output. */
export default async function (): Promise<Ratio[]> {
  const llama = await getLlama({ gpu: false, build: "never" });
  const vocabulary = await llama.loadModel({ modelPath: await smallestModel(), vocabOnly: true });
  const { flow } = (await loadTenant(CHECKOUT, "iso27001")).version;
  const controls = [...flow.fields.values()].filter(({ group }) => group === "controls");
  const sample = readFileSync(join(CHECKOUT, "flows/iso27001/sample-evidence.md"), "utf8");

  async function cost(evidence: string, size: number) {
    const spent = { calls: 0, tokens: 0 };
    const model = scriptedModel(
      () => null,
      (request) => {
        spent.calls++;
        spent.tokens += vocabulary.tokenize(
          [instructionsFor(request), ...request.messages.map(({ content }) => content)].join("\n"),
        ).length;
      },
    );
    for (let at = 0; at < controls.length; at += size) {
      await assess(model, { tenant: "iso27001", flow, documents: { evidence }, fields: controls.slice(at, at + size) });
    }
    return spent;
  }

  const ratios: Ratio[] = [];
  for (const evidence of [sample, sample.repeat(20)]) {
    const [batched, single] = [await cost(evidence, ASSESS_BATCH), await cost(evidence, 1)];
    if (ratios.length === 0)
      ratios.push({
        name: "20 controls, ten a call against one",
        unit: "calls",
        value: batched.calls,
        against: single.calls,
      });
    ratios.push({
      name: `the same, with ${evidence.length} characters of evidence`,
      unit: "input tokens",
      value: batched.tokens,
      against: single.tokens,
    });
  }
  await vocabulary.dispose();
  return ratios;
}
