import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { localModel } from "#model";
import { scratchFolder } from "../support/serve.ts";
import { versionOf } from "../support/shop.ts";
import { MODEL_CACHE, smallestModel } from "../support/smallest-model.ts";

async function open(source: string) {
  const events = [];
  const model = localModel({ source, cacheDir: MODEL_CACHE, timeoutMs: 300_000, report: (it) => events.push(it) });
  onTestFinished(() => model.close());
  await model.loaded;
  return { model, events };
}

it("scores every kind of field with a real model, and evaluates a prompt's fixed part only once", async () => {
  const { model, events } = await open(await smallestModel());
  expect(events.at(-1)).toMatchObject({ type: "ready" });
  const version = versionOf();
  const read = async (field: string, text: string) => {
    const asked = { field, text: `${field}?` };
    const result = await model.read({ tenant: "shop", version, language: "en", facts: {}, asked, text });
    expect(result.reading, JSON.stringify(result.errors)).not.toBeNull();
    const own = JSON.parse(result.raw).scores.filter((score) => score.prompt && score.field === field);
    return { prompts: own.map(({ prompt }) => prompt), scores: own[0].scores, tokens: result.tokens.input };
  };

  const first = await read("location", "by the shed");
  expect(Object.keys(first.scores)).toEqual(["indoor", "outdoor", "unsure", "not stated"]);
  expect(Object.values(first.scores).reduce((a, b) => a + b)).toBeCloseTo(1, 1);
  expect((await read("pets", "we keep a dog")).prompts).toEqual(["reply", "field"]);
  expect((await read("rooms", "the kitchen mostly")).prompts).toEqual(expect.arrayContaining(["field", "item"]));
  expect((await read("nest_depth", "some forty")).prompts).toEqual(["number"]);

  const again = await read("location", "by the shed");
  expect(again.tokens).toBeLessThan(150);
  for (const [answer, p] of Object.entries(first.scores)) expect(again.scores[answer]).toBeCloseTo(p, 1);
});

it("goes off, and names the file, when it is no model", async () => {
  const source = join(scratchFolder(), "page.gguf");
  await writeFile(source, "<html>Sign in to download</html>");
  expect((await open(source)).events.at(-1)).toEqual({ type: "off", reason: expect.stringContaining(source) });
});
