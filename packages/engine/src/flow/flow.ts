import type { Facts, Result, Route, StepKind } from "#protocol";
import type { Scalar } from "../facts.ts";
import type { Condition } from "./condition.ts";
import type { Field } from "./field.ts";
import type { Computed } from "./formula.ts";
import type { SignTable } from "./sign-table.ts";
import type { Text } from "./text.ts";

export interface Edge {
  /** Absent on `otherwise` and on `next`. */
  readonly when?: Condition;
  readonly to: string;
  readonly outcome?: Facts;
  readonly examples: readonly string[];
  /** The edge leads back until that is used up, and only then goes to `to`. */
  readonly back?: WayBack;
}

export interface WayBack {
  readonly to: string;
  readonly atMost: number;
  /** The fields that are asked, filled or concluded in between, and those that rest on them. */
  readonly forgets: readonly string[];
}

interface NodeBase {
  readonly kind: StepKind;
  readonly id: string;
  /** `next: node` is one edge with no condition. An ending has none. */
  readonly edges: readonly Edge[];
  /** A web address, or the name of one of the version's pictures. */
  readonly image?: string;
  readonly alt?: Text;
  /** On an ending: whether it resolves the problem. */
  readonly result?: Result;
  /** On an ending: the milliseconds after which to ask whether it helped, in place of at once. */
  readonly feedbackAfter?: number;
  /** Set when the node comes from an included file. */
  readonly file?: string;
}

/** `confirm` and `try` ask a boolean field of their own. */
export interface AskNode extends NodeBase {
  readonly kind: "ask" | "confirm" | "try";
  readonly field: string;
  readonly text: Text;
  readonly help?: Text;
  /** False when the node refuses "I don't know" even though an edge would take it. */
  readonly unsure: boolean;
}

interface BranchNode extends NodeBase {
  readonly kind: "branch";
}

export interface SayNode extends NodeBase {
  readonly kind: "say";
  readonly text: Text;
  /** Fields and computed values to list under the text, each with its quote. */
  readonly report?: readonly string[];
}

export interface RecommendNode extends NodeBase {
  readonly kind: "recommend";
  /** With a selector, its candidates in their order: all that match it and are active and classified. */
  readonly products: readonly string[];
  readonly selector?: Selector;
  /** `field` is the need, and may be a computed value. `covers` is the column that says how much of it one pack meets. */
  readonly quantity?: { readonly field: string; readonly covers: string };
  readonly text?: Text;
}

export interface Selector {
  /** A condition on a product's columns. */
  readonly where: Condition;
  /** The whole of a `where` that compares columns, on the left, with the facts. `where` is then what needs no facts. */
  readonly fit?: Condition;
  /** Only in a proof: the facts for which some candidate is safe and fits. */
  readonly serves?: Condition;
  readonly order?: { readonly column: string; readonly descending: boolean };
  readonly limit: number;
}

export interface HandoffNode extends NodeBase {
  readonly kind: "handoff";
  readonly reason: string;
  /** The reason as staff read it. */
  readonly label?: Text;
  readonly text?: Text;
  readonly urgent: boolean;
  readonly collect: readonly string[];
}

interface TaskBase extends NodeBase {
  /** The fields that its result is for: when one changes, the result is void. */
  readonly inputs: readonly string[];
  /** The computed values that go with them. All that these rest on is among `inputs`. */
  readonly computed?: readonly Computed[];
  readonly fills: readonly string[];
  /** Said while the step waits. */
  readonly text?: Text;
}

interface ApproveNode extends TaskBase {
  readonly kind: "approve";
  readonly mayEdit: readonly string[];
}

interface CallNode extends TaskBase {
  readonly kind: "call";
  readonly endpoint: string;
}

interface AssessNode extends TaskBase {
  readonly kind: "assess";
}

/** A step that waits for someone other than the customer: staff, an endpoint or the model. */
export type TaskNode = ApproveNode | CallNode | AssessNode;

/** Asks about a table's signs until one of its rows leads clearly. */
export interface IdentifyNode extends NodeBase {
  readonly kind: "identify";
  /** The enum field that it sets as an outcome, before any edge is tried: to a row's value, or to `unsure`. */
  readonly identifies: string;
  readonly table: SignTable;
  /** In questions. */
  readonly atMost: number;
  /** Said before its first question. */
  readonly text?: Text;
  readonly help?: Text;
}

export interface WaitNode extends NodeBase {
  readonly kind: "wait";
  /** In milliseconds. */
  readonly duration: number;
  readonly text?: Text;
}

export type FlowNode =
  AskNode | BranchNode | SayNode | RecommendNode | HandoffNode | TaskNode | IdentifyNode | WaitNode;

export interface Guard {
  readonly when: Condition;
  readonly to: string;
  readonly examples: readonly string[];
}

export interface SafetyRule {
  /** The products that the rule names, and those that `where` matches. */
  readonly products: readonly string[];
  readonly where?: Condition;
  readonly onlyIf: Condition;
  readonly because?: Text;
}

/** No conversation is advised two of these products. */
export interface NeverTogether {
  readonly products: readonly string[];
  readonly because?: Text;
}

/** A customer's message, and the value that staff say it gives a field. For a list, one of its items. */
export interface Example {
  readonly field: string;
  readonly value: Scalar;
  readonly text: string;
}

/** A message that says nothing of `field`, though it may sound as if it did. With no field, it states nothing at all. */
export interface NearMiss {
  readonly field?: string;
  readonly text: string;
}

/** A message that asks for something. On the route `faq` with no `faq`, it is a question that no FAQ answers. */
export interface RouteExample {
  readonly route: Route;
  readonly faq?: string;
  readonly text: string;
}

/** A checked flow: every name in it is defined, and its graph has no cycle but for its ways back. */
export interface Flow {
  readonly name: Text;
  /** The first is the fallback. */
  readonly languages: readonly [string, ...string[]];
  readonly greeting?: Text;
  readonly start: string;
  readonly fields: ReadonlyMap<string, Field>;
  /** Each comes after those that it uses. Absent when there are none. */
  readonly computed?: ReadonlyMap<string, Computed>;
  /** Read by the model, never shown. */
  readonly examples?: readonly Example[];
  readonly nearMisses?: readonly NearMiss[];
  readonly routeExamples?: readonly RouteExample[];
  readonly guards: readonly Guard[];
  readonly safety: readonly SafetyRule[];
  readonly neverTogether?: readonly NeverTogether[];
  /** In a closed flow, the products that are declared safe. One that is neither that nor under a rule is never shown. */
  readonly safe?: ReadonlySet<string>;
  readonly nodes: ReadonlyMap<string, FlowNode>;
  /** For hand-offs that no node makes: the customer asked, was not understood, or no product is left. */
  readonly handoff: { readonly text?: Text; readonly collect: readonly string[] };
  /** Overrides of the stock phrases, by phrase name. */
  readonly phrases: ReadonlyMap<string, Text>;
}
