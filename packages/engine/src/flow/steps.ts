import type { Effect, State } from "#protocol";
import { withoutTrail } from "../facts.ts";
import { perFlow, remember } from "./cache.ts";
import type { AskNode, Flow, FlowNode, IdentifyNode, TaskNode } from "./flow.ts";
import type { Phrase } from "./phrases.ts";
import type { Text } from "./text.ts";
import { hasFollowUps, REMINDER_ADDRESS, waitedAt } from "./time.ts";

/** How a step that waits for someone other than the customer behaves. */
interface Task {
  /** What is set going when a conversation gets there: staff are told, or the worker runs it. */
  readonly effect: Extract<Effect["type"], "approval" | "task">;
  /** The conversation's status while it waits. */
  readonly status: State["status"];
  /** Said while it waits, where the node has no text. */
  readonly notice: Phrase;
  /** Whether its result may leave a field unsure. */
  readonly unsure: boolean;
  /** With no valid result, the customer is offered another try, or staff are asked to look. */
  readonly onFailure?: "offer_retry" | "call_staff";
}

export const TASKS: Readonly<Record<TaskNode["kind"], Task>> = {
  approve: { effect: "approval", status: "waiting_approval", notice: "waiting_approval", unsure: false },
  call: { effect: "task", status: "active", notice: "working", unsure: true, onFailure: "offer_retry" },
  assess: { effect: "task", status: "active", notice: "working", unsure: true, onFailure: "call_staff" },
};

/** One entry for each kind of step, so that a new kind does not compile until every table has it. */
export type StepTable<Input, Output> = {
  readonly [Kind in FlowNode["kind"]]: (node: FlowNode & { kind: Kind }, input: Input) => Output;
};

export const byStep = <Input, Output>(table: StepTable<Input, Output>, node: FlowNode, input: Input): Output =>
  (table[node.kind] as (node: FlowNode, input: Input) => Output)(node, input);

// A new kind passes for an old one here if it has that one's key.

export const isTask = (node: FlowNode): node is TaskNode => "fills" in node;

export const taskAt = (node: FlowNode | undefined) => (node && isTask(node) ? TASKS[node.kind] : undefined);

export const isQuestion = (node: FlowNode | undefined) => node !== undefined && "field" in node;

export const askedAt = (node: FlowNode | undefined) => (isQuestion(node) ? node.field : undefined);

/** A `confirm` or a `try`. With no edge for "I don't know", it hands off. */
export const ownsField = (node: FlowNode) => node.kind === "confirm" || node.kind === "try";

export const isTry = (node: FlowNode | undefined) => node?.kind === "try";

export const isHandoff = (node: FlowNode) => "reason" in node;

export const isUrgent = (node: FlowNode) => isHandoff(node) && node.urgent;

/** The fields that some hand-off asks for, and then the address for a reminder. */
export const collectedFields = perFlow(
  (flow): ReadonlySet<string> =>
    new Set([
      ...[flow.handoff, ...flow.nodes.values()].flatMap((it) => ("collect" in it ? it.collect : [])),
      ...(hasFollowUps(flow) ? [REMINDER_ADDRESS.name] : []),
    ]),
);

export const isIdentify = (node: FlowNode | undefined) => node?.kind === "identify";

/** The fields that a table identifies. */
export const identifiedFields = perFlow(
  (flow): ReadonlySet<string> => new Set([...flow.nodes.values()].filter(isIdentify).map((node) => node.identifies)),
);

const signQuestionsOf = perFlow(() => new Map<IdentifyNode, ReadonlyMap<string, AskNode>>());

/** By field, the question for each sign that the step may ask. The other signs only count once they are known. */
export function signQuestions(flow: Flow, node: IdentifyNode): ReadonlyMap<string, AskNode> {
  return remember(signQuestionsOf(flow), node, () => {
    const written = new Map([...flow.nodes.values()].filter(isQuestion).map((each) => [each.field, each]));
    const questions = node.table.signs.flatMap(({ field: { name, question, label } }): [string, AskNode][] => {
      const other = written.get(name);
      if (!isCustomers(flow, name) || identifiedFields(flow).has(name) || (other && ownsField(other))) return [];
      const words = { text: question ?? other?.text ?? label, help: other?.help ?? node.help };
      return [[name, { kind: "ask", id: node.id, edges: [], field: name, unsure: true, ...words }]];
    });
    return new Map(questions);
  });
}

/** Every question that a step may ask. */
export const questionsAt = (flow: Flow, node: FlowNode): readonly AskNode[] =>
  isIdentify(node) ? [...signQuestions(flow, node).values()] : isQuestion(node) ? [node] : [];

/** A step's `text` and `help`, and those of its questions. */
export function stepTexts(flow: Flow, node: FlowNode): Text[] {
  return [...new Set([node, ...questionsAt(flow, node)])]
    .flatMap((each) => ["text" in each ? each.text : undefined, "help" in each ? each.help : undefined])
    .filter((text) => text !== undefined);
}

/** The fields that a step's table goes by. */
export const signsAt = (node: FlowNode) => (isIdentify(node) ? node.table.signs.map(({ field }) => field.name) : []);

/** The fields that get their values at a step, but for its edges' outcomes. */
export function givenAt(flow: Flow, node: FlowNode): readonly string[] {
  if (node.kind === "wait") return [waitedAt(node.id)];
  if (isTask(node)) return node.fills;
  return [...questionsAt(flow, node).map(({ field }) => field), ...(isIdentify(node) ? [node.identifies] : [])];
}

/** The questions that ask each field. */
export const questionsByField = perFlow((flow): ReadonlyMap<string, readonly AskNode[]> => {
  const byField = new Map<string, AskNode[]>();
  for (const node of flow.nodes.values())
    for (const question of questionsAt(flow, node)) remember(byField, question.field, () => []).push(question);
  return byField;
});

/** A contact field is one that only a hand-off asks for, so its value is always meant for staff. */
export const isContact = (flow: Flow, field: string) =>
  collectedFields(flow).has(field) && !questionsByField(flow).has(field);

export const productsAt = (node: FlowNode) => ("products" in node ? node.products : []);

/** The fields that a task's result may set. */
export const settableFields = (node: TaskNode) => ("mayEdit" in node ? [...node.fills, ...node.mayEdit] : node.fills);

/** For each field that a task fills, that task. No customer may set or see these fields. */
export const tasksByField = perFlow(
  (flow): ReadonlyMap<string, TaskNode> =>
    new Map([...flow.nodes.values()].filter(isTask).flatMap((node) => node.fills.map((field) => [field, node]))),
);

/** Whether a customer may give a field its value. */
export const isCustomers = (flow: Flow, field: string) =>
  !tasksByField(flow).has(field) && !flow.fields.get(field)?.supplied;

/** The fields that a model fills from the customer's evidence. */
export const assessedFields = perFlow(
  (flow): ReadonlySet<string> =>
    new Set([...flow.nodes.values()].flatMap((node) => (node.kind === "assess" ? node.fills : []))),
);

export function customerFacts<T>(flow: Flow, facts: Readonly<Record<string, T>>): Readonly<Record<string, T>> {
  const filled = tasksByField(flow);
  return withoutTrail(
    filled.size === 0 ? facts : Object.fromEntries(Object.entries(facts).filter(([field]) => !filled.has(field))),
  );
}

/** Whether a computed value rests on a field that a task fills, which would give that field away to the customer. */
export const restsOnTask = (flow: Flow, name: string) =>
  flow.computed?.get(name)?.inputs.some((field) => tasksByField(flow).has(field)) ?? false;
