import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { Architecture } from "./architecture.ts";
import { bert } from "./bert.ts";
import { llama } from "./llama.ts";
import { vocabulary } from "./vocabulary.ts";

/** The files that describe a model, beside its weights. */
export const DESCRIPTION_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json"] as const;

const FAMILIES = new Map([
  ["llama", llama],
  ["smollm3", llama],
  ["granite", llama],
  ["bert", bert],
]);

/** How the model in `folder` is written as GGUF. It needs no weights, so it can refuse a model before they are fetched. */
export async function describeFolder(folder: string): Promise<Architecture> {
  const [config, tokenizer, settings] = await Promise.all(DESCRIPTION_FILES.map((name) => readJson(folder, name)));
  try {
    const { model_type: type } = z.object({ model_type: z.string() }).parse(config);
    const architecture = FAMILIES.get(type)?.(config);
    if (!architecture) throw new Error(`A "${type}" model cannot be converted. Use a GGUF file of this model.`);
    const metadata = { ...architecture.metadata, ...vocabulary(tokenizer, settings, architecture.vocabularySize) };
    return { ...architecture, metadata };
  } catch (error) {
    const issue = error instanceof z.ZodError && error.issues[0];
    throw issue ? new Error(`Its description is not usable at "${issue.path.join(".")}": ${issue.message}.`) : error;
  }
}

async function readJson(folder: string, name: string): Promise<unknown> {
  const bytes = await readFile(join(folder, name)).catch(() => {
    throw new Error(`${folder} has no readable ${name}.`);
  });
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new Error(`${name} is not JSON.`);
  }
}
