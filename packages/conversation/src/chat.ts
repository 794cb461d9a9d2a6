import { createHash, randomBytes, randomUUID, timingSafeEqual } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Event, emptySnapshot, matchLanguage, type Stage, type Stepped, step, type Version } from "#engine";
import type { MessageRequest, SessionHead, Started, StartRequest, StoredTurn, Turn } from "#protocol";
import { chainRoot, Session, type Sessions, StoreUnavailable, signTurn } from "#store";
import { admitAnswers, admitText, admitTurn, repeatOf } from "./admit.ts";
import type { Catalog } from "./catalog.ts";
import { Lanes } from "./lanes.ts";
import { presentSession, presentTurn } from "./present.ts";
import { type Occasion, record } from "./record.ts";
import { Refusal } from "./refusal.ts";
import { eventOfReading, supervise } from "./supervisor.ts";
import type { Tenant } from "./tenant.ts";

export interface ChatPorts {
  readonly sessions: Sessions;
  readonly catalog: Catalog;
  /** Signs the chain of turns. */
  readonly secret: string;
  readonly release: string;
  readonly now: () => Date;
  readonly onTurn?: (tenant: string, turn: StoredTurn) => void;
}

/** A customer's claim to one session. */
export interface Claim {
  readonly tenant: Tenant;
  readonly id: string;
  readonly token: string;
}

/** A message that has been read, and can be applied to the session however that has moved since. */
interface Pending {
  readonly request: MessageRequest;
  readonly event: Event;
  readonly asked: string | undefined;
  readonly began: Date;
  readonly model?: Occasion["model"];
  /** The step on the session as it was when the message came. */
  readonly stepped?: Stepped;
}

const ATTEMPTS = 40;

/** Customers' conversations over the store. An answer is given only once its turn is stored. */
export class Chat {
  readonly #ports: ChatPorts;
  readonly #messages = new Lanes();
  readonly #writes = new Lanes();

  constructor(ports: ChatPorts) {
    this.#ports = ports;
  }

  async start(tenant: Tenant, { language, answers }: StartRequest): Promise<Started> {
    const { catalog, sessions, secret, now } = this.#ports;
    const began = now();
    const version = await catalog.live(tenant.name);
    admitAnswers(version.flow, {}, answers);

    const stage = { version, live: version, emergencyText: tenant.settings.emergencyText };
    const event: Event = { type: "start", answers: answers ?? {} };
    const stepped = step(stage, emptySnapshot(languageFor(tenant, version, language)), event);
    const token = randomBytes(24).toString("base64url");
    const head: SessionHead = {
      format: 1,
      tenant: tenant.name,
      id: randomUUID(),
      token_hash: hash(token),
      flow_version: version.id,
      created_at: began.toISOString(),
      snapshot: stepped.snapshot,
    };
    const occasion = {
      ...this.#timing(began),
      sessionId: head.id,
      messageId: null,
      turn: 0,
      input: { answers },
      asked: undefined,
    };
    const turn = signTurn(secret, chainRoot(head), record(stage, {}, event, stepped, occasion));
    const session = Session.begin(head, turn);
    // The id is new, so the only write that can come first is this one, repeated after a lost reply.
    await sessions.save(session);
    this.#ports.onTurn?.(tenant.name, turn);
    return { session_id: head.id, token, ...presentTurn(version.flow, session, turn) };
  }

  /** A double tap waits for the first, and so costs no second model call. */
  send(claim: Claim, request: MessageRequest): Promise<Turn> {
    return this.#messages.run(`${claim.id}/${request.message_id}`, async () => {
      const began = this.#ports.now();
      const session = await this.#open(claim);
      const stage = await this.#stage(claim.tenant, session);
      const repeat = repeatOf(session, request);
      if (repeat) return presentTurn(stage.version.flow, session, repeat);
      admitTurn(session, request);
      const pending = await this.#read(claim.tenant, stage, session, request, began);
      return this.#writes.run(claim.id, () => this.#commit(claim, stage, session, pending));
    });
  }

  async resume(claim: Claim): Promise<Turn> {
    const session = await this.#open(claim);
    const { flow } = await this.#ports.catalog.version(claim.tenant.name, session.head.flow_version);
    return presentSession(flow, session);
  }

  async erase(claim: Claim): Promise<void> {
    await this.#open(claim);
    await this.#ports.sessions.erase(claim.tenant.name, claim.id);
  }

  async #open({ tenant, id, token }: Claim): Promise<Session> {
    const session = await this.#ports.sessions.load(tenant.name, id);
    const [given, held] = [Buffer.from(hash(token)), Buffer.from(session?.head.token_hash ?? "")];
    if (session && given.length === held.length && timingSafeEqual(given, held)) return session;
    throw new Refusal("not_found", "No such session, or the token is not its own.");
  }

  async #stage({ name, settings }: Tenant, session: Session): Promise<Stage> {
    const live = await this.#ports.catalog.live(name);
    const pinned = session.head.flow_version;
    const version = pinned === live.id ? live : await this.#ports.catalog.version(name, pinned);
    return { version, live, emergencyText: settings.emergencyText };
  }

  async #read(tenant: Tenant, stage: Stage, session: Session, request: MessageRequest, began: Date): Promise<Pending> {
    const { text, answers, action, after = session.last.turn } = request;
    if (after > session.last.turn) {
      throw new Refusal("malformed_request", `"after" is ${after}, but the latest turn is ${session.last.turn}.`);
    }
    const question = session.turn(after)?.question ?? null;
    const base = { request, began, asked: question?.field };
    if (text === undefined)
      return { ...base, event: action ? { type: "action", action } : { type: "answers", answers: answers ?? {} } };

    const { version } = stage;
    const { snapshot } = session.head;
    admitText(version.flow, question?.field, text);
    const asked = question && { field: question.field, text: question.text };
    const { read, stepped } = await supervise({
      model: tenant.model,
      request: { tenant: tenant.name, version, language: snapshot.language, facts: snapshot.facts, asked, text },
      runTurn: (event) => step(stage, snapshot, event),
    });
    return { ...base, event: eventOfReading(read.reading), stepped, model: { id: tenant.model.id, read } };
  }

  /** The loser of a race reloads, looks for its own message in case its write did land, and applies it again. */
  async #commit(claim: Claim, stage: Stage, first: Session, pending: Pending): Promise<Turn> {
    const { flow } = stage.version;
    for (let attempt = 0, session = first; attempt < ATTEMPTS; attempt++) {
      if (attempt > 0) {
        if (attempt > 1) await sleep(Math.random() * Math.min(2 ** attempt, 200));
        session = await this.#open(claim);
        const repeat = repeatOf(session, pending.request);
        if (repeat) return presentTurn(flow, session, repeat);
        admitTurn(session, pending.request);
      }
      const saved = await this.#ports.sessions.save(this.#apply(stage, session, pending, attempt === 0));
      if (!saved) continue;
      this.#ports.onTurn?.(claim.tenant.name, saved.last);
      return presentTurn(flow, saved, saved.last);
    }
    throw new StoreUnavailable("The session is being written by too many servers at once.");
  }

  #apply(stage: Stage, session: Session, pending: Pending, unmoved: boolean): Session {
    const { request, event, asked, model } = pending;
    const { message_id: messageId, ...input } = request;
    const { id: sessionId, snapshot } = session.head;
    admitAnswers(stage.version.flow, snapshot.facts, input.answers);
    const stepped = (unmoved && pending.stepped) || step(stage, snapshot, event);
    const occasion = {
      ...this.#timing(pending.began),
      sessionId,
      messageId,
      turn: session.last.turn + 1,
      input,
      asked,
      model,
    };
    const turn = record(stage, snapshot.facts, event, stepped, occasion);
    return session.with(stepped.snapshot, signTurn(this.#ports.secret, session.last.mac, turn));
  }

  #timing(began: Date): Pick<Occasion, "at" | "latencyMs" | "release" | "traceId"> {
    const at = this.#ports.now();
    return {
      at,
      latencyMs: at.getTime() - began.getTime(),
      release: this.#ports.release,
      traceId: randomUUID().replaceAll("-", ""),
    };
  }
}

/** The flow's language that best serves the customer, else the tenant's choice, else the flow's first. */
export function languageFor({ settings }: Tenant, { flow }: Version, wanted: string | undefined): string {
  const match = (language: string | undefined) => language && matchLanguage(flow.languages, language);
  return match(wanted) || match(settings.language) || flow.languages[0];
}

const hash = (token: string) => createHash("sha256").update(token).digest("base64url");
