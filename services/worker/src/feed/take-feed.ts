import { renderCauses, words } from "#findings";
import { hashOfExport, holdsInPool, readUploadInPool } from "#flow";
import { JobTooHeavy } from "#pool";
import type { FeedFault, FeedState, Hold } from "#protocol";
import { changeShelf } from "#release";
import type { WorkerPorts } from "../ports.ts";
import { feedChanges } from "./feed-changes.ts";
import type { Fetched } from "./fetch-feed.ts";

/**
 * Puts a feed's stock and prices on the shelf, withholds what it makes less safe, and keeps the rest for an editor.
 * With a fault, nothing has changed.
 */
export const takeFeed: typeof take = (...given) =>
  take(...given).catch((error) => {
    if (!(error instanceof JobTooHeavy)) throw error;
    return { code: "unreadable", detail: error.message };
  });

async function take(
  ports: WorkerPorts,
  tenant: string,
  { bytes, isStorefront }: Fetched,
  last: FeedState["taken"],
  currency?: string,
): Promise<FeedFault | NonNullable<FeedState["taken"]>> {
  const { versions, compiled, now } = ports;
  const { live, trial } = await compiled.current(tenant);
  const { knowledge } = live;
  const all = (await versions.load(tenant, live.id))?.sources ?? {};
  const sources = Object.fromEntries(Object.entries(all).filter(([name]) => name.startsWith("catalogue.")));
  const { read, findings } = await readUploadInPool({
    bytes,
    sources,
    isPublished: true,
    ignoring: ["amount", "in_stock"],
  });
  if (!read?.stock.length) {
    const first = findings.find(({ severity }) => severity === "error") ?? findings[0];
    return {
      code: "unreadable",
      detail: first?.message ?? "",
      cause: first && { code: first.code, params: first.params },
    };
  }

  const { file, text, stock, changes } = read;
  const onLive = await feedChanges(stock, live, currency);
  const onTrial = trial && (await feedChanges(stock, trial, currency));
  const ids = new Set([...stock, ...onLive.changes, ...(onTrial?.changes ?? [])].map(({ id }) => id));
  const added = new Set(changes.added);
  const exported = [...changes.removed, ...stock.map(({ id }) => id)].filter((id) => !added.has(id));
  // Only live products count, so that staff can accept a smaller catalogue by publishing it. A feed may omit drafts.
  const expected = (last?.ids ?? exported).filter((id) => knowledge.products.has(id));
  const missing = expected.filter((id) => !ids.has(id));
  const isActive = (id: string) => knowledge.products.get(id)?.active;
  const unknown = stock.map(({ id }) => id).filter((id) => !knowledge.products.has(id) && !onLive.renamed.has(id));
  const fault = lossOf(expected.filter(isActive), missing.filter(isActive), unknown);
  if (fault) return fault;

  const hash = hashOfExport(text);
  // The gate obeys a trial too. Where both versions hold a product, the live one's reasons stand.
  const holds = new Map<string, Hold>();
  for (const version of trial ? [trial, live] : [live]) {
    if (version.knowledge.exportHash === hash) continue;
    const files = version === live ? all : ((await versions.load(tenant, version.id))?.sources ?? {});
    const { renamed } = (version === trial && onTrial) || onLive;
    for (const [id, hold] of await holdsInPool({ sources: files, file, text, renamed, isStorefront }))
      holds.set(id, hold);
  }
  const dropped = last?.ids.filter((id) => trial?.knowledge.products.has(id)) ?? [];
  const gone = [...changes.removed, ...missing, ...dropped].filter((id) => !ids.has(id));
  const tried = onTrial?.changes.filter(({ id, variants }) => variants || !knowledge.products.has(id)) ?? [];
  await changeShelf(
    ports,
    tenant,
    [
      ...[...tried, ...onLive.changes].map((change) => ({ ...change, held: holds.get(change.id) ?? null })),
      ...gone.map((id) => ({ id, in_stock: false })),
    ],
    { isFed: true },
  );
  if (hash !== last?.hash) await versions.feed(tenant).file.put({ text });
  const against = knowledge.exportHash ?? "";
  // Importing a feed that has ids of its own would take away every id that the flow names.
  const hasOwnIds = onLive.renamed.size > stock.length - unknown.length - onLive.renamed.size;
  const counts = hasOwnIds ? { added: 0, changed: 0 } : { added: changes.added.length, changed: changes.changed };
  return { at: now().toISOString(), ids: [...ids], hash, against, ...counts, unpriced: onLive.unpriced };
}

/** Refuses a feed that lacks most of the products. If it has others in their place, its ids are the likelier cause. */
function lossOf(expected: string[], missing: string[], unknown: string[]): FeedFault | undefined {
  if (missing.length <= expected.length / 2) return undefined;
  if (unknown.length < missing.length / 2) return { code: "shrunk", detail: `${missing.length} / ${expected.length}` };
  const [[listed = ""], [fed = ""]] = [missing, unknown];
  const cause = words("part/feed-unmatched", { missing: missing.length, count: expected.length, listed, fed });
  return { code: "unmatched", detail: renderCauses([cause]), cause };
}
