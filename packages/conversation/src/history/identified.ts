import {
  type Flow,
  guardsInOrder,
  holds,
  identifiedFields,
  isIdentify,
  ranking,
  UNSURE,
  Wording,
  walk,
  walkFrom,
} from "#engine";
import type { Facts, Identified } from "#protocol";

const MOST_CANDIDATES = 4;
/** A candidate with a smaller share is left out, but for the first runner-up. */
const LEAST_SHARE = 0.01;

/** Each `identify` step that these facts lead to, with what its table makes of them. */
export function tablesOnPath(flow: Flow, facts: Facts) {
  if (identifiedFields(flow).size === 0) return [];
  const usual = walk(flow, facts);
  // A guard, such as an emergency's, takes the walk elsewhere. What was found before that is still of use.
  const others = () => [...guardsInOrder(flow).flatMap(([at, { when }]) => (holds(when, facts) ? at : [])), -1];
  const walks = usual.identified || usual.guard === null ? [] : others().map((root) => walkFrom(flow, facts, root));
  const position = walks.find(({ identified }) => identified) ?? usual;
  return [...(position.identified ?? [])].flatMap(([id, found]) => {
    const node = flow.nodes.get(id);
    const isOver = position.stop !== "waiting" || position.node.id !== id;
    return isIdentify(node) ? { node, found, isOver } : [];
  });
}

/** For staff: each table's leader and runners-up, in words. */
export function identifiedOf(flow: Flow, language: string, facts: Facts): Identified[] {
  const wording = new Wording(flow, language);
  return tablesOnPath(flow, facts).flatMap(({ node, found, isOver }) => {
    const field = flow.fields.get(node.identifies);
    const ranked = ranking(node, found);
    // Before any answer has told the rows apart, their order is only the table's.
    const isLevel = ranked.length > 1 && ranked[0]?.share === ranked.at(-1)?.share;
    if (!field || (isLevel && !isOver)) return [];
    const named = ranked
      .slice(0, isLevel ? 0 : MOST_CANDIDATES)
      .filter(({ share }, at) => at < 2 || share >= LEAST_SHARE);
    const ending = found.value === UNSURE ? "unsure" : "identified";
    return {
      node: node.id,
      field: field.name,
      label: wording.plain(field.label),
      status: isOver ? ending : "unfinished",
      candidates: named.map(({ value, share }) => ({ value, label: wording.value(field, value), share })),
    };
  });
}
