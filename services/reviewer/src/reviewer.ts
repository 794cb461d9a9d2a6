import { repeat } from "#http";
import type { Marker } from "#store";
import type { ReviewerPorts } from "./ports.ts";
import { Rounds } from "./rounds.ts";

/** Reviews idle conversations until `signal`. Any number of reviewers may run at once. */
export async function runReviewer(ports: ReviewerPorts, signal: AbortSignal, everyMs = 1_000): Promise<void> {
  const rounds = new Map<string, Rounds>();
  // Not waited for, so that one tenant's slow model holds up no other's reviews.
  const running = new Map<string, Promise<void>>();
  await repeat({ job: "review", everyMs, log: ports.log, signal }, async () => {
    const free = ports.tenants().filter(({ name }) => !running.has(name));
    if (free.length === 0) return;
    const retries: Marker[] = [];
    for await (const marker of ports.markers.list("review")) retries.push(marker);
    for (const tenant of free) {
      const own = rounds.get(tenant.name) ?? new Rounds(ports, signal);
      rounds.set(tenant.name, own);
      const owed = retries.filter((marker) => marker.tenant === tenant.name);
      const round = own.run(tenant, await own.due(tenant), owed);
      running.set(
        tenant.name,
        round.finally(() => running.delete(tenant.name)),
      );
    }
  });
  await Promise.all(running.values());
}
