import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Logger } from "pino";
import type { CompiledVersions } from "#conversation";
import type { Version } from "#engine";
import { clearFitted, type Model } from "#model";
import { faultOf } from "#pool";
import type { Models } from "../models/models.ts";
import type { Tenants } from "../tenants/tenants.ts";

interface Ports {
  readonly compiled: CompiledVersions;
  readonly models: Models;
  readonly modelCache: string;
  readonly log: Logger;
  readonly serving: () => ReturnType<Tenants["serving"]>;
  /** The tenants whose customers this process answers. */
  readonly chatting: () => ReturnType<Tenants["serving"]>;
}

/** Clears what this machine has fitted and cached from examples, whenever an erasure has taken words out of some. */
export function clearFittedOnErasure({ compiled, models, modelCache, log, serving, chatting }: Ports): void {
  /** The versions that are served after the erasure. Their heads stay, so that no other tenant is fitted anew. */
  async function served() {
    const all = await Promise.all(serving().map(({ name }) => compiled.current(name).catch(() => undefined)));
    return all.flatMap((current) => [current?.live ?? [], current?.trial ?? []].flat());
  }
  async function forEachLive(work: (model: Model, live: Version) => unknown) {
    for (const { name, model } of chatting()) {
      const live = await compiled.live(name).catch(() => undefined);
      if (live) void work(model, live);
    }
  }
  async function clear(redaction: string, isFirstLook: boolean) {
    // This file tells a server that starts whether the erasure came while the machine was off.
    const cleared = join(modelCache, "cleared", createHash("sha256").update(redaction).digest("hex").slice(0, 16));
    if (!existsSync(modelCache) || (isFirstLook && existsSync(cleared))) return;
    // Fit first, while the earlier heads are still in memory to read with.
    await forEachLive((model, live) => model.fit?.(live));
    await clearFitted(modelCache, await served());
    // Work that was under way writes its files as it ends, so the cache is cleared again after it.
    await models.forget();
    await clearFitted(modelCache, await served());
    await mkdir(dirname(cleared), { recursive: true });
    await writeFile(cleared, "");
    await forEachLive((model, live) => model.prepare?.(live));
  }
  compiled.on("redacted", (redaction, isFirstLook) => {
    clear(redaction, isFirstLook).catch((error) =>
      log.error({ fault: faultOf(error) }, "erased words may be left in the model cache's heads/ and prefixes/"),
    );
  });
}
