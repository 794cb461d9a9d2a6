import { randomUUID } from "node:crypto";
import type { Agent } from "node:https";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { BucketLocationConstraint, S3 } from "@aws-sdk/client-s3";
import { type ObjectStore, StoreUnavailable } from "../object-store.ts";
import { explain, type S3Failure } from "./explain.ts";
import { readSettings } from "./settings.ts";
import { StoreClock } from "./store-clock.ts";

interface S3Options {
  /** s3://bucket/prefix */
  readonly url: string;
  readonly variables: NodeJS.ProcessEnv;
  /** Bounds one whole operation: every attempt, and the body. */
  readonly timeoutMs?: number;
  readonly createBucket?: boolean;
  /** The agent that reaches an https address through a proxy, if one is set for it. */
  readonly agentFor?: (address: string) => Promise<Agent | undefined>;
}

/** Cloudflare R2 answers 429 to a second write of a key within a second. */
const BETWEEN_WRITES_MS = 1_000;
const PROBE = `probes/${randomUUID()}`;

type Request<T> = (s3: S3, options: { abortSignal: AbortSignal }) => Promise<T>;

/**
 * The object store that several machines share. The SDK sends a write again when its reply is lost, so a
 * conditional write can land and still give null: callers reload and look for their own write.
 */
export function s3Objects(options: S3Options): ObjectStore {
  const { url, variables, timeoutMs = 5_000, createBucket = false, agentFor } = options;
  const settings = readSettings(url, variables);
  const { bucket: Bucket, prefix } = settings;
  const underWay = new Set<Promise<unknown>>();
  let client: Promise<S3> | undefined;
  let open = true;
  let refusing = false;
  const clock = new StoreClock();
  // On Node 20 the SDK prints a notice about its own future releases, in the midst of the JSON logs.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";

  const makeBucket: Request<void> = async (s3, options) => {
    const region = settings.client.region as BucketLocationConstraint | "us-east-1";
    const place = region === "us-east-1" ? {} : { CreateBucketConfiguration: { LocationConstraint: region } };
    await s3.createBucket({ Bucket, ...place }, options).catch((failure: S3Failure) => {
      // 409: another process made it first.
      if (failure.$metadata?.httpStatusCode !== 409) throw failure;
    });
  };

  async function connect(): Promise<S3> {
    const { S3 } = await import("@aws-sdk/client-s3");
    const s3 = new S3({ ...settings.client, requestHandler: { httpsAgent: await agentFor?.(settings.address) } });
    s3.middlewareStack.add(
      (next) => async (request) => {
        const sent = Date.now();
        const answer = await next(request);
        clock.observe((answer.response as { headers: Record<string, string> }).headers.date, sent);
        return answer;
      },
      // Nearest the network, so that it sees refusals too.
      { step: "deserialize", priority: "low" },
    );
    return s3;
  }

  async function attempt<T>(request: Request<T>): Promise<T> {
    client ??= connect();
    const s3 = await client;
    return withDeadline(timeoutMs, async (abortSignal) => {
      for (let mayCreate = createBucket; ; ) {
        try {
          return await request(s3, { abortSignal });
        } catch (error) {
          const { name, $metadata } = error as S3Failure;
          if ($metadata?.httpStatusCode === 429) await sleep(BETWEEN_WRITES_MS, undefined, { signal: abortSignal });
          else if (mayCreate && name === "NoSuchBucket") await makeBucket(s3, { abortSignal });
          else throw error;
          mayCreate &&= name !== "NoSuchBucket";
        }
      }
    });
  }

  async function send<T>(request: Request<T>): Promise<T> {
    if (!open) throw new StoreUnavailable(`The store ${settings.name} is closed.`);
    const result = attempt(request);
    underWay.add(result);
    try {
      return await result;
    } catch (failure) {
      // No `cause`: the SDK's errors carry the signed request, and causes get logged.
      throw new StoreUnavailable(explain(settings, failure as S3Failure));
    } finally {
      underWay.delete(result);
    }
  }

  async function* pages(query: { Prefix: string; MaxKeys?: number; Delimiter?: string }) {
    let ContinuationToken: string | undefined;
    do {
      const page = await send((s3, options) => s3.listObjectsV2({ Bucket, ...query, ContinuationToken }, options));
      yield page;
      ContinuationToken = page.IsTruncated ? page.NextContinuationToken : undefined;
    } while (ContinuationToken);
  }

  const store: ObjectStore = {
    now: clock.now,

    get: (key) =>
      send(async (s3, options) => {
        const found = await s3.getObject({ Bucket, Key: prefix + key }, options).catch(nullIfMissing);
        if (!found?.Body) return null;
        const stream = found.Body as Readable;
        options.abortSignal.addEventListener("abort", () => stream.destroy());
        return { body: Buffer.concat(await stream.toArray()), etag: etagOf(found) };
      }),

    put: (key, Body, expected) =>
      send(async (s3, options) => {
        const object = { Bucket, Key: prefix + key, Body };
        if (expected === undefined) return etagOf(await s3.putObject(object, options));
        const condition = expected === null ? { IfNoneMatch: "*" } : { IfMatch: expected };
        return s3.putObject({ ...object, ...condition }, options).then(etagOf, nullIfRefused);
      }).catch((error) => {
        refusing = true;
        throw error;
      }),

    async check() {
      await store.get(PROBE);
      if (!refusing) return;
      await store.put(PROBE, Buffer.from('{"format":1}'));
      await store.delete(PROBE);
      refusing = false;
    },

    async delete(key) {
      await send((s3, options) => s3.deleteObject({ Bucket, Key: prefix + key }, options).catch(nullIfMissing));
    },

    async *list(under, MaxKeys) {
      // Consoles and sync tools leave an empty object for each folder.
      for await (const page of pages({ Prefix: prefix + under, MaxKeys }))
        for (const { Key } of page.Contents ?? []) if (Key && !Key.endsWith("/")) yield Key.slice(prefix.length);
    },

    async *folders(under) {
      for await (const page of pages({ Prefix: prefix + under, Delimiter: "/" }))
        for (const { Prefix } of page.CommonPrefixes ?? []) if (Prefix) yield Prefix.slice((prefix + under).length, -1);
    },

    async close() {
      open = false;
      await Promise.allSettled(underWay);
      (await client)?.destroy();
    },
  };
  return store;
}

/** A race as well as a signal: the SDK does not heed one while it finds credentials or waits to retry. */
function withDeadline<T>(ms: number, run: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  return new Promise<T>((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new Error(`no answer within ${ms} ms`));
      controller.abort();
    }, ms);
    run(controller.signal)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

function etagOf({ ETag }: { ETag?: string }): string {
  if (!ETag) throw new Error("its answer has no ETag. Check that AWS_ENDPOINT_URL is an S3 server.");
  return ETag;
}

/** Not any 404: a missing bucket or a wrong endpoint must not read as an empty store. */
function nullIfMissing(failure: S3Failure): null {
  if (failure.name !== "NoSuchKey") throw failure;
  return null;
}

/** AWS answers 409 while another conditional write is under way, and NoSuchKey to If-Match on a missing key. */
function nullIfRefused(failure: S3Failure): null {
  const status = failure.$metadata?.httpStatusCode;
  return status === 412 || status === 409 ? null : nullIfMissing(failure);
}
