export { type CsvHeader, csvOptions, DELIMITERS } from "./csv-dialect.ts";
export {
  type Data,
  type Dict,
  dataOf,
  dictOf,
  flagOf,
  getIn,
  isDict,
  isList,
  listOf,
  moveEntry,
  namesOf,
  type Path,
  same,
  setIn,
  sizeOf,
  textOf,
} from "./data.ts";
export { isGroup, joinCondition, splitCondition } from "./flow/conditions.ts";
export { type Content, droppedContent } from "./flow/dropped.ts";
export { type Duration, durationText, parseDuration, secondsIn } from "./flow/duration.ts";
export {
  addEdge,
  connectBack,
  setCondition,
  setOnExit,
  splitByAnswer,
  unsplitAnswers,
  withoutWayBack,
} from "./flow/edges.ts";
export { renameFieldOutside } from "./flow/elsewhere.ts";
export { examplesOfFaqs, examplesPath, FAQS, renamedFaqs } from "./flow/examples.ts";
export { type Fix, fixFor } from "./flow/fixes.ts";
export { FormulaLabels } from "./flow/formula-labels.ts";
export { FORMULA_FUNCTIONS, fitsFormula, inputsOf, nameForFormula, testedIn, withSources } from "./flow/formulas.ts";
export { answeredAt, ownsField, STEP_KINDS, stepKindOf } from "./flow/kinds.ts";
export { FlowLabels, fieldNamesOf, isMonth, MONTH, operandNamesOf, typeOf, valueKey, valuesOf } from "./flow/names.ts";
export {
  dropProducts,
  namedProductsOf,
  replaceProduct,
  withCoveredNamed,
  withoutSampleDescriptions,
  withoutSteps,
} from "./flow/products.ts";
export { questionsBefore } from "./flow/questions-before.ts";
export {
  type Consequence,
  consequencesOf,
  removeField,
  removeNode,
  removeValue,
  renamePart,
  withUnusedId,
} from "./flow/remove.ts";
export { KEYS_OF_TYPE, setFieldType } from "./flow/retype.ts";
export {
  addComputed,
  addEmergency,
  addField,
  addGuard,
  addOption,
  append,
  type Created,
  endsAt,
  ensureHandoff,
  insertStep,
  mayEndAt,
  moveToFile,
  type NewStep,
  withLabels,
} from "./flow/steps.ts";
export { withoutStrayHandoff } from "./flow/stock-handoff.ts";
export { isLongOption, shownIn, shownTextsOf, textIn, withText } from "./flow/texts.ts";
export { allWaysOf, connect, EXIT_KEYS, guardWaysOf, startOf, type Way, waysOf, YES_NO_EXITS } from "./flow/ways.ts";
export { grouped } from "./grouped.ts";
export { alignNames, renamedIn, renamer } from "./merge/align-names.ts";
export { mergersFor, mergeWith } from "./merge/merge-data.ts";
export { mergeProjects } from "./merge/merge-projects.ts";
export { mapThree, otherThan, type Resolver, SIDES, sidesFor, type Three } from "./merge/sides.ts";
export { flowMentions } from "./merge/things.ts";
export { namer, slugOf } from "./namer.ts";
export {
  computedOf,
  fieldsOf,
  flowFilesOf,
  includesOf,
  isSigns,
  isTests,
  languagesOf,
  MAIN,
  nodesOf,
  operandsOf,
  type Part,
  type Project,
  rulesOf,
  sourceNameOf,
  tableNameOf,
} from "./project.ts";
export { openProject, saveProject } from "./project-files.ts";
export { CannotEdit, tryEdit } from "./refusal.ts";
export { replaceFlow } from "./replace-flow.ts";
export { cellWith, marksIn, overNewYear, type WrittenMark } from "./signs/cells.ts";
export { addSign, possibleSigns, removeRow, removeSign, SIGN_TYPES, setCell } from "./signs/edits.ts";
export { findSignsHeader } from "./signs/find-header.ts";
export { readSigns, signsLocator } from "./signs/read-signs.ts";
export { cellIn, namedTablesOf, type Signs, signsOf, TABLE_LIMITS, tableFileOf } from "./signs/table.ts";
export { type Lacking, lackingFor, uploadSigns } from "./signs/upload.ts";
export { finderOf, headingFinderOf } from "./signs/vocabulary.ts";
export { exportSigns, writeSigns } from "./signs/write-signs.ts";
export { unusedPictures } from "./unused-pictures.ts";
export { cleanText, commentsOf, toYaml } from "./yaml/emit.ts";
export { hasTooManyElements, YAML_LIMITS } from "./yaml/limits.ts";
export { lineAtPath, pathAt, readWithin, readYaml } from "./yaml/read.ts";
export { rewriteYaml } from "./yaml/rewrite.ts";
export { rewriteRows } from "./yaml/rewrite-rows.ts";
