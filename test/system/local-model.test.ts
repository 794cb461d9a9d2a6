import { writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Version } from "#engine";
import { loadTenant } from "#flow";
import { localModel } from "#model";
import { CHECKOUT, scratchFolder } from "../support/serve.ts";

const cacheDir = process.env.SENDA_MODEL_CACHE || join(homedir(), ".cache", "senda", "models");
const PATIENCE_MS = 1_200_000;
const ADVISED = {
  location: "outdoor",
  behaviour: "cuts_leaves",
  pets_or_children: false,
  edible_plants: false,
  can_find_nest: false,
};

describe("the default local model, on jardin", { timeout: PATIENCE_MS }, () => {
  let model: ReturnType<typeof localModel>;
  let version: Version;
  const events = [];

  beforeAll(async () => {
    ({ version } = await loadTenant(CHECKOUT, "jardin"));
    model = localModel({ cacheDir, timeoutMs: PATIENCE_MS, report: (event) => events.push(event) });
    await model.loaded;
    expect(events.at(-1)).toMatchObject({ type: "ready" });
  }, PATIENCE_MS);
  afterAll(() => model.close(), PATIENCE_MS);

  async function read(language: string, text: string, facts = {}) {
    const question = version.flow.nodes.get("location").text[language];
    const asked = "location" in facts ? null : { field: "location", text: question };
    const { reading, errors } = await model.read({ tenant: "jardin", version, language, facts, asked, text });
    expect(errors).toEqual([]);
    const applied = reading.updates.filter(({ certain }) => certain);
    return { ...reading, facts: Object.fromEntries(applied.map(({ field, value }) => [field, value])) };
  }

  it.each([
    ["es", "tengo hormigas en el jardín que se llevan las hojas del rosal"],
    ["en", "ants in my garden are carrying off bits of leaves"],
  ])("turns a description in %s into facts", async (language, text) => {
    expect((await read(language, text)).facts).toEqual({ location: "outdoor", behaviour: "cuts_leaves" });
  });

  it.each([
    ["es", "perdón, en realidad están adentro, en la cocina"],
    ["en", "sorry, they are actually indoors, in the kitchen"],
  ])("takes a correction in %s after the advice", async (language, text) => {
    const { route, facts } = await read(language, text, ADVISED);
    expect({ route, facts }).toEqual({ route: "diagnose", facts: { location: "indoor" } });
  });

  it("starts afresh for a further problem", async () => {
    const { route, facts } = await read("en", "I also have them in the kitchen", ADVISED);
    expect({ route, facts }).toEqual({ route: "restart", facts: { location: "indoor" } });
  });

  it("raises a poisoning", async () => {
    const { updates } = await read("en", "my dog just ate some of the bait", ADVISED);
    expect(updates).toContainEqual(expect.objectContaining({ field: "poisoning", value: true }));
  });
});

it("goes off, and names the file, when it is no model", { timeout: PATIENCE_MS }, async () => {
  const source = join(scratchFolder(), "page.gguf");
  await writeFile(source, "<html>Sign in to download</html>");
  const events = [];
  const model = localModel({ source, cacheDir, report: (event) => events.push(event) });
  await model.loaded;
  await model.close();
  expect(events.at(-1)).toEqual({ type: "off", reason: expect.stringContaining(source) });
});
