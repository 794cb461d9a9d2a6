import { taskOf } from "#conversation";
import {
  customerFacts,
  type Field,
  factOf,
  localize,
  type Path,
  sameValue,
  type TextField,
  taskAt,
  UNSURE,
  type Version,
  walk,
  whyInvalid,
} from "#engine";
import { allFigureInputs, pickFacts, type ScriptTurn, type SeededRandom, scriptOf, valuesToTry } from "#harness";
import type { Facts, Value } from "#protocol";
import type { DemoChat } from "./demo-chat.ts";

const NOISE = ["???", "...", "asdf", "mmm", "?!"];

/** A generated customer, who answers toward one path and says nothing but the flow's own examples. */
export function demoCustomer(chat: DemoChat, version: Version, path: Path, random: SeededRandom) {
  const { flow, knowledge } = version;
  const script = scriptOf(flow, path);
  const typingOdds = random.pick([0.2, 0.6, 0.9, 1]) ?? 1;

  /** Answers up to `most` questions. It stops at an ending, where staff must approve, and at a wait that is not over. */
  async function answer(most = 60) {
    for (let given = 0; given < most; given++) if (!(await answerOne())) return;
  }

  async function rate() {
    if (chat.turn.state.status === "completed") await chat.comeBack();
    if (chat.turn.offers?.some(({ kind }) => kind === "feedback") && random.chance(0.7))
      await chat.send({ action: random.chance(0.8) ? "helped" : "not_helped" });
  }

  async function typeNoise(times: number) {
    for (let said = 0; said < times; said++) await chat.type(random.pick(NOISE) ?? "", {});
  }

  async function askFaq() {
    const faq = random.pick([...knowledge.faqs.values()]);
    const text = faq && exampleOf(faq.examples);
    if (faq && text) await chat.type(text, { route: "faq", faq_id: faq.id });
  }

  /** Types the next answer just as the model fails. */
  async function meetFailure() {
    const examples = turnFor(chat.turn.question?.field ?? "")?.fork?.edge.examples;
    await chat.type(exampleOf(examples) ?? "...", "fails");
  }

  async function correct() {
    const item = random.pick(chat.turn.summary.filter(({ type }) => type === "enum" || type === "boolean"));
    const other = item && random.pick(item.options.filter(({ value }) => !sameValue(value, item.value)));
    await chat.send(item && other ? { answers: { [item.field]: other.value } } : { action: "back" });
  }

  async function triggerGuard(guarded: Path) {
    const turn = scriptOf(flow, guarded).find(({ fork }) => fork?.node === null);
    if (turn && !(await say(turn))) await chat.send({ answers: turn.facts });
  }

  /** Gives the waiting step the result that the path needs. No endpoint or model is called. */
  async function finishTask(approving: boolean): Promise<boolean> {
    const task = taskOf(flow, await chat.session());
    if (!task || (taskAt(task.node)?.effect === "approval") !== approving) return false;
    const fields = task.open.flatMap((name) => flow.fields.get(name) ?? []);
    const facts: Facts = Object.fromEntries(fields.map((field) => [field.name, answerTo(field)]));
    return chat.staff({ action: "result", basis: task.basis, result: { node: task.node.id, facts } });
  }

  async function answerOne(): Promise<boolean> {
    const { question } = chat.turn;
    const field = question && flow.fields.get(question.field);
    if (!field) return chat.turn.state.status === "waiting" ? passWait() : finishTask(false);
    const turn = turnFor(field.name);
    // An example names its own number, which would not be the one that the dose is worked out from.
    const isFigure = field.type === "number" && allFigureInputs(flow).has(field.name);
    const typed = turn && !path.laps && !isFigure && random.chance(typingOdds) && (await say(turn));
    if (typed && chat.turn.question?.field !== field.name) return true;
    return chat.send({ answers: { [field.name]: answerTo(field) } });
  }

  async function passWait(): Promise<boolean> {
    return random.chance(0.25) ? chat.send({ action: "go_on" }) : chat.comeBack();
  }

  function turnFor(field: string): ScriptTurn | undefined {
    return script.find(({ facts, fork }) => fork && Object.hasOwn(facts, field));
  }

  async function say({ facts, fork }: ScriptTurn): Promise<boolean> {
    const text = exampleOf(fork?.edge.examples);
    const sayable = Object.keys(customerFacts(flow, facts)).filter(
      (name) => !["text", "photo"].includes(flow.fields.get(name)?.type ?? ""),
    );
    return text !== undefined && sayable.length > 0 && chat.type(text, { facts: pickFacts(facts, sayable) });
  }

  function answerTo(field: Field): Value {
    const walked = chat.turn.state.path.length;
    const lap = walk(flow, path.facts).laps.filter((start) => start < walked).length;
    const meant = factOf(path.laps?.[lap] ?? path.facts, field.name);
    if (field.type === "photo" && chat.turn.question?.options.length) return UNSURE;
    if (field.type === "text") return meant === UNSURE ? meant : (placeholderFor(field, chat.turn.language) ?? UNSURE);
    return meant ?? random.pick(valuesToTry(flow, field).filter((value) => value !== UNSURE)) ?? UNSURE;
  }

  /** Examples name no language. Where there are as many for each, they are taken to follow the flow's order. */
  function exampleOf(examples: readonly string[] = []): string | undefined {
    const { languages } = flow;
    const each = examples.length / languages.length;
    const from = languages.indexOf(chat.turn.language) * each;
    return random.pick(Number.isInteger(each) ? examples.slice(from, from + each) : examples);
  }

  return { answer, rate, typeNoise, askFaq, meetFailure, correct, triggerGuard, finishTask };
}

export type Customer = ReturnType<typeof demoCustomer>;

/** From the ranges that are reserved for examples, so they reach nobody. */
const BY_FORMAT = { email: "demo@example.com", phone: "+1 202 555 0100", url: "https://example.com/" };

/** What a generated customer writes in a text field: plainly nobody's name, number or story. */
function placeholderFor(field: TextField, language: string): string | undefined {
  const wanted = field.format ? BY_FORMAT[field.format] : `(${localize(field.label, language)})`;
  return [wanted, "-"].find((text) => !whyInvalid(field, text));
}
