import type { Sources } from "#flow";
import { examine } from "./examine.ts";

// The process that `examineApart` starts. Its parent ends it, and it ends by itself if the parent dies.
process.on("message", async ({ tenant, sources }: { tenant: string; sources: Sources }) => {
  process.send?.(await examine(tenant, sources));
});
