import {
  type Field,
  type Flow,
  MESSAGE_LENGTH,
  measureIn,
  ROUTES_WITH_NO_REQUEST,
  summaryOf,
  type TextField,
  tasksByField,
  UNSURE,
} from "#engine";
import { mapInSlices, yieldToEventLoop } from "#pool";
import {
  type Card,
  isCustomerTurn,
  type Message,
  type StoredTurn,
  type TaskResult,
  type Update,
  type Value,
} from "#protocol";
import { writeNumber } from "#text";
import { allowlist } from "./allowlist.ts";
import { onlyDigits } from "./long-numbers.ts";
import { nameParts } from "./name-parts.ts";
import { ownWording } from "./own-wording.ts";
import { type Replacement, replacer } from "./replacer.ts";
import { isSensitive, sensitiveFigures } from "./sensitive-figures.ts";
import { sensitiveOutcomes } from "./sensitive-outcomes.ts";
import { strayContacts } from "./stray-contacts.ts";

export const MASK = "•••";

/** What takes the place of a sensitive field's value, and of the words that gave it. */
export type StandIn = (field: Field) => { readonly value: Value; readonly words: string };

const masked: StandIn = () => ({ value: MASK, words: MASK });

/** A message that was read as one of these, and gave no fact, may still have been the answer. */
const UNPLACED = [...ROUTES_WITH_NO_REQUEST, "correct", "product", "stop"];

// The keys that leave as they are: they hold only what the shop wrote, or what Senda counted.
const CARD = ["id", "summary", "usage", "warnings", "ref", "withdrawn", "replaced", "done"] as const;
const INPUT = [
  "field",
  "type",
  "label",
  "options",
  "min",
  "max",
  "integer",
  "unit",
  "units",
  "max_length",
  "format",
  "append",
  "image",
  "alt",
] as const;
const MESSAGE = [
  "role",
  "kind",
  "code",
  "field",
  "faq_id",
  "node",
  "product_ids",
  "listed_ids",
  "withdrawn",
  "done",
  "urgent",
  "opens_at",
  "photo",
  "audio",
  "image",
  "alt",
] as const;
const TURN = [
  "turn",
  "at",
  "asked",
  "overtaken",
  "rules",
  "shelf",
  "timing",
  "later_feedback",
  "live_version",
  "trial_version",
  "status",
  "result",
  "handoff_reason",
  "effects",
] as const;
const ENVELOPE = [
  ...(["session_id", "current_node", "route", "product_ids", "flow_version", "release", "trace_id"] as const),
  ...(["model_id", "prompt_version", "llm_calls", "tokens", "latency_ms", "errors"] as const),
];

/** Packs that were counted from a sensitive need give it away, and so does all that tells their size. */
function maskedCard(flow: Flow, { node }: Message, card: Card): Card {
  // A message that was stored with no step may be of any.
  const steps = node === undefined ? [...flow.nodes.values()] : [flow.nodes.get(node)];
  const isHidden = steps.some(
    (step) => step?.kind === "recommend" && step.quantity && isSensitive(flow, step.quantity.field),
  );
  const { variant, quantity, packs, total }: Partial<Card> = isHidden ? {} : card;
  const { name = card.id, price, url, image }: Partial<Card> = isHidden && card.packs ? {} : card;
  return allowlist(card, CARD, { name, price, url, image, variant, quantity, packs, total, cart_url: undefined });
}

/**
 * The turns without the values of sensitive fields, the words that gave them, and any phone number or email address
 * that a person wrote, wherever those recur: in other messages, the bot's and staff's too, in quotes, and in the
 * model's raw replies. Only the keys named here leave. `wanted` is what to mask of them, if that is less than all.
 */
export async function maskSensitive(
  flow: Flow,
  turns: readonly StoredTurn[],
  standIn = masked,
  wanted = turns,
): Promise<StoredTurn[]> {
  const fields = new Map([...flow.fields].filter(([, field]) => field.sensitive));
  const wordsFor = (name: string | undefined) => {
    const field = fields.get(name ?? "");
    return field && standIn(field).words;
  };
  const { written, repeatable, parts } = await replacementsIn(flow, turns, standIn);
  const mask = replacer(written);
  const maskBot = replacer([...repeatable, ...parts], ownWording(flow));
  // FAQ answers and the emergency line are written outside the flow, and can take in only whole values.
  const maskAnswer = replacer(repeatable, ownWording(flow));
  function maskerOf({ role, faq_id, code }: Message) {
    if (role !== "bot") return mask;
    return faq_id || code === "emergency_line" ? maskAnswer : maskBot;
  }

  return mapInSlices(wanted, (turn) => {
    const { input, model, question } = turn;
    const reading = model?.reading;
    const quotes = (reading?.updates ?? []).flatMap(({ field, quote }): Replacement[] => {
      const by = wordsFor(field);
      return by === undefined ? [] : [[quote, by]];
    });
    const maskOwn = (words: string) => mask(words, quotes);
    const unplaced = !reading || (reading.updates.length === 0 && UNPLACED.includes(reading.route));
    // Where nothing tells which of the words are the value, they all go.
    const whole = wordsFor(reading?.refused.find((name) => fields.has(name)) ?? (unplaced ? turn.asked : undefined));
    const text = input.text === undefined ? undefined : (whole ?? maskOwn(input.text));
    const isBoxed = model !== undefined && input.text === undefined;
    const hide = <V extends Value | null>(name: string, value: V): V | Value => {
      const field = flow.fields.get(name);
      if (value === null || value === UNSURE) return value;
      if (field?.sensitive) return standIn(field).value;
      return field?.type === "text" && typeof value === "string" ? mask(value) : value;
    };
    const { staff } = input;
    // A quote is a piece of its evidence, and so as sensitive as that.
    const quoted = (name: string, words: string) =>
      [name, ...(tasksByField(flow).get(name)?.inputs ?? [])].map(wordsFor).find(Boolean) ?? mask(words);
    const message = (said: Message) =>
      allowlist(said, MESSAGE, {
        ...replaced(said, maskerOf(said)),
        products: said.products?.map((card) => maskedCard(flow, said, card)),
        compared: said.compared,
        cart_url: undefined,
        workings: said.workings?.map((it) =>
          isSensitive(flow, it.name) ? { name: it.name, label: it.label, text: MASK } : it,
        ),
        report: said.report?.map((item) =>
          flow.computed?.has(item.field) && isSensitive(flow, item.field)
            ? { field: item.field, label: item.label, value: MASK, text: MASK }
            : allowlist(item, ["field", "label"], {
                value: hide(item.field, item.value),
                text: wordsFor(item.field) ?? mask(item.text),
                quote: item.quote && quoted(item.field, item.quote),
              }),
        ),
        because: said.because?.map((cause) =>
          allowlist(cause, ["field", "label"], { text: wordsFor(cause.field) ?? mask(cause.text) }),
        ),
      });
    const result = (given: TaskResult) =>
      allowlist(given, ["node", "failed"], {
        facts: each(given.facts, hide),
        evidence:
          given.evidence &&
          each(given.evidence, (name, { quote, reason }) => ({
            quote: quoted(name, quote),
            reason: quoted(name, reason),
          })),
      });
    const update = (given: Update) =>
      allowlist(given, ["field", "certain", "remove", "another"], {
        value: hide(given.field, given.value),
        said: fields.has(given.field) ? undefined : given.said,
        quote: whole ?? wordsFor(given.field) ?? maskOwn(given.quote),
      });

    return allowlist(turn, TURN, {
      message_id: null,
      offers: undefined,
      resumed_from: undefined,
      snapshot_hash: undefined,
      mac: "",
      envelope: allowlist(turn.envelope, ENVELOPE, {}),
      input: allowlist(input, ["action", "after", "refers", "photo", "attachment", "early", "refused"], {
        text,
        answers: input.answers && each(input.answers, hide),
        // A file's name, a place and a contact card are mostly somebody's name, address or number.
        file: input.file && allowlist(input.file, ["kind", "id", "size", "fault"], { name: input.file.name && MASK }),
        shared: input.shared && { kind: input.shared.kind, lines: [MASK] },
        staff:
          staff &&
          allowlist(staff, ["action", "basis", "approved", "by", "photo", "after", "assignee"], {
            text: staff.text && mask(staff.text),
            note: staff.note && mask(staff.note),
            result: staff.result && result(staff.result),
          }),
      }),
      model:
        model &&
        allowlist(model, ["prompt_hash"], {
          // A raw reply may spell the words with escapes, or in a way of its own.
          raw: model.raw && (text !== input.text || quotes.length > 0 || isBoxed ? MASK : mask(model.raw)),
          reading:
            model.reading &&
            allowlist(
              model.reading,
              [
                "route",
                "refused",
                "refused_units",
                "faq_id",
                "product_id",
                "product_ids",
                "smalltalk",
                "language",
                "helped",
                "action",
                "partial",
              ],
              {
                updates: model.reading.updates.map(update),
              },
            ),
        }),
      changes: turn.changes.map((change) =>
        allowlist(change, ["field", "source"], { value: hide(change.field, change.value) }),
      ),
      messages: turn.messages.map(message),
      question:
        question &&
        allowlist(question, INPUT, {
          ...replaced(question, maskBot),
          suggested: hide(question.field, question.suggested),
          said: fields.has(question.field) ? undefined : question.said,
        }),
    });
  });
}

/** Hides, in a text that was written about these turns, what the customer wrote for a sensitive field. */
export async function textMasker(flow: Flow, turns: readonly StoredTurn[]) {
  return replacer((await replacementsIn(flow, turns, masked)).written);
}

/** What is masked of what the customer and staff wrote. A number is given as its bare digits. */
export async function maskedValues(flow: Flow, turns: readonly StoredTurn[]): Promise<string[]> {
  const own = turns.filter((turn) => isCustomerTurn(turn) || (turn.input.staff?.text ?? turn.input.staff?.note));
  return (await replacementsIn(flow, own, masked)).written.map(([words]) => onlyDigits(words) || words);
}

const each = <From, To>(record: Readonly<Record<string, From>>, change: (name: string, value: From) => To) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(name, value)]));

/** Markup holds the same words with escapes, so it goes when any of them do. */
function replaced(said: { text: string; markup?: string }, mask: (text: string) => string) {
  const text = mask(said.text);
  return { text, markup: text === said.text ? said.markup : undefined };
}

/**
 * `written` is all to hide in what people wrote. The bot can repeat only values, so `repeatable` has no contact that
 * was merely mentioned, and does have choices and small numbers in words. `parts` are the single words of names.
 */
async function replacementsIn(flow: Flow, turns: readonly StoredTurn[], standIn: StandIn) {
  const mentioned: Replacement[] = [];
  const values: Replacement[] = [];
  const echoed: Replacement[] = [];
  const parts: Replacement[] = [];
  const replacementOf = ({ format, words }: Contact): Replacement => [words, standIn({ ...STRAY, format }).words];
  const addNumber = (figures: string, by: string) => (figures.length > 3 ? values : echoed).push([figures, by]);
  for (const figures of await sensitiveFigures(flow, turns)) addNumber(figures, MASK);
  const addChoice = (text: string, by: string) => echoed.push([text, by, /^\p{Lu}/u.test(text)]);
  for (const { field, text } of sensitiveOutcomes(flow)) addChoice(text, standIn(field).words);
  for (const { input, model, changes } of turns) {
    await yieldToEventLoop();
    for (const contact of contactsIn(flow, input, changes)) mentioned.push(replacementOf(contact));
    const pressed = Object.entries(input.answers ?? {}).map(([field, value]) => ({ field, value }));
    const given = [...pressed, ...(model?.reading?.updates ?? [])];
    for (const { value } of [...given, ...changes.filter(({ source }) => source !== "call")])
      if (typeof value === "string") for (const contact of strayContacts(value)) echoed.push(replacementOf(contact));
    for (const { field: name, value, said, quote = "" } of [...given, ...changes] as Given[]) {
      const field = flow.fields.get(name);
      if (!field?.sensitive || field.type === "photo" || value === null || value === UNSURE) continue;
      // What was typed into a box and not taken, such as a call for help, is no part of a name.
      if (field.type === "text" && model && input.answers?.[name] && !changes.some((it) => it.field === name)) continue;
      const by = standIn(field).words;
      if (field.type === "text") {
        const { whole, words } = field.format
          ? { whole: [String(value), by] as const, words: [] }
          : nameParts(flow, String(value), by);
        values.push(whole);
        parts.push(...words);
      } else if (field.type === "number") {
        const all = waysToWrite(flow, field, value, said);
        // "5 ft 6 in" holds none of the figures that it adds up to.
        const isCompound = /\d/.test(quote) && !all.some((figures) => quote.includes(figures));
        for (const figures of isCompound ? [...all, quote] : all) addNumber(figures, by);
      } else {
        for (const language of flow.languages)
          for (const { text } of summaryOf(flow, language, { [name]: value })) addChoice(text, by);
      }
    }
  }
  return {
    written: distinct([...mentioned, ...parts, ...values]),
    repeatable: distinct([...echoed, ...values]),
    parts: distinct(parts),
  };
}

type Given = Pick<Update, "field" | "value" | "said"> & { readonly quote?: string };

/** A number in each way that the bot writes it, and so too the one that it was converted from. */
function waysToWrite({ languages }: Flow, field: Field, value: Value, said: Update["said"]): string[] {
  const typed = languages.map((language) => measureIn(field, value, language)?.amount);
  const numbers = [value, said?.amount, ...typed].filter((each) => typeof each === "number");
  const written = numbers.flatMap((number) => languages.map((language) => writeNumber(number, language)));
  return [String(value), ...numbers.map(String), ...written];
}

const distinct = (replacements: readonly Replacement[]) => [
  ...new Map(replacements.map((item) => [`${item[2] ?? false} ${item[0]}`, item])).values(),
];

type Contact = ReturnType<typeof strayContacts>[number];

/** Stands for the field that a phone number or an address in a message would have been. */
const STRAY: TextField = {
  ...{ name: "", label: {}, type: "text", maxLength: MESSAGE_LENGTH, append: false },
  ...{ dependsOn: [], onlyWhenAsked: true, sensitive: true, keep: false },
};

function contactsIn(flow: Flow, { text, answers = {}, staff }: StoredTurn["input"], changes: StoredTurn["changes"]) {
  const boxed = Object.keys(answers).filter((name) => flow.fields.get(name)?.type === "text");
  const all = [text, staff?.text, staff?.note, ...boxed.map((name) => answers[name])];
  // A large number that answered a question for one is that answer.
  const numbers = changes.flatMap(({ value }) => (typeof value === "number" ? onlyDigits(String(value)) : []));
  return all
    .flatMap((each) => (typeof each === "string" ? strayContacts(each) : []))
    .filter(({ words }) => !numbers.includes(onlyDigits(words)));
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
