import { z } from "zod";
import type { Metadata } from "./gguf.ts";

const Step = z.object({ type: z.string(), precompiled_charsmap: z.string().optional() });
const Tokenizer = z.object({
  added_tokens: z.array(z.object({ id: z.number(), content: z.string(), special: z.boolean() })).default([]),
  normalizer: Step.extend({ normalizers: z.array(Step).optional() }).nullish(),
  pre_tokenizer: Step.extend({ pretokenizers: z.array(Step).optional() }).nullish(),
  model: z.union([
    z.object({
      vocab: z.record(z.string(), z.number()),
      merges: z.array(z.union([z.string(), z.array(z.string())])),
    }),
    z.object({ vocab: z.array(z.tuple([z.string(), z.number()])) }),
  ]),
});
const Special = z.union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)]).nullish();
const Settings = z.object({
  bos_token: Special,
  eos_token: Special,
  unk_token: Special,
  pad_token: Special,
  add_bos_token: z.boolean().nullish(),
  chat_template: z.string().optional(),
});

const KIND = { normal: 1, unknown: 2, control: 3, added: 4, unused: 5 };
/** llama.cpp's names for the ways to split a text before merging, by their steps. */
const SPLITTERS: Record<string, string> = {
  "Digits,ByteLevel": "smollm",
  ByteLevel: "gpt-2",
  "Split,ByteLevel": "llama-bpe",
};

/** GGUF's tokenizer keys, from tokenizer.json (byte-level BPE or unigram) and tokenizer_config.json. */
export function vocabulary(tokenizerJson: unknown, settingsJson: unknown, size: number): Metadata {
  const { model, added_tokens: added, normalizer, pre_tokenizer: splitter } = Tokenizer.parse(tokenizerJson);
  const settings = Settings.parse(settingsJson);
  const tokens = Array.from({ length: size }, (_, id) => `[PAD${id}]`);
  const kinds = tokens.map(() => KIND.unused);
  const define = (id: number, text: string, kind: number) => {
    if (id >= size) throw new Error(`tokenizer.json has more tokens than the ${size} of config.json.`);
    tokens[id] = text;
    kinds[id] = kind;
  };
  const metadata: Metadata = {};

  if ("merges" in model) {
    const steps = (splitter?.pretokenizers ?? [splitter]).map((step) => step?.type).join();
    const name = SPLITTERS[steps];
    if (!name) throw new Error("Its tokenizer cannot be converted. Use a GGUF file of this model.");
    for (const [text, id] of Object.entries(model.vocab)) define(id, text, KIND.normal);
    metadata["tokenizer.ggml.model"] = ["string", "gpt2"];
    metadata["tokenizer.ggml.pre"] = ["string", name];
    metadata["tokenizer.ggml.merges"] = ["string", model.merges.map((pair) => [pair].flat().join(" "))];
    metadata["tokenizer.ggml.add_bos_token"] = ["bool", settings.add_bos_token ?? false];
  } else {
    for (const [id, [text]] of model.vocab.entries()) define(id, text, KIND.normal);
    const map = (normalizer?.normalizers ?? [normalizer]).find((step) => step?.precompiled_charsmap);
    metadata["tokenizer.ggml.model"] = ["string", "t5"];
    metadata["tokenizer.ggml.scores"] = ["f32", tokens.map((_, id) => model.vocab[id]?.[1] ?? -10_000)];
    metadata["tokenizer.ggml.add_space_prefix"] = ["bool", true];
    metadata["tokenizer.ggml.remove_extra_whitespaces"] = ["bool", true];
    if (map?.precompiled_charsmap) {
      metadata["tokenizer.ggml.precompiled_charsmap"] = ["u8", [...Buffer.from(map.precompiled_charsmap, "base64")]];
    }
  }

  for (const { id, content, special } of added) define(id, content, special ? KIND.control : KIND.added);
  const { bos_token: bos, eos_token: eos, unk_token: unknown, pad_token: padding } = settings;
  for (const [role, text] of Object.entries({ bos, eos, unknown, padding })) {
    if (text && tokens.includes(text)) metadata[`tokenizer.ggml.${role}_token_id`] = ["u32", tokens.indexOf(text)];
  }
  if (settings.chat_template) metadata["tokenizer.chat_template"] = ["string", settings.chat_template];
  return { ...metadata, "tokenizer.ggml.tokens": ["string", tokens], "tokenizer.ggml.token_type": ["i32", kinds] };
}
