import { type Field, type Flow, isIdentify, Wording } from "#engine";
import type { Value } from "#protocol";

/** In words, each choice that a table or an edge may conclude for a sensitive field. No customer gave it, yet the bot may say it. */
export function sensitiveOutcomes(flow: Flow): { field: Field; text: string }[] {
  const concluded = [...flow.nodes.values()].flatMap((node) => [
    ...(isIdentify(node) ? node.table.candidates.map((value) => [node.identifies, value] as const) : []),
    ...node.edges.flatMap(({ outcome = {} }) => Object.entries<Value>(outcome)),
  ]);
  return concluded.flatMap(([name, value]) => {
    const field = flow.fields.get(name);
    if (!field?.sensitive || !("values" in field)) return [];
    return flow.languages.map((language) => ({ field, text: new Wording(flow, language).value(field, value) }));
  });
}
