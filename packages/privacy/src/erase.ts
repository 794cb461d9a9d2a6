import type { Sessions } from "#store";

/** The tombstone is what counts. If the rest fails here, the worker finishes it from the marker. */
export async function erase(sessions: Sessions, tenant: string, id: string): Promise<void> {
  await sessions.erase(tenant, id);
  await sessions
    .purge(tenant, id)
    .then(() => sessions.askForScrub(tenant, id))
    .catch(() => {});
}
