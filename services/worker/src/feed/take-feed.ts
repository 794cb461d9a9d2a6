import { catalogueIn, hashOfExport, readUploadApart } from "#flow";
import { TooHeavy } from "#pool";
import type { FeedFault, FeedState } from "#protocol";
import { changeShelf } from "#release";
import type { WorkerPorts } from "../ports.ts";

/** Puts a feed's stock and prices on the shelf, and keeps the rest for an editor. With a fault, nothing has changed. */
export async function takeFeed(
  ports: WorkerPorts,
  tenant: string,
  bytes: Buffer,
  last: FeedState["taken"],
): Promise<FeedFault | NonNullable<FeedState["taken"]>> {
  const { versions, compiled, now } = ports;
  const { id: live, knowledge } = await compiled.live(tenant);
  const all = (await versions.load(tenant, live))?.sources ?? {};
  const sources = Object.fromEntries(catalogueIn(all).map((name) => [name, all[name] ?? ""]));
  const { read, findings } = await readUploadApart({ bytes, sources, ignoring: ["amount", "in_stock"] }).catch(
    (error) => {
      if (!(error instanceof TooHeavy)) throw error;
      return { read: undefined, findings: [{ message: error.message }] };
    },
  );
  if (!read?.stock.length) return { code: "unreadable", detail: findings[0]?.message ?? "" };

  const { text, stock, changes } = read;
  const ids = new Set(stock.map(({ id }) => id));
  const added = new Set(changes.added);
  const exported = [...changes.removed, ...ids].filter((id) => !added.has(id));
  // Only live products count, so that staff can accept a smaller catalogue by publishing it.
  const expected = (last?.ids ?? exported).filter((id) => knowledge.products.has(id));
  const missing = expected.filter((id) => !ids.has(id));
  if (missing.length > expected.length / 2) return { code: "shrunk", detail: `${missing.length} / ${expected.length}` };

  const gone = [...changes.removed, ...missing].map((id) => ({ id, in_stock: false }));
  await changeShelf(ports, tenant, [...stock, ...gone]);
  const hash = hashOfExport(text);
  if (hash !== last?.hash) await versions.feed(tenant).file.put({ text });
  const against = knowledge.exportHash ?? "";
  return {
    at: now().toISOString(),
    ids: [...ids],
    hash,
    against,
    added: changes.added.length,
    changed: changes.changed,
  };
}
