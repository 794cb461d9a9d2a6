import type { IdentifyNode } from "#engine";
import type { Facts } from "#protocol";
import { isAnswered, isBetween, valueIn } from "./conditions.ts";
import { hasLaps } from "./doses.ts";
import type { Checked, Observation } from "./notes.ts";

/** The signs that a table has asked, and whether it asks one too many or one whose answer it has. */
export function trackSigns({ spec, previous, after }: Observation): Checked<"signs"> {
  const { question, state } = after.turn;
  const node = spec.flow.nodes.get(state.current_node);
  if (node?.kind !== "identify") return { signs: undefined };
  const place = String(state.path);
  const isKnown = (field: string) => valueIn(after.facts, field) !== undefined;
  const asked = previous.signs?.place === place ? previous.signs.asked.filter(isKnown) : [];
  const isSign = question?.suggested === null && node.table.signs.some(({ field }) => field.name === question.field);
  if (!question || !isSign) return { signs: { place, asked } };
  const isTooMuch = isKnown(question.field) || asked.length >= node.atMost;
  return { signs: { place, asked: [...asked, question.field] }, violation: isTooMuch ? "asked_too_much" : undefined };
}

/** Finds a table that names a row which more than one answer speaks against. */
export function wrongDiagnosis({ spec, after }: Observation): "wrong_diagnosis" | undefined {
  const { path, outcomes } = after.turn.state;
  const tables = path.map((id) => spec.flow.nodes.get(id)).filter((node) => node?.kind === "identify");
  // A later lap or an edge may have put another value in place of the one that a table saw or gave.
  if (tables.length !== 1 || hasLaps(path)) return undefined;
  const isUnfit = (node: IdentifyNode) =>
    !spec.outcomes.has(node.identifies) &&
    signsAgainst(node, valueIn(outcomes, node.identifies), after.facts).filter((it) => !spec.outcomes.has(it)).length >
      1;
  return tables.some(isUnfit) ? "wrong_diagnosis" : undefined;
}

function signsAgainst({ table }: IdentifyNode, candidate: unknown, facts: Facts): string[] {
  const row = table.candidates.indexOf(String(candidate));
  return table.signs.flatMap(({ field: { name }, cells }) => {
    const [cell = [], answer] = [cells[row], valueIn(facts, name)];
    const items = isAnswered(answer) ? [answer].flat() : [];
    const isListed = cell.some(({ value }) =>
      items.some((item) => (typeof value === "object" ? isBetween(Number(item), value) : value === item)),
    );
    return cell.length > 0 && items.length > 0 && !isListed ? name : [];
  });
}
