import { mkdir, readdir, readFile, truncate, utimes, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect, it, vi } from "vitest";
import { loopbackHub, scratchFolder } from "../fixtures/loopback-hub.ts";
import { readGguf } from "../fixtures/read-gguf.ts";
import { tinyModel } from "../fixtures/tiny-model.ts";
import { obtain } from "./obtain.ts";
import { sourceOf } from "./source.ts";

const WEIGHTS = Buffer.from(Array.from({ length: 4_000 }, (_, i) => i % 251));
const READY = "maker/ready/model.gguf";

async function setUp(faults = [], more = {}) {
  const hub = await loopbackHub(
    { "maker/tiny": tinyModel(), "maker/ready": { "model.gguf": WEIGHTS }, ...more },
    faults,
  );
  const cacheDir = await scratchFolder();
  const events = [];
  const get = async (name, signal = new AbortController().signal, token = undefined) =>
    obtain(await sourceOf(name), "Q8_0", {
      cacheDir,
      endpoint: hub.endpoint,
      signal,
      token,
      report: (it) => events.push(it),
    });
  return { hub, cacheDir, events, get };
}

it("fetches and converts a repository, keeps only the result, and then needs no hub", async () => {
  const { hub, events, get } = await setUp();
  const file = await get("maker/tiny");
  expect(readGguf(await readFile(file)).tensors.size).toBe(11);
  expect((await readdir(dirname(file))).sort()).toEqual(["model.gguf", "model.json"]);
  const finished = events.filter(({ done, total }) => done === total).map(({ label }) => label);
  expect(finished).toEqual(["Downloading tiny", "Converting tiny"]);
  hub.stop();
  expect(await get("maker/tiny")).toBe(file);
});

it("fetches weights that come in shards", async () => {
  const { "model.safetensors": weights, ...rest } = tinyModel();
  const index = Buffer.from(JSON.stringify({ weight_map: { a: "one.safetensors", b: "one.safetensors" } }));
  const { get } = await setUp([], {
    "maker/shards": { ...rest, "model.safetensors.index.json": index, "one.safetensors": weights },
  });
  expect(readGguf(await readFile(await get("maker/shards"))).tensors.size).toBe(11);
});

it.each([
  [["cut"], [0, 2_000]],
  [
    ["cut", "no-range"],
    [0, 0],
  ],
  [
    ["cut", "flip"],
    [0, 2_000, 0],
  ],
  [Array(4).fill("busy"), [0, 0, 0, 0, 0]],
  [Array(4).fill("cut"), [0, 2_000, 3_000, 3_500, 3_750]],
])("ends with the right bytes after the faults %j", async (faults, starts) => {
  const { hub, get } = await setUp([...faults]);
  expect(await readFile(await get(READY))).toEqual(WEIGHTS);
  expect(hub.downloads.map(({ from }) => from)).toEqual(starts);
});

it("never takes a download that keeps arriving damaged for a model, and mends it next time", async () => {
  const { get } = await setUp(["flip", "flip", "flip"]);
  await expect(get(READY)).rejects.toThrow(/checksum/);
  expect(await readFile(await get(READY))).toEqual(WEIGHTS);
});

it("fetches a gated model only with its token", async () => {
  const { get } = await setUp([], { "maker/gated": { "model.gguf": WEIGHTS } });
  await expect(get("maker/gated/model.gguf")).rejects.toThrow(/answered 401.*HF_TOKEN/);
  expect(await readFile(await get("maker/gated/model.gguf", undefined, "a-token"))).toEqual(WEIGHTS);
});

it("fetches a cached file again when it has been cut", async () => {
  const { get } = await setUp();
  await truncate(await get(READY), 100);
  expect(await readFile(await get(READY))).toEqual(WEIGHTS);
});

it("downloads once when two loaders share the cache", async () => {
  const { hub, get } = await setUp();
  const [first, second] = await Promise.all([get(READY), get(READY)]);
  expect([second, hub.downloads.length]).toEqual([first, 1]);
});

it("takes over the lock of a process that died", async () => {
  const { cacheDir, get } = await setUp();
  const lock = join(cacheDir, "maker--ready--model.gguf", "model.gguf.lock");
  await mkdir(lock, { recursive: true });
  await utimes(lock, 0, 0);
  expect(await readFile(await get(READY))).toEqual(WEIGHTS);
  await expect(readdir(lock)).rejects.toThrow();
});

it("stops a download when told to, and frees the cache for the next loader", async () => {
  const { hub, get } = await setUp(["stall"]);
  const stop = new AbortController();
  const stopped = get(READY, stop.signal);
  await vi.waitUntil(() => hub.downloads.length > 0, 30_000);
  stop.abort();
  await expect(stopped).rejects.toThrow(/abort/);
  expect(await readFile(await get(READY))).toEqual(WEIGHTS);
});

it("refuses a model that it cannot convert before fetching its weights", async () => {
  const { hub, get } = await setUp([], { "maker/other": tinyModel({ model_type: "mamba" }) });
  await expect(get("maker/other")).rejects.toThrow(/cannot be converted/);
  expect(hub.downloads).toEqual([]);
});

it.each([
  ["maker/secret", /answered 403/],
  ["maker/ready", /name one: maker\/ready\/<file>.gguf/],
  ["models/missing.gguf", /There is no file or folder/],
  ["maker/ready/../../x.gguf", /There is no file or folder/],
])("says what is wrong with %s", async (name, reason) => {
  await expect((await setUp()).get(name)).rejects.toThrow(reason);
});

it("uses a folder's only GGUF file in place, and converts a folder of safetensors", async () => {
  const { get } = await setUp();
  const folder = await scratchFolder();
  await writeFile(join(folder, "mi modelo.GGUF"), WEIGHTS);
  expect(await get(folder)).toBe(join(folder, "mi modelo.GGUF"));
  for (const [name, bytes] of Object.entries(tinyModel())) await writeFile(join(folder, name), bytes);
  expect(readGguf(await readFile(await get(folder))).tensors.size).toBe(11);
  await truncate(join(folder, "model.safetensors"), 5_000);
  await expect(get(folder)).rejects.toThrow(/not a whole safetensors/);
});
