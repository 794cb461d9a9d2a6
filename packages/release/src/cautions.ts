import { type Condition, fieldsOf, isClassified, lossesOf, productsAt, type Version, Wording } from "#engine";
import { compile, type Sources } from "#flow";
import { jobsIn } from "#pool";
import type { Cautions, Facts } from "#protocol";
import type { Versions } from "#store";

const PRODUCTS_NAMED = 20;

const recommendedBy = ({ flow }: Version) => new Set([...flow.nodes.values()].flatMap(productsAt));

export function reactivatedBy(live: Version | undefined, next: Version): string[] {
  const wasInactive = (id: string) => live?.knowledge.products.get(id)?.active === false;
  return [...next.knowledge.products.values()].flatMap(({ id, active }) => (active && wasInactive(id) ? id : []));
}

/** What whoever puts `next` in place of `live` must be told. */
export function cautionsOf(live: Version | undefined, next: Version): Cautions {
  const before = live ? recommendedBy(live) : new Set();
  return {
    lost: live ? lostOf(live, next) : [],
    unruled: [...recommendedBy(next)].filter((id) => !before.has(id) && !isClassified(next.flow, id)),
    reactivated: reactivatedBy(live, next),
  };
}

/** The same for two sets of files. Undefined when `after` cannot run. */
export function cautionsBetween({ tenant, before, after }: { tenant: string; before: Sources; after: Sources }) {
  const [live, next] = [before, after].map((sources) => compile(sources, tenant).version ?? undefined);
  return next && cautionsOf(live, next);
}

const inPool = jobsIn<{ cautionsBetween: typeof cautionsBetween }>("./cautions", import.meta.url, 10 * 60_000);

/** `cautionsOf`, for a server that has customers to answer meanwhile: it is a proof, and may take seconds. */
export async function cautionsApart(
  versions: Versions,
  tenant: string,
  live: Version | undefined,
  next: Version,
  after?: Sources,
) {
  const sourcesOf = async ({ id }: Version) => (await versions.load(tenant, id).catch(() => null))?.sources;
  const files = {
    tenant,
    before: (live && (await sourcesOf(live))) ?? {},
    after: after ?? (await sourcesOf(next)) ?? {},
  };
  return (await inPool("cautionsBetween", files)) ?? cautionsOf(live, next);
}

function lostOf(live: Version, next: Version): Cautions["lost"] {
  const wording = new Wording(live.flow, live.flow.languages[0]);
  const labelOf = (name: string) => wording.plain(live.flow.fields.get(name)?.label ?? {}) || name;
  /** All that follows from the condition that no longer acts, and from the facts that show it. */
  function describe(condition: Condition, facts: Facts | undefined) {
    const read = [...new Set(fieldsOf(condition))];
    const inWords = (known: Facts) =>
      [...new Set([...read, ...Object.keys(known)])].map(
        (name) => `${labelOf(name)}: ${wording.fact(name, known) || (known[name] ?? "?")}`,
      );
    return { name: read.join(", "), label: read.map(labelOf).join(", "), facts, answers: facts ? inWords(facts) : [] };
  }
  const lost = lossesOf(live, next).map((loss): Cautions["lost"][number] =>
    "guard" in loss
      ? { kind: "guard", about: loss.guard.to, products: [], ...describe(loss.guard.when, loss.facts) }
      : {
          kind: "safety",
          about: wording.plain(loss.rule.because ?? {}),
          products: loss.products.slice(0, PRODUCTS_NAMED),
          ...describe(loss.rule.onlyIf, loss.facts),
        },
  );
  const opened = live.flow.safe && !next.flow.safe;
  return opened ? [...lost, { kind: "closed", name: "", label: "", about: "", products: [], answers: [] }] : lost;
}

/** For a terminal. Empty when there is nothing to say. */
export function cautionsText({ lost, unruled, reactivated }: Cautions): string {
  const some = (ids: readonly string[]) =>
    ids.slice(0, PRODUCTS_NAMED).join(", ") + (ids.length > PRODUCTS_NAMED ? ", …" : "");
  const lines = lost.map(({ kind, name, about, products, answers }) => {
    if (kind === "closed") return "The flow is no longer closed: products under no safety rule can be shown.";
    const what = kind === "guard" ? `The guard on ${name}, to ${about},` : `The safety rule on ${name}`;
    const details = [
      kind === "safety" && about,
      products.length > 0 && `Products: ${some(products)}`,
      answers.length > 0 && `Answers: ${answers.join("; ")}`,
    ];
    return [`${what} is lost or weakened.`, ...details.filter(Boolean)].join("\n  ");
  });
  if (unruled.length > 0) lines.push(`Newly recommended, and under no safety rule: ${some(unruled)}`);
  if (reactivated.length > 0) lines.push(`Inactive until now, and on sale again: ${some(reactivated)}`);
  return lines.join("\n");
}
