import {
  askedAt,
  customerFacts,
  difference,
  type Flow,
  type FlowNode,
  factOf,
  isCustomers,
  isQuestion,
  isSayable,
  isTask,
  nodeOf,
  type Path,
  sameValue,
  searchGraph,
  TRAIL,
  UNSURE,
  waitedAt,
  walk,
  withAnswers,
} from "#engine";
import type { Answers, Event, Facts, Stepped } from "#protocol";
import type { Rehearsal } from "../rehearsal.ts";
import { errorDetails, Mismatch } from "../test-result.ts";
import { figureInputsOf, valuesByEdge } from "./figure-inputs.ts";
import { textValueIn } from "./meaning-of-example.ts";
import { type Fork, forkName, outcomesBefore, pickFacts, type ScriptTurn, stepsOf } from "./script.ts";

/** Types an example where it can, presses buttons where it cannot, and checks how each message was read. */
export class ScriptedCustomer {
  /** The examples that were typed, by their edge. */
  readonly sent = new Map<Fork["edge"], Set<string>>();
  /** Examples that a live model read rightly but with doubt. */
  readonly suggested = new Set<string>();
  /** By node, the first conversation that stood where time must pass. */
  readonly atRest = new Map<string, Stepped>();
  readonly #rehearsal: Rehearsal;
  readonly #flow: Flow;
  readonly #tasksAndWaits: readonly FlowNode[];
  readonly #failures = new Map<string, string | null>();

  constructor(rehearsal: Rehearsal) {
    this.#rehearsal = rehearsal;
    this.#flow = rehearsal.context.version.flow;
    const { nodes, start } = this.#flow;
    // Some are reached only from a guard.
    const order = new Set([...searchGraph(nodes, start).order, ...nodes.values()]);
    this.#tasksAndWaits = [...order].filter((node) => isTask(node) || node.kind === "wait");
  }

  /** Gives the customer's facts as buttons, and the others as the results of their steps or by going on from their waits, in the order of the flow. The messages are those of all these turns. */
  press(from: Stepped, facts: Facts): Stepped {
    const own = Object.entries(customerFacts(this.#flow, facts)).filter(([name]) => isCustomers(this.#flow, name));
    const answers = Object.fromEntries(own);
    let stepped = Object.keys(answers).length > 0 ? this.#rehearsal.send(from, { type: "answers", answers }) : from;
    for (const node of this.#tasksAndWaits) {
      this.#noteRest(stepped);
      if (factOf(stepped.state.facts, TRAIL) !== factOf(from.state.facts, TRAIL)) break;
      const event = eventAt(node, stepped, facts);
      if (!event) continue;
      const next = this.#rehearsal.send(stepped, event);
      stepped = stepped === from ? next : { ...next, messages: [...stepped.messages, ...next.messages] };
    }
    this.#noteRest(stepped);
    return stepped;
  }

  #noteRest(stepped: Stepped): void {
    const { snapshot, state } = stepped;
    const isHere = snapshot.follow_ups?.some(({ node }) => node === state.current_node);
    if (isHere && !this.atRest.has(state.current_node)) this.atRest.set(state.current_node, stepped);
  }

  /** A new conversation, in the month that these facts have. */
  startFor(facts: Facts): Stepped {
    return this.#rehearsal.inMonth(this.#rehearsal.monthIn(facts)).start();
  }

  /** A new conversation, with the path's earlier laps pressed and then `facts`. */
  startWith({ laps = [], facts: all }: Pick<Path, "facts" | "laps">, facts: Facts): Stepped {
    return [...laps, facts].reduce((at, lap) => this.press(at, lap), this.startFor(all));
  }

  async play(from: Stepped, path: Path, { facts, fork }: ScriptTurn, text = fork?.edge.examples[0]): Promise<Stepped> {
    const said = text === undefined ? undefined : this.sayable(from, path.facts, facts, text);
    if (!fork || !said || text === undefined) return this.press(from, facts);
    this.sent.set(fork.edge, (this.sent.get(fork.edge) ?? new Set()).add(text));
    this.#refuseDuplicate(fork, text);
    if (!this.#rehearsal.model && !this.#rehearsal.isExact(from, text)) return this.type(from, text, said);

    const key = JSON.stringify([fork.node, fork.index, text]);
    if (!this.#failures.has(key)) this.#failures.set(key, await this.#failureOfReading(from, path, fork, said, text));
    const failure = this.#failures.get(key);
    if (failure) throw new Mismatch(failure, { code: "misread", text, steps: stepsOf(fork) });
    // The words may say more than the example's point, or another number, which must not lead this test off its path.
    return this.press(from, said);
  }

  /** Types a message for the scripted model, which must be able to set all that it says. */
  async type(from: Stepped, text: string, facts: Facts): Promise<Stepped> {
    const { stepped, read } = await this.#rehearsal.type(from, text, { facts });
    // An answer that takes a way back is forgotten at once.
    const isLedBack = stepped.messages.some(({ code }) => code === "led_back");
    const lost = Object.keys(facts).filter(
      (field) => !isLedBack && !sameValue(factOf(stepped.state.facts, field), facts[field]),
    );
    if (lost.length > 0)
      throw new Mismatch(`"${text}" could not set ${lost.join(", ")}.${errorDetails(read)}`, {
        code: "unset",
        text,
        wanted: pickFacts(facts, lost),
      });
    this.#noteRest(stepped);
    return stepped;
  }

  /** The `facts` as `text` would state them, or undefined when only a button can. `all` are the path's facts. */
  sayable({ question, state }: Stepped, all: Facts, facts: Facts, text: string): Facts | undefined {
    const said = { ...facts };
    for (const [name, value] of Object.entries(facts)) {
      const field = this.#flow.fields.get(name);
      const held = factOf(state.facts, name) !== undefined;
      if (!field || !isSayable(this.#flow, field) || (field.onlyWhenAsked && !held && question?.field !== name))
        return undefined;
      if (held && (field.type === "list" || (field.type === "text" && field.append))) return undefined;
      if (field.type !== "text" || value === UNSURE || text.includes(String(value))) continue;
      const words = textValueIn(field, text);
      if (!words || !sameValue(walk(this.#flow, { ...all, [name]: words }).path, walk(this.#flow, all).path))
        return undefined;
      said[name] = words;
    }
    return said;
  }

  /** A model sees only the question and the message, so one message cannot stand for two answers. */
  #refuseDuplicate(fork: Fork, text: string): void {
    const node = this.#flow.nodes.get(fork.node ?? "");
    const onlyAsked = ({ when }: Fork["edge"]) => !when || (when.kind === "test" && when.field === askedAt(node));
    if (!isQuestion(node) || !onlyAsked(fork.edge)) return;
    if (node.edges.slice(0, fork.index).some((edge) => edge.examples.includes(text) && onlyAsked(edge))) {
      throw new Mismatch(`"${text}" is the example of ${forkName(fork)} and of an earlier edge of the same question.`, {
        code: "shared_example",
        text,
        steps: stepsOf(fork),
      });
    }
  }

  async #failureOfReading(from: Stepped, path: Path, fork: Fork, said: Facts, text: string): Promise<string | null> {
    const { stepped, read } = await this.#rehearsal.type(from, text);
    const unsaid = Object.fromEntries(Object.keys(said).map((field) => [field, null]));
    let heard = difference(from.state.facts, stepped.state.facts);
    // An answer that takes a way back is forgotten at once, so only the reading still has it.
    if (stepped.messages.some(({ code }) => code === "led_back"))
      heard = Object.fromEntries(read.reading?.updates.map(({ field, value }) => [field, value]) ?? []);
    const takesFork = (answers: typeof heard) => {
      const facts = withAnswers(path.facts, { ...unsaid, ...answers });
      const { guard, path: nodes, taken } = walk(this.#flow, facts);
      const index = fork.node === null ? guard : taken[nodes.lastIndexOf(fork.node)];
      return index === fork.index || this.#couldTake(path, fork, facts, answers);
    };
    // An `otherwise` is also taken when nothing was heard at all.
    const onTopic = (answers: typeof heard) => Object.keys(said).some((field) => Object.hasOwn(answers, field));
    const isHandedOff = stepped.snapshot.custody.holder.status === "requested";
    if (!isHandedOff && onTopic(heard) && takesFork(heard)) return null;
    const tapped = { ...heard, ...stepped.snapshot.doubts };
    if (!isHandedOff && onTopic(tapped) && takesFork(tapped)) {
      this.suggested.add(text);
      return null;
    }
    return `"${text}" should take ${forkName(fork)}, but was read as ${stepped.route} with ${JSON.stringify(heard)}.${errorDetails(read)}`;
  }

  /** An example gives one input of a formula, and its author had the others in mind. So any that take the edge will do. */
  #couldTake(path: Path, fork: Fork, facts: Facts, heard: Answers): boolean {
    const flow = this.#flow;
    const edges = fork.node === null ? flow.guards : nodeOf(flow, fork.node).edges;
    const outcomes = outcomesBefore(flow, path, fork);
    const isFree = (field: string) => !Object.hasOwn(heard, field) && !Object.hasOwn(outcomes, field);
    const free = figureInputsOf(flow, edges.slice(0, fork.index + 1)).filter(isFree);
    return free.length > 0 && valuesByEdge(flow, edges, { ...facts, ...outcomes }, free)[fork.index] !== undefined;
  }
}

/** The event that gives a task or a wait its part of `facts`. A wait can be ended only while it is under way. */
function eventAt(node: FlowNode, { state }: Stepped, facts: Facts): Event | undefined {
  if (!isTask(node)) {
    const isOver = state.current_node === node.id && factOf(facts, waitedAt(node.id)) !== undefined;
    return isOver ? { type: "action", action: "go_on" } : undefined;
  }
  const result = { node: node.id, facts: pickFacts(facts, node.fills) };
  return Object.keys(result.facts).length > 0 ? { type: "result", result } : undefined;
}
