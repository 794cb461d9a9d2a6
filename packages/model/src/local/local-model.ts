import type { Version } from "#engine";
import { type Model, type ReadRequest, type ReadResult, ungenerated, unread } from "../port.ts";
import type { LocalEvent } from "./events.ts";
import { localGenerator } from "./generate.ts";
import { line } from "./line.ts";
import { load, reasonOf } from "./load.ts";
import { read } from "./reading/read.ts";
import type { Readers } from "./reading/scene.ts";
import { warmUp } from "./reading/warm-up.ts";
import { TooLong } from "./runtime/llama-scorer.ts";
import { type Engine, openRuntime, type Runtime } from "./runtime/open-runtime.ts";

export interface LocalOptions {
  /** A GGUF file, a folder or a hub id. Without it, the default models are tried in order. */
  readonly source?: string;
  readonly cacheDir: string;
  readonly report: (event: LocalEvent) => void;
  /** Work on a message stops after this long, its wait in line included. */
  readonly timeoutMs?: number;
  /** The hub's address. By default `HF_ENDPOINT`, else huggingface.co. */
  readonly endpoint?: string;
  /** For the hub's private and gated models. */
  readonly token?: string | undefined;
}

export interface LocalModel extends Model {
  /** Resolves once the model is ready or off. */
  readonly loaded: Promise<void>;
  /** Does in idle time what a flow's first messages would wait for. Never rejects. */
  prepare(version: Version): Promise<void>;
}

const TIMEOUT_MS = 60_000;

/** Returns at once, and fetches and loads in the background. */
export function localModel(
  options: LocalOptions,
  open: (signal: AbortSignal) => Promise<Runtime> = openRuntime,
): LocalModel {
  const { source, cacheDir, report, timeoutMs = TIMEOUT_MS } = options;
  const endpoint = (options.endpoint || process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const closing = new AbortController();
  const jobs = line();
  const generator = localGenerator(jobs);
  const prepared = new WeakMap<Version, Promise<void>>();
  let id = source ? `local:${source}` : "local";
  let status: ReturnType<Model["status"]> = "loading";
  let runtime: Runtime | undefined;
  let readers: (Readers & { engine: Engine }) | undefined;

  async function start(): Promise<void> {
    try {
      runtime = await open(closing.signal);
      const found = await load(source, runtime, {
        cacheDir,
        endpoint,
        token: options.token,
        report,
        signal: closing.signal,
      });
      closing.signal.throwIfAborted();
      [readers, id, status] = [found, `local:${found.name}`, "ready"];
    } catch (error) {
      status = "off";
      await runtime?.dispose().catch(() => {});
      runtime = undefined;
      if (!closing.signal.aborted) report({ type: "off", reason: reasonOf(error) });
      return;
    }
    report({ type: "ready", id });
  }
  const loaded = start();

  function prepare(version: Version): Promise<void> {
    const work = async () => {
      await loaded;
      for (const step of readers ? warmUp(version, readers) : []) {
        if (status === "ready") await jobs.whenIdle(step);
      }
    };
    // A step that fails is tried again by the message that needs it, which reports the failure.
    const done = prepared.get(version) ?? work().catch(() => {});
    prepared.set(version, done);
    return done;
  }

  function readInTime(request: ReadRequest, ready: Readers): Promise<ReadResult> {
    const deadline = new AbortController();
    const work = { signal: deadline.signal, tokens: { input: 0, output: 0 } };
    return new Promise((resolve) => {
      const fail = (code: string, detail: string) =>
        resolve({ ...unread(code, detail), calls: 1, tokens: { ...work.tokens } });
      const timer = setTimeout(() => {
        deadline.abort();
        fail("model_timeout", `The local model took more than ${timeoutMs} ms.`);
      }, timeoutMs);
      jobs
        .next(() => read(request, ready, work))
        .then(resolve, (error) => {
          // The library's own message may quote the prompt.
          if (error instanceof TooLong) fail("too_long", "The prompt does not fit the local model's context.");
          else fail("model_failed", "The local model failed on this message.");
        })
        .finally(() => clearTimeout(timer));
    });
  }

  return {
    get id() {
      return id;
    },
    loaded,
    prepare,
    async generate(request) {
      if (status === "ready" && readers) return generator.generate(readers.engine, request);
      return ungenerated(`model_${status}`, `The local model is ${status}.`);
    },
    status: () => status,
    async read(request) {
      if (status === "loading") return unread("model_loading", "The local model is still loading.");
      if (status === "off" || !readers) return unread("model_off", "The local model is off.");
      const result = readInTime(request, readers);
      void prepare(request.version);
      return result;
    },
    async close() {
      status = "off";
      closing.abort();
      await loaded;
      await generator.close();
      await jobs.whenIdle(async () => {
        await runtime?.dispose();
        runtime = undefined;
      });
    },
  };
}
