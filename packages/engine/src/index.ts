export { type Bounds, type Condition, fieldsOf, holds, passes, type Test, within } from "./condition.ts";
export { describeFaq, describeField, describeProduct, PROMPT_BUDGET, tokensOf, vitalFields } from "./describe.ts";
export {
  type Answers,
  difference,
  type Facts,
  factOf,
  type Scalar,
  sameValue,
  UNSURE,
  type Value,
  withAnswers,
} from "./facts.ts";
export {
  type Choice,
  type ChoiceField,
  type Field,
  MESSAGE_LENGTH,
  type NumberField,
  type TextField,
} from "./field.ts";
export type {
  AskNode,
  Edge,
  Example,
  Flow,
  FlowNode,
  Guard,
  HandoffNode,
  RecommendNode,
  SafetyRule,
  TaskNode,
} from "./flow.ts";
export { labelledAnswers } from "./input.ts";
export type { Faq, Knowledge, Product, Version } from "./knowledge.ts";
export type { Message } from "./message.ts";
export { misfit } from "./misfit.ts";
export { PHRASES } from "./phrases.ts";
export { TooComplex } from "./proof/diagram.ts";
export { type Path, pathsOf } from "./proof/paths.ts";
export { type Counterexample, type Fault, prove } from "./proof/prove.ts";
export { samplesOf } from "./proof/variables.ts";
export type { Question } from "./question.ts";
export { type Reading, ROUTES, type Route, type Update } from "./reading.ts";
export { refusals, revise } from "./revise.ts";
export { searchGraph } from "./search-graph.ts";
export { type Action, type Effect, type Event, emptySnapshot, type Snapshot, type Stage } from "./snapshot.ts";
export type { State, Stepped } from "./state.ts";
export { step } from "./step.ts";
export { echo, summaryOf } from "./summary.ts";
export { settable } from "./take-result.ts";
export { customerFacts, type Evidence, fillers, inputsAt, isTask, type TaskResult } from "./tasks.ts";
export { placeholders } from "./template.ts";
export { localize, matchLanguage, type Text, translation } from "./text.ts";
export { nodeOf, type Position, takesUnsure, walk } from "./walk.ts";
