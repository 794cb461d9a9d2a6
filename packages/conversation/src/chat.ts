import { createHash, randomBytes, randomUUID, timingSafeEqual } from "node:crypto";
import { type Context, matchLanguage, type Version } from "#engine";
import { askedOf } from "#model";
import type { MessageRequest, Report, Started, StartRequest, Turn, TurnInput } from "#protocol";
import type { Session } from "#store";
import { admitText, admitTurn, repeatOf } from "./admit.ts";
import { eventOf, eventOfReading } from "./event-of.ts";
import { follow } from "./follow.ts";
import { Lanes } from "./lanes.ts";
import { presentSession, presentTurn } from "./present.ts";
import { withoutGone } from "./recall.ts";
import { Refusal } from "./refusal.ts";
import { reportOf } from "./report.ts";
import { supervise } from "./supervisor.ts";
import type { Tenant } from "./tenant.ts";
import { noSession, type Pending, type TurnPorts, Turns } from "./turns.ts";

/** A customer's claim to one session. */
export interface Claim {
  readonly tenant: Tenant;
  readonly id: string;
  readonly token: string;
}

/** The customer's side of a conversation. */
export class Chat {
  readonly turns: Turns;
  readonly #messages = new Lanes();

  constructor(ports: TurnPorts) {
    this.turns = new Turns(ports);
  }

  async start(tenant: Tenant, { language, answers }: StartRequest, generated?: true): Promise<Started> {
    const version = await this.turns.ports.compiled.live(tenant.name);
    const token = randomBytes(24).toString("base64url");
    const own = { id: randomUUID(), token_hash: hash(token), generated };
    const session = await this.turns.begin(tenant, version, languageFor(tenant, version, language), { answers }, own);
    return { session_id: own.id, token, ...presentTurn(version.flow, session, session.last) };
  }

  /** A double tap waits for the first, and so costs no second model call. */
  send(claim: Claim, { message_id: messageId, ...input }: MessageRequest): Promise<Turn> {
    return this.#messages.run(`${claim.id}/${messageId}`, async () => {
      const began = this.turns.ports.now();
      const found = await this.#open(claim);
      const context = await this.turns.context(claim.tenant, found);
      const repeat = repeatOf(found, messageId, input);
      if (repeat) return presentTurn(context.version.flow, found, repeat);
      admitTurn(found, input);
      const read = await this.#read(claim.tenant, context, found, input);
      const { session, turn } = await this.turns.commit(claim.tenant, context, found, {
        messageId,
        input,
        began,
        ...read,
      });
      return presentTurn(context.version.flow, session, turn);
    });
  }

  async resume(claim: Claim): Promise<Turn> {
    const session = await withoutGone(this.turns, claim.tenant, await this.#open(claim));
    const { version, shelf } = await this.turns.context(claim.tenant, session);
    return presentSession(version.flow, session, shelf);
  }

  async report(claim: Claim): Promise<Report> {
    const session = await this.#open(claim);
    return reportOf((await this.turns.context(claim.tenant, session)).version.flow, session);
  }

  /** The turns after `after` that the customer did not make, as they come, until `signal` or erasure. */
  async follow(claim: Claim, after: number, signal: AbortSignal): Promise<AsyncIterable<Turn>> {
    const session = await this.#open(claim);
    const { version } = await this.turns.context(claim.tenant, session);
    return follow(this.turns, claim.tenant, version.flow, session, after, signal);
  }

  async erase(claim: Claim): Promise<void> {
    await this.#open(claim);
    await this.turns.erase(claim.tenant, claim.id);
  }

  async #open({ tenant, id, token }: Claim): Promise<Session> {
    const session = await this.turns.open(tenant, id);
    const [given, held] = [Buffer.from(hash(token)), Buffer.from(session.head.token_hash)];
    if (given.length === held.length && timingSafeEqual(given, held)) return session;
    throw noSession();
  }

  async #read(
    tenant: Tenant,
    context: Context,
    session: Session,
    input: TurnInput,
  ): Promise<Pick<Pending, "event" | "asked" | "stepped" | "model">> {
    const { turn: latest } = session.last;
    const { text, after = latest } = input;
    if (after > latest)
      throw new Refusal("malformed_request", `"after" is ${after}, but the latest turn is ${latest}.`);
    const { version } = context;
    const { snapshot } = session.head;
    const question = session.turn(after)?.question ?? null;
    if (text !== undefined) admitText(version.flow, question?.field, text);
    if (text === undefined || snapshot.with_staff)
      return { asked: question?.field, event: eventOf({ turn: latest + 1, input }) };

    const { model } = tenant;
    const asked = askedOf(question);
    const { read, stepped } = await supervise({
      model,
      request: { tenant: tenant.name, version, language: snapshot.language, facts: snapshot.facts, asked, text },
      runTurn: async (event) => {
        // A model takes seconds, and a recall may have come meanwhile.
        const { shelf, shelfRevision } = await this.turns.context(tenant, session);
        return this.turns.run(tenant, { ...context, shelf, shelfRevision }, snapshot, event);
      },
    });
    return { asked: question?.field, event: eventOfReading(read.reading), stepped, model: { id: model.id, read } };
  }
}

/** The flow's language that best serves the customer, else the tenant's choice, else the flow's first. */
export function languageFor({ settings }: Tenant, { flow }: Version, wanted: string | undefined): string {
  const match = (language: string | undefined) => language && matchLanguage(flow.languages, language);
  return match(wanted) || match(settings.language) || flow.languages[0];
}

const hash = (token: string) => createHash("sha256").update(token).digest("base64url");
