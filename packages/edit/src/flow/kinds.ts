import type { StepKind } from "#protocol";
import { type Dict, getIn, namesOf, textOf } from "../data.ts";

interface Syntax {
  /** Whether the step's own key holds a text that customers read. */
  readonly isText?: true;
  /** The keys that lead to the names of the fields that the step fills. */
  readonly fills?: readonly string[];
}

/** In the order in which the editor offers them. */
const KINDS: Readonly<Record<StepKind, Syntax>> = {
  ask: { fills: ["ask"] },
  confirm: { isText: true },
  try: { isText: true },
  say: { isText: true },
  recommend: {},
  handoff: {},
  branch: {},
  approve: { fills: ["approve"] },
  call: { fills: ["call", "into"] },
  assess: { fills: ["assess", "into"] },
  identify: { fills: ["identify"] },
  wait: {},
};

export const STEP_KINDS = Object.keys(KINDS) as readonly StepKind[];

/** The keys under which a node may have its main text. */
export const TEXT_KEYS = [...STEP_KINDS.filter((kind) => KINDS[kind].isText), "text"];

/** A node of a draft may lack its step, or misspell it. */
export const stepKindOf = (node: Dict) => STEP_KINDS.find((kind) => node.has(kind)) ?? "unknown";

/** A `confirm` or a `try` has a field of its own name. */
export const ownsField = (node: Dict) => node.has("confirm") || node.has("try");

/** The field by whose value a step's ways usually go. */
export const answeredAt = (node: Dict | undefined) => textOf(node?.get("ask") ?? node?.get("identify"));

export const fieldsFilledBy = (id: string, node: Dict) =>
  ownsField(node) ? [id] : Object.values(KINDS).flatMap(({ fills }) => (fills ? namesOf(getIn(node, fills)) : []));
