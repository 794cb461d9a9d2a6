import { type Analytics, type Metric, tallyName, tallyParts } from "#protocol";
import type { Names } from "./names.ts";
import type { Sums } from "./sums.ts";

/** Which advice worked. Each list has what was advised most first. */
export function adviceOf(sums: Sums, names: Names): Analytics["advice"] {
  return {
    by_diagnosis: countAnswers(sums, "advice_by_diagnosis", ([ending = "", ...pairs]) => {
      // A field may have been marked sensitive since it was counted.
      const identified = pairs.flatMap((field, at) =>
        at % 2 === 0 && !names.isSensitive(field) ? { field, value: pairs[at + 1] ?? "" } : [],
      );
      const labels = [...identified.map(({ field, value }) => names.value(field, value)), names.node(ending)];
      return { ending, identified, name: labels.join(" → ") };
    }),
    by_product: countAnswers(sums, "advice_by_product", ([id = ""]) => ({ id, name: names.product(id) })),
  };
}

/** A tally's name is its answer, and then the parts from which `subjectOf` tells what was advised. */
function countAnswers<Subject>(sums: Sums, metric: Metric, subjectOf: (parts: string[]) => Subject) {
  const rows = new Map<string, Subject & { advised: number; worked: number; did_not: number }>();
  for (const [name, count] of sums.ranked(metric)) {
    const [answer, ...parts] = tallyParts(name);
    const subject = subjectOf(parts);
    const key = JSON.stringify(subject);
    const row = rows.get(key) ?? { ...subject, advised: 0, worked: 0, did_not: 0 };
    row.advised += count;
    if (answer === "resolved") row.worked += count;
    if (answer === "unresolved") row.did_not += count;
    rows.set(key, row);
  }
  return [...rows.values()]
    .map((row) => {
      const answered = row.worked + row.did_not;
      return { ...row, answered, share: answered > 0 ? row.worked / answered : null };
    })
    .sort((a, b) => b.advised - a.advised || b.answered - a.answered);
}

export function tablesOf(sums: Sums, names: Names): Analytics["tables"] {
  const nodes = new Set(sums.ranked("table").map(([name]) => tallyParts(name)[0] ?? ""));
  return [...nodes].map((node) => ({
    node,
    name: names.node(node),
    identified: sums.of("table", tallyName(node, "identified")),
    unsure: sums.of("table", tallyName(node, "unsure")),
  }));
}
