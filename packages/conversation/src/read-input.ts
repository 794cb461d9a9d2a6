import { type Context, type Flow, MESSAGE_LENGTH, mistyped, UNSURE, vitalFields, Wording } from "#engine";
import { askedOf, type ReadRequest } from "#model";
import type { Answers, TurnInput } from "#protocol";
import type { Session } from "#store";
import { admitAfter, admitText, lengthLimit } from "./admit.ts";
import { eventOf, eventOfReading } from "./event-of.ts";
import { supervise, understand } from "./supervisor.ts";
import type { Tenant } from "./tenant.ts";
import type { Pending, Turns } from "./turns.ts";

export interface Arrival {
  readonly tenant: Tenant;
  readonly context: Context;
  readonly session: Session;
  readonly input: TurnInput;
  /** Runs the reading of a text when it is this customer's turn. It throws when they may not have another read. */
  readonly reading?: (<T>(work: () => Promise<T>) => Promise<T>) | undefined;
}

/** Every text is read: one for the bot in full, and one for staff or in a box for the guards. A button needs no model. */
export async function readInput(
  turns: Turns,
  { tenant, context, session, input, reading = (work) => work() }: Arrival,
): Promise<Pick<Pending, "event" | "asked" | "stepped" | "model">> {
  const { text, answers, after = session.last.turn } = input;
  admitAfter(session, after);
  const { version } = context;
  const { snapshot } = session.head;
  const { language, facts, with_staff } = snapshot;
  const question = session.turn(after)?.question ?? null;
  const asked = question?.field;
  const { model } = tenant;
  const request = (words: string): ReadRequest => ({
    tenant: tenant.name,
    version,
    language,
    facts,
    asked: null,
    text: words,
  });
  const turn = { turn: session.last.turn + 1, input };

  if (text !== undefined) admitText(new Wording(version.flow, language), asked, text);
  const words = text ?? wordsIn(version.flow, answers);
  if (words === undefined) return { asked, event: eventOf(turn) };
  const isOff = model.status() === "off";
  // Under staff with no model, it is a person who reads.
  if (with_staff && (isOff || vitalFields(version.flow).length === 0))
    return reading(async () => ({ asked, event: eventOf(turn) }));

  if (text === undefined || with_staff) {
    const heard = await reading(() => understand({ model, request: request(words) }));
    // A box is meant to work with no model, so having none is no error.
    const read = isOff ? { ...heard, errors: [] } : heard;
    return { asked, event: eventOf({ ...turn, model: read }), model: { id: model.id, read } };
  }

  const { read, stepped } = await reading(() =>
    supervise({
      model,
      request: { ...request(text), asked: askedOf(question) },
      runTurn: async (event) => {
        // A model takes seconds, and a recall may have come meanwhile.
        const { shelf, shelfRevision } = await turns.context(tenant, session);
        return turns.run(tenant, { ...context, shelf, shelfRevision }, snapshot, event);
      },
    }),
  );
  return { asked, event: eventOfReading(read.reading), stepped, model: { id: model.id, read } };
}

/** What was typed into boxes, where a guard may want to hear it. A good phone number or address holds no words. */
function wordsIn(flow: Flow, answers: Answers = {}): string | undefined {
  if (flow.guards.length === 0) return undefined;
  const texts = Object.entries(answers).flatMap(([name, value]) => {
    const field = flow.fields.get(name);
    if (field?.type !== "text" || typeof value !== "string" || value === UNSURE) return [];
    if ((field.format && !mistyped(field, value)) || value.length > lengthLimit(flow, name)) return [];
    // Of a document, as much as a message holds.
    return value.trim().slice(0, MESSAGE_LENGTH) || [];
  });
  return texts.length > 0 ? texts.join("\n") : undefined;
}
