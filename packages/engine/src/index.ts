export { cardIds, hasOutdatedAdvice, overruledBy, stillAdvisable } from "./advice/advice.ts";
export { currentProduct, hasCorrectedUsage, onOffer } from "./advice/gate.ts";
export { isOfPastLap } from "./advice/laps.ts";
export { figureInputsAt } from "./advice/outdated-card.ts";
export { isPackSize, packSizes } from "./advice/pack-sizes.ts";
export { pick } from "./advice/pick.ts";
export { productsNamed, shelfAsRead } from "./advice/shelf.ts";
export { leadingVariant, variantsOnSale, withStock } from "./advice/variants.ts";
export { gravestEmergency, inboxFlags, involvesStaff, isUnderStaff, requestReason } from "./custody/custody.ts";
export { emptySnapshot } from "./empty-snapshot.ts";
export { PRODUCT_ROUTES, ROUTES_WITH_NO_REQUEST, STOCK_ANSWER_ROUTES } from "./events/bot-event.ts";
export { safetyFields } from "./events/doubts.ts";
export { inFieldUnits } from "./events/other-units.ts";
export { isPersonalDetail } from "./events/request-in-box.ts";
export { inputsAt } from "./events/results.ts";
export { factFromUpdate, invalidAnswers, revise } from "./events/revise.ts";
export { keepOnlyWarnings, warningsIn } from "./events/warnings.ts";
export {
  difference,
  factOf,
  forgetting,
  type Scalar,
  sameValue,
  TRAIL,
  UNSURE,
  withAnswers,
  withoutTrail,
} from "./facts.ts";
export { perFlow } from "./flow/cache.ts";
export { cartCell, variantCell } from "./flow/cart-cell.ts";
export { unitsOfColumn } from "./flow/cell-amount.ts";
export {
  areSameUnit,
  asField,
  computedShownAt,
  computedValues,
  fieldNamed,
  namesOf,
  operandNamed,
  unitIn,
  unitTextOf,
} from "./flow/computed.ts";
export {
  type Bounds,
  type Comparison,
  type Condition,
  computedIn,
  conditionJson,
  fieldsIn,
  holds,
  leavesOf,
  mapLeaves,
  operandsOf,
  passes,
  type Relation,
  replaceComputed,
  type Test,
  testOf,
  testsOf,
} from "./flow/condition.ts";
export {
  describeFaq,
  describeField,
  describeProduct,
  guardAndSafetyFields,
  isSayable,
  PROMPT_BUDGET,
  tokensOf,
} from "./flow/describe.ts";
export { FEWEST_EXAMPLES, normalizedWords, valuesOf } from "./flow/examples.ts";
export {
  type Choice,
  type ChoiceField,
  type Field,
  isDocument,
  isEmail,
  MESSAGE_LENGTH,
  type NumberField,
  type TextField,
} from "./flow/field.ts";
export { columnsIn, comparisonsIn, fitAt, fitTest } from "./flow/fit.ts";
export type {
  AskNode,
  Edge,
  Example,
  Flow,
  FlowNode,
  Guard,
  IdentifyNode,
  NearMiss,
  NeverTogether,
  RecommendNode,
  RouteExample,
  SafetyRule,
  TaskNode,
  WayBack,
} from "./flow/flow.ts";
export {
  type Computed,
  compute,
  computedFrom,
  type Formula,
  inputsOf,
  neededBy,
  type Operand,
  type Operator,
  withUsed,
} from "./flow/formula.ts";
export { emergencyFields, guardsInOrder, hasEmergency, mayBeEmergency } from "./flow/guards.ts";
export type {
  CartTemplate,
  Context,
  Faq,
  Knowledge,
  Product,
  Shelf,
  Shop,
  Variant,
  Version,
} from "./flow/knowledge.ts";
export { labelsOf } from "./flow/labels.ts";
export { type Loop, loopsOf } from "./flow/loops.ts";
export { convertibleUnit, factFromMeasure, inFieldUnit, measureIn, unitFor, writtenMeasure } from "./flow/measures.ts";
export { PHRASES, type Phrase } from "./flow/phrases.ts";
export { columnText, decimalsOf, inShopCurrency, pageAt, repriced } from "./flow/price.ts";
export { isClassified, mayShow, rivalsOf, rulesFor } from "./flow/safety.ts";
export { searchGraph } from "./flow/search-graph.ts";
export {
  asAmount,
  asItems,
  asNumber,
  cellOfItems,
  columnBehind,
  columnsOf,
  comparable,
  inOrder,
  itemsIn,
  LIST_COLUMNS,
  matcher,
  textsAt,
} from "./flow/select.ts";
export { type Cell, type Fit, fitOf, type Mark, type Sign, type SignTable } from "./flow/sign-table.ts";
export {
  askedAt,
  byStep,
  collectedFields,
  customerFacts,
  givenAt,
  identifiedFields,
  isContact,
  isCustomers,
  isHandoff,
  isIdentify,
  isQuestion,
  isTask,
  isTry,
  isUrgent,
  ownsField,
  productsAt,
  questionsAt,
  questionsByField,
  restsOnTask,
  type StepTable,
  settableFields,
  signsAt,
  stepTexts,
  taskAt,
  tasksByField,
} from "./flow/steps.ts";
export { fill, placeholders, type Slot, slotsOf } from "./flow/template.ts";
export { headingOf, localize, type Text, translation } from "./flow/text.ts";
export {
  hasFollowUps,
  isMonth,
  MONTH,
  REMINDER_ADDRESS,
  readsMonth,
  usesTime,
  waitedAt,
  waitedField,
} from "./flow/time.ts";
export { whyInvalid, whyInvalidInput } from "./flow/validate.ts";
export { Wording } from "./flow/wording.ts";
export { writeFormula } from "./flow/workings.ts";
export {
  durationAt,
  fallingDue,
  hasQuestionDue,
  keyOfFollowUp,
  nextDueTime,
  questionsDue,
  reminderAddressOf,
  remindersDue,
  remindersSet,
} from "./follow-ups/follow-ups.ts";
export { alikeRows } from "./identify/alike-rows.ts";
export { type Identification, identify, ranking } from "./identify/identify.ts";
export { rowAnswers } from "./identify/play-row.ts";
export { hazardsIn } from "./position/hazards.ts";
export { nodeOf, questionAt, takesUnsure, waitingTask, walk, walkFrom } from "./position/walk.ts";
export { TooComplex } from "./proof/diagram.ts";
export { lossesOf } from "./proof/losses.ts";
export { type Path, pathsOf } from "./proof/paths.ts";
export { type Counterexample, type ProofFault, prove } from "./proof/prove.ts";
export { withServed } from "./proof/served.ts";
export { unfoundedEdges } from "./proof/unfounded.ts";
export { samplesOf } from "./proof/variables.ts";
export { invalidAnswerText } from "./reply/acknowledge.ts";
export { cardOf } from "./reply/card.ts";
export { generalEmergencyLine, pinnedEmergencyLine } from "./reply/emergency.ts";
export { FEEDBACK } from "./reply/feedback.ts";
export { figuresOf } from "./reply/figures.ts";
export { laterQuestion } from "./reply/follow-up-offers.ts";
export { labelledAnswers } from "./reply/input.ts";
export { emailFieldFor, missingContact } from "./reply/question.ts";
export { answersInWords, summaryOf, tapInWords } from "./reply/summary.ts";
export { ENGINE_VERSION, peek, step, stepWithLines } from "./step.ts";
