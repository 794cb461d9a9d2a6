import { type Field, type Flow, fillers, summaryOf, UNSURE } from "#engine";
import type { Answers, Message, StoredTurn, Value } from "#protocol";
import { type Swap, scrubber } from "./scrubber.ts";

export const MASK = "•••";

/** What takes the place of a sensitive field's value, and of the words that gave it. */
export type StandIn = (field: Field) => { readonly value: Value; readonly words: string };

const masked: StandIn = () => ({ value: MASK, words: MASK });

/** A message that was read as one of these, and gave no fact, may still have been the answer. */
const UNPLACED = ["diagnose", "smalltalk", "off_topic", "correct"];

/**
 * The turns without the values of sensitive fields and the words that gave them, wherever those recur: in other
 * messages, the bot's and staff's too, in quotes, and in the model's raw replies. Their `mac` no longer holds.
 */
export function maskSensitive(flow: Flow, turns: readonly StoredTurn[], standIn: StandIn = masked): StoredTurn[] {
  const fields = new Map([...flow.fields].filter(([, field]) => field.sensitive));
  if (fields.size === 0) return [...turns];
  const wordsFor = (name: string | undefined) => {
    const field = fields.get(name ?? "");
    return field && standIn(field).words;
  };
  const { written, chosen } = swapsOf(flow, turns, standIn);
  const scrub = scrubber(written);
  const scrubBot = scrubber([...written, ...chosen]);

  return turns.map((turn) => {
    const { input, model, question } = turn;
    const reading = model?.reading;
    const quotes = (reading?.updates ?? []).flatMap(({ field, quote }): Swap[] => {
      const by = wordsFor(field);
      return by === undefined ? [] : [[quote, by]];
    });
    const scrubOwn = quotes.length > 0 ? scrubber([...written, ...quotes]) : scrub;
    const unplaced = !reading || (reading.updates.length === 0 && UNPLACED.includes(reading.route));
    // Where nothing tells which of the words are the value, they all go.
    const whole = wordsFor(reading?.refused.find((name) => fields.has(name)) ?? (unplaced ? turn.asked : undefined));
    const text = input.text === undefined ? undefined : (whole ?? scrubOwn(input.text));
    const hide = <V extends Value | null>(name: string, value: V): V | Value => {
      const field = flow.fields.get(name);
      if (value === null || value === UNSURE) return value;
      if (field?.sensitive) return standIn(field).value;
      return field?.type === "text" && typeof value === "string" ? scrub(value) : value;
    };
    const hideAll = (answers: Answers) =>
      Object.fromEntries(Object.entries(answers).map(([name, value]) => [name, hide(name, value)]));
    const result = input.staff?.result;
    // A quote is a piece of its evidence, and so as sensitive as that.
    const quoted = (name: string, words: string) =>
      [name, ...(fillers(flow).get(name)?.inputs ?? [])].map(wordsFor).find(Boolean) ?? scrub(words);
    const message = (said: Message): Message => ({
      ...said,
      ...scrubbed(said, said.role === "bot" ? scrubBot : scrub),
      report: said.report?.map((item) => ({
        ...item,
        value: hide(item.field, item.value),
        text: wordsFor(item.field) ?? scrub(item.text),
        quote: item.quote && quoted(item.field, item.quote),
      })),
      because: said.because?.map((cause) => ({ ...cause, text: wordsFor(cause.field) ?? scrub(cause.text) })),
    });
    return {
      ...turn,
      input: {
        ...input,
        text,
        answers: input.answers && hideAll(input.answers),
        staff: input.staff && {
          ...input.staff,
          text: input.staff.text && scrub(input.staff.text),
          note: input.staff.note && scrub(input.staff.note),
          result: result && {
            ...result,
            facts: Object.fromEntries(Object.entries(result.facts).map(([name, value]) => [name, hide(name, value)])),
            evidence:
              result.evidence &&
              Object.fromEntries(
                Object.entries(result.evidence).map(([name, { quote, reason }]) => [
                  name,
                  { quote: quoted(name, quote), reason: quoted(name, reason) },
                ]),
              ),
          },
        },
      },
      model: model && {
        ...model,
        // A raw reply may spell the words with escapes, or in a way of its own.
        raw: model.raw && (text !== input.text || quotes.length > 0 ? MASK : scrub(model.raw)),
        reading: model.reading && {
          ...model.reading,
          updates: model.reading.updates.map((update) => ({
            ...update,
            value: hide(update.field, update.value),
            quote: whole ?? wordsFor(update.field) ?? scrubOwn(update.quote),
          })),
        },
      },
      changes: turn.changes.map((change) => ({ ...change, value: hide(change.field, change.value) })),
      messages: turn.messages.map(message),
      question: question && {
        ...question,
        ...scrubbed(question, scrubBot),
        suggested: hide(question.field, question.suggested),
      },
    };
  });
}

/** Markup holds the same words with escapes, so it goes when any of them do. */
function scrubbed(said: { text: string; markup?: string | undefined }, scrub: (text: string) => string) {
  const text = scrub(said.text);
  return text === said.text ? { text } : { text, markup: undefined };
}

/** `written` is what the customer wrote. `chosen` is a choice or a small number in words, which only the bot repeats. */
function swapsOf(flow: Flow, turns: readonly StoredTurn[], standIn: StandIn) {
  const written: Swap[] = [];
  const chosen: Swap[] = [];
  for (const { input, model, changes } of turns) {
    const pressed = Object.entries(input.answers ?? {}).map(([field, value]) => ({ field, value }));
    for (const { field: name, value } of [...pressed, ...(model?.reading?.updates ?? []), ...changes]) {
      const field = flow.fields.get(name);
      if (!field?.sensitive || value === null || value === UNSURE) continue;
      const by = standIn(field).words;
      if (field.type === "text") for (const words of partsOf(String(value), field.format)) written.push([words, by]);
      else if (field.type === "number") (String(value).length > 3 ? written : chosen).push([String(value), by]);
      else {
        for (const language of flow.languages)
          for (const { text } of summaryOf(flow, language, { [name]: value })) chosen.push([text, by]);
      }
    }
  }
  return { written, chosen };
}

/** A name comes back in parts: "Ana Ruiz" is later greeted as "Ana". */
function partsOf(value: string, format: string | undefined): string[] {
  const words = value.split(/[\s,]+/);
  return format || words.length > 4 ? [value] : [value, ...words.filter((word) => word.length >= 3)];
}

/** A conversation's flow, in which a field that has been marked sensitive since it began is so too. */
export function withLiveSensitivity(flow: Flow, live: Flow): Flow {
  const marked = [...live.fields.values()].filter(({ sensitive }) => sensitive);
  const fields = marked.map(
    (field) => [field.name, { ...(flow.fields.get(field.name) ?? field), sensitive: true }] as const,
  );
  return fields.every(([name]) => flow.fields.get(name)?.sensitive)
    ? flow
    : { ...flow, fields: new Map([...flow.fields, ...fields]) };
}
