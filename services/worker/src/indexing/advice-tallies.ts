import { type AdviceGiven, type Problem, tablesOnPath } from "#conversation";
import { type Flow, UNSURE } from "#engine";
import { type Metric, tallyName } from "#protocol";

/** Each piece of advice by diagnosis and by product, under its answer or `unrated`, and how each table ended. */
export function adviceTallies(flow: Flow | undefined, problems: readonly Problem[], given: readonly AdviceGiven[]) {
  const tallies: [Metric, string][] = [];
  for (const { ending, identified, products, answer } of given) {
    const told = Object.entries(identified).filter(([field]) => !flow?.fields.get(field)?.sensitive);
    tallies.push(["advice_by_diagnosis", [answer?.result ?? "unrated", ending, ...told.flat()].reduce(tallyName)]);
    // Nobody is asked about a product that was withdrawn.
    for (const id of products)
      tallies.push(["advice_by_product", tallyName(answer?.product_ids.includes(id) ? answer.result : "unrated", id)]);
  }
  for (const { node, found, isOver } of flow ? problems.flatMap(({ facts }) => tablesOnPath(flow, facts)) : [])
    if (isOver) tallies.push(["table", tallyName(node.id, found.value === UNSURE ? "unsure" : "identified")]);
  return tallies;
}
