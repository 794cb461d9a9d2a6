import { factsAfter, transcriptOf } from "#conversation";
import { type Context, tokensOf, withoutTrail } from "#engine";
import { mapInSlices } from "#pool";
import { maskSensitive, withLiveSensitivity } from "#privacy";
import type { Message, SessionHead, StoredTurn } from "#protocol";
import { packLines } from "#text";

/** Tokens of conversation in one review. */
const BUDGET = 3_000;
/** In characters. The bot's words are the flow's own, so their opening is enough to tell them. */
const LONGEST = { customer: 1_500, staff: 500, bot: 600, botMessage: 160, fact: 80, facts: 1_500 };

export interface Line {
  readonly turn: number;
  readonly role: Message["role"];
  readonly text: string;
}

export interface Transcript {
  /** With sensitive values masked. */
  readonly turns: readonly StoredTurn[];
  /** What the model is shown, and so all that it can quote. */
  readonly lines: readonly Line[];
  readonly text: string;
  /** Whether turns, or some of a customer's words, were left out to fit the budget. */
  readonly abridged: boolean;
}

export async function transcriptFor(
  context: Context,
  head: SessionHead,
  stored: readonly StoredTurn[],
): Promise<Transcript> {
  const turns = await maskSensitive(withLiveSensitivity(context.version.flow, context.live.flow), stored);
  const whole = (await mapInSlices(transcriptOf(context, head, turns).entries(), (each) => linesOf(...each))).flat();
  const facts = Object.entries(withoutTrail(turns.reduce(factsAfter, {})))
    // A fact that the customer never stated would pass for a misreading.
    .filter(([field]) => !context.version.flow.fields.get(field)?.supplied)
    .map(([field, value]) => `${field}=${clip(oneLine(String(value)), LONGEST.fact)}`);
  const end = `End: ${turns.at(-1)?.status}. Facts: ${clip(facts.join(", "), LONGEST.facts) || "none"}`;

  // From the end, since that is what the customer left with, and an earlier review may have read the rest.
  const lines: Line[] = [];
  let room = BUDGET - tokensOf([end]);
  for (const line of [...whole].reverse()) {
    const shown = { ...line, text: clip(line.text, LONGEST[line.role]) };
    room -= tokensOf([render(shown)]);
    if (room < 0) break;
    lines.unshift(shown);
  }
  const cut = whole.some(({ role, text }) => role === "customer" && text.length > LONGEST.customer);
  return { turns, lines, text: [...lines.map(render), end].join("\n"), abridged: cut || lines.length < whole.length };
}

function linesOf(turn: number, messages: readonly Message[]): Line[] {
  return (["customer", "staff", "bot"] as const).flatMap((role) => {
    const text = oneLine(messages.flatMap((message) => (message.role === role ? wordsOf(message) : [])).join(" "));
    return text ? [{ turn, role, text }] : [];
  });
}

/** Each is clipped by itself, so that a long text does not hide the products or the question after it. */
function wordsOf({ role, text, withdrawn: isWithdrawn, products = [], workings = [] }: Message): string[] {
  const names = products.map((card) => {
    const parts = [card.name, packLines(card, "each").join(" + "), card.withdrawn && !card.done && "withdrawn later"];
    return `[${parts.filter(Boolean).join(", ")}]`;
  });
  // The clipped text may not reach as far as its dose.
  const figures = workings.flatMap(({ label, text, value }) => (value === undefined ? [] : `[${label}: ${text}]`));
  const mark = isWithdrawn && products.length === 0 ? ["[withdrawn later]"] : [];
  return [...names, ...mark, role === "bot" ? clip(text, LONGEST.botMessage) : text, ...figures];
}

const render = ({ turn, role, text }: Line) => `${turn} ${role}: ${text}`;

/** With no line break of their own, a customer's words cannot pass for another line. */
const oneLine = (text: string) => text.replace(/[\s\u0085]+/g, " ").trim();

const clip = (text: string, length: number) =>
  text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, "")}…` : text;
