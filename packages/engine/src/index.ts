export { isOutdated, overruledBy, stillAdvisable } from "./advice/advice.ts";
export { asItIsNow, isCorrected } from "./advice/gate.ts";
export { pick } from "./advice/pick.ts";
export { flagsOf, gravestEmergency, involvesStaff, isUnderStaff, requestOf } from "./custody/custody.ts";
export { safetyFields } from "./facts/doubts.ts";
export { emptySnapshot } from "./facts/empty-snapshot.ts";
export { difference, factOf, type Scalar, sameValue, TRAIL, UNSURE, withAnswers, withoutTrail } from "./facts/facts.ts";
export { overhear, warningsIn } from "./facts/overhear.ts";
export { inputsAt } from "./facts/results.ts";
export { refusals, revise } from "./facts/revise.ts";
export { type Bounds, type Condition, fieldsOf, holds, passes, type Test, testsOf } from "./flow/condition.ts";
export {
  describeFaq,
  describeField,
  describeProduct,
  isSayable,
  PROMPT_BUDGET,
  tokensOf,
  vitalFields,
} from "./flow/describe.ts";
export { FEWEST_EXAMPLES, plainWords, valuesOf } from "./flow/examples.ts";
export {
  type Choice,
  type ChoiceField,
  type Field,
  isDocument,
  MESSAGE_LENGTH,
  type NumberField,
  type TextField,
} from "./flow/field.ts";
export type {
  AskNode,
  Edge,
  Example,
  Flow,
  FlowNode,
  Guard,
  NearMiss,
  RecommendNode,
  RouteExample,
  SafetyRule,
  TaskNode,
  WayBack,
} from "./flow/flow.ts";
export { alarmFields, hasEmergency, isAlarming } from "./flow/guards.ts";
export type { Context, Faq, Knowledge, Product, Shelf, Shop, Version } from "./flow/knowledge.ts";
export { labelsOf } from "./flow/labels.ts";
export { type Loop, loopsOf } from "./flow/loops.ts";
export { misfit, mistyped } from "./flow/misfit.ts";
export { perFlow } from "./flow/per-flow.ts";
export { PHRASES, type Phrase } from "./flow/phrases.ts";
export { repriced, shownAt } from "./flow/price.ts";
export { admits, isClassified, rulesFor } from "./flow/safety.ts";
export { searchGraph } from "./flow/search-graph.ts";
export {
  asNumber,
  cellOfItems,
  comparable,
  inOrder,
  itemsIn,
  LIST_COLUMNS,
  matcher,
  numberAt,
  numberIn,
} from "./flow/select.ts";
export {
  askedAt,
  askers,
  byStep,
  collectedFields,
  customerFacts,
  fillers,
  isHandoff,
  isQuestion,
  isTask,
  isTry,
  isUrgent,
  ownsField,
  productsAt,
  type StepTable,
  settable,
  taskAt,
} from "./flow/steps.ts";
export { fill, placeholders, slotsOf } from "./flow/template.ts";
export { headingOf, localize, type Text, translation } from "./flow/text.ts";
export { hazardsIn } from "./position/hazards.ts";
export { shelfAsRead } from "./position/shelf.ts";
export { nodeOf, takesUnsure, waitingTask, walk, walkFrom } from "./position/walk.ts";
export { TooComplex } from "./proof/diagram.ts";
export { lossesOf } from "./proof/losses.ts";
export { type Path, pathsOf } from "./proof/paths.ts";
export { type Counterexample, type Fault, prove } from "./proof/prove.ts";
export { unfoundedEdges } from "./proof/unfounded.ts";
export { samplesOf } from "./proof/variables.ts";
export { whatFits } from "./reply/acknowledge.ts";
export { generalLine, standingLine } from "./reply/emergency.ts";
export { labelledAnswers } from "./reply/input.ts";
export { FEEDBACK } from "./reply/offers.ts";
export { missingContact } from "./reply/question.ts";
export { echo, summaryOf } from "./reply/summary.ts";
export { Wording } from "./reply/wording.ts";
export { ENGINE, step } from "./step.ts";
