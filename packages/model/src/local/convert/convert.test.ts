import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder } from "../fixtures/loopback-hub.ts";
import { readGguf } from "../fixtures/read-gguf.ts";
import { tinyModel, weight } from "../fixtures/tiny-model.ts";
import { convert } from "./convert.ts";

async function converted(files, encoding = "F32") {
  const folder = await scratchFolder();
  for (const [name, bytes] of Object.entries(files)) await writeFile(join(folder, name), bytes);
  await convert({ folder, target: join(folder, "out"), encoding }, () => {});
  return readGguf(await readFile(join(folder, "out")));
}

it("writes the architecture and the tokenizer under llama.cpp's names", async () => {
  const { metadata, tensors } = await converted(tinyModel());
  expect(metadata).toMatchObject({
    "general.architecture": "llama",
    "llama.rope.dimension_count": 64,
    "tokenizer.ggml.merges": ["a b"],
    "tokenizer.ggml.eos_token_id": 0,
    "tokenizer.ggml.token_type": [3, 1, 1, 1, 1, 1, 1, 1],
  });
  expect(tensors.get("token_embd.weight").shape).toEqual([256, 8]);
  expect(tensors.size).toBe(11);
});

it("interleaves the halves of each query and key head, and no other rows", async () => {
  const { tensors } = await converted(tinyModel());
  const rows = [0, 1, 2, 3, 64, 65];
  const written = (name) => rows.map((row) => tensors.get(`blk.0.attn_${name}.weight`).values[row * 256]);
  const stored = (name, from) => from.map((row) => weight(`model.layers.0.self_attn.${name}_proj.weight`, row * 256));
  expect(written("q")).toEqual(stored("q", [0, 32, 1, 33, 64, 96]));
  expect(written("k")).toEqual(stored("k", [0, 32, 1, 33, 64, 96]));
  expect(written("v")).toEqual(stored("v", rows));
});

it("keeps norms exact and writes matrices at eight bits", async () => {
  const { tensors } = await converted(tinyModel(), "Q8_0");
  const types = ["output_norm", "token_embd", "blk.0.ffn_up"].map((name) => tensors.get(`${name}.weight`).type);
  expect(types).toEqual([0, 8, 8]);
  const last = tensors.get("blk.0.ffn_down.weight").values.at(-1);
  expect(Math.abs(last - weight("model.layers.0.mlp.down_proj.weight", 256 * 256 - 1))).toBeLessThan(0.005);
});

it("reads a config.json that was saved with a byte-order mark", async () => {
  const files = tinyModel();
  const { tensors } = await converted({ ...files, "config.json": `\uFEFF${files["config.json"]}` });
  expect(tensors.size).toBe(11);
});

it.each([
  [
    "cut-off weights",
    { "model.safetensors": tinyModel()["model.safetensors"].subarray(0, -1) },
    /not a whole safetensors/,
  ],
  ["a web page in place of weights", { "model.safetensors": "<html>Sign in</html>" }, /not a whole safetensors/],
  ["another architecture", tinyModel({ model_type: "mamba" }), /"mamba" model cannot be converted/],
  ["scaled positions", tinyModel({ rope_scaling: { factor: 8 } }), /rope_scaling/],
  ["a broken description", { "tokenizer.json": "{" }, /tokenizer.json is not JSON/],
])("refuses %s and says why", async (_, files, reason) => {
  await expect(converted({ ...tinyModel(), ...files })).rejects.toThrow(reason);
});
