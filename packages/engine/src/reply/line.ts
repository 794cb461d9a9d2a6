import type { Effect, Facts, Message, Snapshot } from "#protocol";
import type { GatedPosition, ReachedNode } from "../advice/gated-position.ts";
import { computedShownAt, namesOf, operandNamed } from "../flow/computed.ts";
import type { FlowNode } from "../flow/flow.ts";
import { readOperand } from "../flow/formula.ts";
import type { Context } from "../flow/knowledge.ts";
import { placeholders } from "../flow/template.ts";
import type { Text } from "../flow/text.ts";
import type { Wording } from "../flow/wording.ts";

/** Something to say once. It is said again only if its key changes, or after it stopped holding. */
export interface Line {
  readonly key: string;
  readonly messages: () => Message[];
  readonly effect?: Effect;
  /** The products that it shows. */
  readonly cards?: readonly string[];
  /** The step that says it, the step's own text if that is said, and the values that fill it. */
  readonly source?: { readonly node: FlowNode; readonly text?: Text; readonly values: Facts };
}

export interface LineContext {
  readonly wording: Wording;
  readonly here: GatedPosition;
  readonly facts: Facts;
  readonly results?: Snapshot["results"];
  readonly evidence?: Snapshot["evidence"];
  readonly context: Context;
  /** The keys of what was said before this turn. */
  readonly said: readonly string[];
}

/** For the lines of one step of the path. */
export type StepContext = LineContext & ReachedNode;

const WITHOUT_DOSE = "\nwithout its dose";

/** A line's key holds the values that its text shows, so that a correction to one of them has it said afresh. */
export function keyOf(
  { wording, here, said }: LineContext,
  node: FlowNode,
  text: Text | undefined,
  ...more: string[]
): string {
  const { flow } = wording;
  const names = text ? placeholders(wording.plain(text), namesOf(flow)) : [];
  const shown = names.map((name) => readOperand(operandNamed(flow, name), here.values));
  const key = JSON.stringify(["node", node.id, ...shown, ...more]);
  // What was said without its dose is said again with it. What was said with it needs only the notice of a withdrawal.
  const lacksDose = here.withheld.length > 0 && computedShownAt(flow, node).some((it) => here.withheld.includes(it));
  return lacksDose && !said.some((each) => each.startsWith(key) && !each.includes(WITHOUT_DOSE))
    ? key + WITHOUT_DOSE
    : key;
}
