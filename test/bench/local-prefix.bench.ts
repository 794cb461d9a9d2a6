import { rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { DEFAULT_MODELS, ENCODER } from "../../packages/model/src/local/defaults.ts";
import { obtain } from "../../packages/model/src/local/fetch/obtain.ts";
import { meaningsOf } from "../../packages/model/src/local/reading/meanings.ts";
import { read } from "../../packages/model/src/local/reading/read.ts";
import { openRuntime } from "../../packages/model/src/local/runtime/open-runtime.ts";
import { scratchFolder } from "../support/serve.ts";
import { versionOf } from "../support/shop.ts";
import { median, milliseconds, type Ratio } from "./measure.ts";

/** Pairs that begin differently, so that a warm message reuses the prefix and nothing of the message before it. */
const MESSAGES = [
  ["Where do you see them?", "location", "all along the fence behind the shed", "mostly under the kitchen sink"],
  [
    "Can you see where they go in?",
    "can_find_nest",
    "there is a gap by the steps",
    "I followed them and lost the trail",
  ],
] as const;

export default async function localPrefixBench(): Promise<Ratio[]> {
  const { signal } = new AbortController();
  const supply = {
    cacheDir: process.env.SENDA_MODEL_CACHE || join(homedir(), ".cache", "senda", "models"),
    endpoint: process.env.HF_ENDPOINT || "https://huggingface.co",
    signal,
    report() {},
  };
  const [model] = DEFAULT_MODELS;
  if (!model) throw new Error("There is no default model.");
  const runtime = await openRuntime(signal);
  const prefixes = join(scratchFolder(), "prefixes");
  const readers = {
    scorer: await runtime.scorer(await obtain(model.source, "Q8_0", supply), prefixes),
    meanings: await meaningsOf(await runtime.encoder(await obtain(ENCODER, "Q8_0", supply))),
    calibration: model.calibration,
  };
  const version = versionOf();
  const cold: number[] = [];
  const warm: number[] = [];
  for (const [question, field, first, second] of MESSAGES) {
    const time = (text: string) =>
      milliseconds(async () => {
        const request = { tenant: "shop", version, language: "en", facts: {}, asked: { field, text: question }, text };
        const { tokens } = await read(request, readers, { signal, tokens: { input: 0, output: 0 } });
        if (tokens.input === 0) throw new Error(`"${text}" never reached the language model.`);
      });
    await rm(prefixes, { recursive: true, force: true });
    cold.push(await time(first));
    warm.push(await time(second));
  }
  await runtime.dispose();
  const name = "a message to the local model with a warm prefix, against a cold one";
  return [{ name, unit: "ms", value: median(warm), against: median(cold), atMost: 1 / 3 }];
}
