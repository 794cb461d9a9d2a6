import {
  alikeRows,
  type Flow,
  factOf,
  type Identification,
  type IdentifyNode,
  identify,
  isIdentify,
  type Path,
  questionsAt,
  rowAnswers,
  UNSURE,
  walk,
} from "#engine";
import type { Facts, Stepped } from "#protocol";
import { Mismatch, type RunTest } from "../test-result.ts";
import type { ScriptedCustomer } from "./scripted-customer.ts";
import { suitedTo, type WayIn, waysInto } from "./ways-into-table.ts";

/** A conversation at a table, or past it. */
interface Place {
  readonly stepped: Stepped;
  readonly values: Facts;
  /** Undefined if the answers have led away from the table, such as to an emergency. */
  readonly found: Identification | undefined;
  /** The table's questions so far, with their answers. */
  readonly answers: Facts;
  /** Where each answer has led. Rows that answer alike share these turns. */
  readonly onward: Map<string, Place>;
}

/**
 * Plays each row of each table from the start of a conversation, with the most telling answers that its cells allow.
 * Returns the rows that no true answers can identify. They are no test, since no fault of the questions is behind it.
 */
export async function testTableRows(flow: Flow, customer: ScriptedCustomer, paths: readonly Path[], run: RunTest) {
  const untested: string[] = [];
  for (const node of [...flow.nodes.values()].filter(isIdentify)) {
    const player = new RowPlayer(flow, node, customer);
    const waysIn = waysInto(flow, node, paths);
    const alike = alikeRows(node.table);
    for (const [row, candidate] of node.table.candidates.entries()) {
      const name = `${node.id}: ${candidate}`;
      const began = performance.now();
      const { isIdentified, fault } = player.playAll(waysIn, candidate);
      if (!isIdentified && (!fault || alike.has(row))) untested.push(name);
      else await run({ id: `row:${name}`, kind: "row", name, steps: [node.id] }, async () => failWith(fault), began);
    }
  }
  return untested;
}

function failWith(fault: Mismatch | undefined): void {
  if (fault) throw fault;
}

class RowPlayer {
  readonly #flow: Flow;
  readonly #node: IdentifyNode;
  readonly #customer: ScriptedCustomer;
  readonly #openings = new Map<string, Place>();

  constructor(flow: Flow, node: IdentifyNode, customer: ScriptedCustomer) {
    this.#flow = flow;
    this.#node = node;
    this.#customer = customer;
  }

  /** One way in is enough: on another, the earlier steps may know too little. */
  playAll(waysIn: readonly WayIn[], candidate: string): { isIdentified: boolean; fault?: Mismatch } {
    let fault: Mismatch | undefined;
    for (const wayIn of waysIn) {
      const suited = suitedTo(this.#flow, this.#node, wayIn, candidate);
      const end = suited && this.#play(this.#open(suited), candidate);
      if (!end?.found || end.found.next) continue;
      if (end.found.value === candidate) return { isIdentified: true };
      if (!fault && this.#couldIdentify(end, candidate)) fault = this.#faultAt(end, candidate);
    }
    return { isIdentified: false, fault };
  }

  #open(wayIn: WayIn): Place {
    const key = JSON.stringify(wayIn);
    const place = this.#openings.get(key) ?? this.#placeOf(this.#customer.startWith(wayIn, wayIn.facts), {});
    this.#openings.set(key, place);
    return place;
  }

  #play(from: Place, candidate: string): Place {
    const { stepped, found, answers, onward } = from;
    const sign = this.#node.table.signs.find(({ field }) => field.name === stepped.question?.field);
    if (!sign || !found?.next || stepped.state.current_node !== this.#node.id) return from;
    const [value = UNSURE] = rowAnswers(this.#node, sign, candidate, found.shares);
    const answer = { [sign.field.name]: value };
    const key = JSON.stringify(value);
    if (!onward.has(key)) {
      const next = this.#customer.press(stepped, answer);
      if (next.question?.field === sign.field.name && !isLedBack(next)) return from;
      // A way back forgets the answers at once, and the result with them.
      const facts = isLedBack(next) ? { ...stepped.state.facts, ...answer } : next.state.facts;
      onward.set(key, this.#placeOf(next, { ...answers, ...answer }, facts));
    }
    return this.#play(onward.get(key) as Place, candidate);
  }

  #placeOf(stepped: Stepped, answers: Facts, facts = stepped.state.facts): Place {
    const { values, identified } = walk(this.#flow, facts);
    return { stepped, values, found: identified?.get(this.#node.id), answers, onward: new Map() };
  }

  /** Whether the row would lead, had the table asked all that it may. */
  #couldIdentify({ values, found }: Place, candidate: string): boolean {
    const node = this.#node;
    const askable = new Set(questionsAt(this.#flow, node).map(({ field }) => field));
    const rest = node.table.signs
      .filter(({ field: { name } }) => askable.has(name) && factOf(values, name) === undefined)
      .map((sign) => [sign.field.name, rowAnswers(node, sign, candidate, found?.shares)[0] ?? UNSURE]);
    return identify(this.#flow, node, { ...values, ...Object.fromEntries(rest) }).value === candidate;
  }

  #faultAt({ found, answers }: Place, candidate: string): Mismatch {
    const { atMost, table, identifies } = this.#node;
    const needsQuestions = Object.keys(answers).length >= atMost;
    const cure = needsQuestions
      ? `More questions would identify it: raise at_most, which is ${atMost}.`
      : `Signs that were not asked would identify it: narrow the cells of these rows in ${table.file}.`;
    return new Mismatch(
      `Answers that fit the row "${candidate}" end as "${found?.value}": ${JSON.stringify(answers)}. ${cure}`,
      {
        code: needsQuestions ? "too_few_questions" : "wide_cells",
        key: identifies,
        got: found?.value,
        wanted: candidate,
      },
    );
  }
}

const isLedBack = ({ messages }: Stepped) => messages.some(({ code }) => code === "led_back");
