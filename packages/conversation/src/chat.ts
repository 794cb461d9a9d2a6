import { randomUUID } from "node:crypto";
import { emptySnapshot, involvesStaff, Wording } from "#engine";
import { offeredAction } from "#model";
import { KeyedMutex } from "#pool";
import {
  type Audio,
  FILE_LIMITS,
  type MessageRequest,
  type PhotoQuery,
  type Report,
  type SentFile,
  type SessionHead,
  type Started,
  type StartRequest,
  type StoredTurn,
  type Turn,
  type TurnInput,
  VOICE_LIMITS,
  type VoiceQuery,
} from "#protocol";
import { ignoreUnreadable, type Session } from "#store";
import { type Claim, isOwner, mayOpen, newToken } from "./access.ts";
import { admitAfter, repeatOf } from "./admission/admit.ts";
import { phrasedRefusal, Refusal } from "./admission/refusal.ts";
import type { Arrival, PendingTurn } from "./commit/record.ts";
import { passesTime, passTime, questionAnswered, unseenTimeTurns } from "./commit/time.ts";
import { noSession, type TurnPorts, Turns } from "./commit/turns.ts";
import { bringUpToDate } from "./commit/up-to-date.ts";
import { inputOfFile } from "./files/input-of-file.ts";
import { receiveFile, withFile } from "./files/stored-files.ts";
import type { Upload } from "./files/upload.ts";
import { type Hearing, hear, playVoiceNote } from "./files/voice-notes.ts";
import { markSeenByCustomer } from "./inbox/seen.ts";
import { type IntakeRequest, intake, type ReadLimiter } from "./intake/intake.ts";
import { inputToKeep, refusedMessageId } from "./intake/refused.ts";
import { photoFieldAt, readPhoto, withPhoto } from "./photos/photos.ts";
import { presentSession } from "./present/present.ts";
import { currentReport } from "./present/report.ts";
import { askingTurnOf } from "./references/referred.ts";
import { withReplacingReading } from "./references/replace-reading.ts";
import { type FollowOptions, follow } from "./stream/follow.ts";
import { Subscribers } from "./stream/subscribers.ts";
import { languageFor, type Tenant } from "./tenants/tenant.ts";

type Message = TurnInput & Pick<MessageRequest, "message_id"> & Pick<Arrival, "precedes">;
type FileMessage = VoiceQuery & Pick<Message, "precedes" | "refers"> & Pick<SentFile, "kind" | "name">;
/** How things stood when a voice note came, which may be long before its words are known. */
type Earlier = Pick<PendingTurn, "began" | "work"> & Pick<Arrival, "latestTurn">;
type StartOptions = Partial<Pick<SessionHead, "id" | "channel" | "generated">> & { readonly limiter?: ReadLimiter };

/** All that a customer can do in a conversation. */
export class Chat {
  readonly turns: Turns;
  readonly #ports: TurnPorts;
  readonly #byMessage = new KeyedMutex();
  #subscribers: Subscribers | undefined;

  constructor(ports: TurnPorts) {
    this.#ports = ports;
    this.turns = new Turns(ports);
  }

  async start(tenant: Tenant, { language, answers }: StartRequest, options: StartOptions = {}): Promise<Started> {
    const { id = randomUUID(), generated, channel, limiter } = options;
    const began = this.#ports.now();
    const { version, trial } = await this.#ports.compiled.assign(tenant.name, id);
    const { token, token_hash } = newToken();
    const context = await this.turns.contextOn(tenant, version.id, channel);
    const snapshot = emptySnapshot(languageFor(tenant, version, language));
    const input = { answers };
    const { model } = await this.#intake(tenant, { context, snapshot, question: null, input, limiter });
    const head = { id, token_hash, generated, trial, channel, flow_version: version.id, snapshot };
    const session = await this.turns.begin(tenant, head, { input, model, began });
    return { session_id: id, token, ...(await this.turns.present(tenant, session)) };
  }

  /** A repeat of a message waits for the first, so a double tap costs one model call. */
  send(claim: Claim, message: Message, limiter?: ReadLimiter): Promise<Turn> {
    return this.#byMessage.run(`${claim.id}/${message.message_id}`, () => this.#send(claim, message, limiter));
  }

  /** The path of a turn: open the session, read the words, step the engine and write, then answer. */
  async #send(
    claim: Claim,
    { message_id: messageId, precedes, ...input }: Message,
    limiter?: ReadLimiter,
    earlier?: Earlier,
  ) {
    const { tenant } = claim;
    const began = earlier?.began ?? this.#ports.now();
    const found = await this.#open(claim);
    const repeat = repeatOf(found, messageId, input);
    if (repeat) return this.#reply(tenant, found, repeat);
    const seenTurn = input.after ?? found.last.turn;
    admitAfter(found, seenTurn);
    const asking = input.refers ? askingTurnOf(found, input.refers) : found.turn(seenTurn);
    const offers = asking?.offers ?? [];
    const action = input.action ?? offeredAction(offers, input.text ?? "");
    const session = passesTime(action) ? await passTime(this.turns, tenant, found) : found;

    const context = await this.turns.context(tenant, session);
    const { snapshot } = session.head;
    const question = input.refers
      ? (asking?.question ?? null)
      : questionAnswered(context.version.flow, session, seenTurn);
    const pending: PendingTurn = {
      messageId,
      input,
      began,
      asked: question?.field,
      arrival: { seenTurn, latestTurn: earlier?.latestTurn ?? session.last.turn, precedes },
      work: earlier?.work,
      authorize: (reloaded) => this.#authorize(claim, reloaded),
    };

    try {
      const { model, stepped } = await this.#intake(tenant, { context, snapshot, question, offers, input, limiter });
      pending.model = withReplacingReading(context.version.flow, session, input, model);
      const cached = stepped && pending.model === model ? { context, stepped } : undefined;
      const stored = await this.turns.commit(tenant, session, pending, cached);
      return await this.#reply(tenant, stored.session, stored.turn);
    } catch (error) {
      // Refused words may be a call for help, so they can get a turn of their own.
      const kept = inputToKeep(error, context.version.flow, snapshot, input, pending.model?.read.reading);
      const keptId = refusedMessageId(messageId);
      if (kept && !session.find(keptId))
        await this.turns.commit(tenant, session, { ...pending, messageId: keptId, input: kept });
      throw error;
    }
  }

  /** A client that only reads replies would never see what was said as time passed, so the reply begins with that. */
  async #reply(tenant: Tenant, session: Session, turn: StoredTurn): Promise<Turn> {
    const reply = await this.turns.present(tenant, session, turn);
    const unseen = unseenTimeTurns(session, turn);
    if (!unseen[0]) return reply;
    const earlier = await Promise.all(unseen.map((each) => this.turns.present(tenant, session, each)));
    return { ...reply, first_turn: unseen[0].turn, messages: [...earlier, reply].flatMap(({ messages }) => messages) };
  }

  /** A photo answers a photo field, or else goes to staff. The file is read only once somebody is known to want it. */
  async sendPhoto(claim: Claim, { message_id = randomUUID(), field }: PhotoQuery, upload: Upload): Promise<Turn> {
    const session = await this.#open(claim);
    const { flow } = (await this.turns.context(claim.tenant, session)).version;
    const { language, custody } = session.head.snapshot;
    const wording = new Wording(flow, language);
    if (field !== undefined && flow.fields.get(field)?.type !== "photo")
      throw new Refusal("invalid_answer", `"${field}" is not a photo field.`);
    const answered = field ?? photoFieldAt(flow, session);
    const isWanted = answered || involvesStaff(custody) || session.find(message_id);
    if (!isWanted) throw phrasedRefusal(wording, "photo_not_wanted");
    return withPhoto(this.#ports.sessions, session, wording, upload, (photo) =>
      this.send(claim, { message_id, photo, answers: answered ? { [answered]: photo } : undefined }),
    );
  }

  async photo(claim: Claim, id: string): Promise<Buffer> {
    return readPhoto(this.#ports.sessions, await this.#open(claim), id);
  }

  /** A voice note's words are taken as a typed message. Any other file is kept for staff. */
  sendFile(claim: Claim, message: FileMessage, upload: Upload | undefined, limiter?: ReadLimiter): Promise<Turn> {
    const { message_id = randomUUID() } = message;
    const send = () => this.#sendFile(claim, { ...message, message_id }, upload, limiter);
    return this.#byMessage.run(`${claim.id}/${message_id}`, send);
  }

  async #sendFile(
    claim: Claim,
    { kind, name, ...message }: FileMessage & Message,
    upload?: Upload,
    limiter?: ReadLimiter,
  ) {
    const { tenant } = claim;
    const began = this.#ports.now();
    const session = await this.#open(claim);
    const { message_id, after = session.last.turn } = message;
    admitAfter(session, after);
    const { file: received, bytes } = await receiveFile(session, { kind, name }, upload);
    const repeat = repeatOf(session, message_id, { file: received });
    if (repeat) return this.#reply(tenant, session, repeat);

    const { flow } = (await this.turns.context(tenant, session)).version;
    const { language, custody } = session.head.snapshot;
    const heard: Hearing = kind === "audio" && bytes ? await hear(tenant, flow, language, bytes) : {};
    const file = { ...received, fault: received.fault ?? heard.fault };
    const input = { ...message, after, ...inputOfFile(file, heard.text, custody) };
    const earlier = { began, latestTurn: session.last.turn, work: heard.error && { errors: [heard.error] } };
    return withFile(this.#ports.sessions, session, { file, bytes }, async () => {
      if (!input.refused || !file.fault) return this.#send(claim, input, limiter, earlier);
      // It may be a call for help, so it gets a turn of its own.
      await this.#send(claim, { ...input, message_id: refusedMessageId(message_id) }, limiter, earlier);
      throw phrasedRefusal(new Wording(flow, language), file.fault, { ...FILE_LIMITS, ...VOICE_LIMITS });
    });
  }

  async voiceNote(claim: Claim, id: string): Promise<Audio> {
    return playVoiceNote(this.#ports.sessions, await this.#open(claim), id);
  }

  async markSeen(claim: Claim, turn: number): Promise<void> {
    await markSeenByCustomer(this.#ports.sessions, await this.#open(claim), turn);
  }

  async resume(claim: Claim): Promise<Turn> {
    const found = await this.#open(claim);
    const session = await bringUpToDate(this.turns, claim.tenant, found);
    if (session !== found) await this.#authorize(claim, session);
    return presentSession(await this.turns.context(claim.tenant, session), session);
  }

  async report(claim: Claim): Promise<Report> {
    const session = await this.#open(claim);
    return currentReport(await this.turns.context(claim.tenant, session), session);
  }

  /** Refuses a bad claim now, before the caller begins to stream. */
  async follow(claim: Claim, options: FollowOptions, signal: AbortSignal): Promise<AsyncIterable<Turn>> {
    await this.turns.context(claim.tenant, await this.#open(claim));
    this.#subscribers ??= new Subscribers(this.#ports.sessions.pubsub, this.#ports.compiled);
    return follow(this.turns, this.#subscribers, claim, options, signal);
  }

  async erase(claim: Claim): Promise<void> {
    // Only the head is needed, so that an owner can erase a session that is too damaged to open.
    const head = (await this.#ports.sessions.loadHead(claim.tenant.name, claim.id))?.head;
    if (!head) throw noSession();
    if (!isOwner(claim, head))
      await this.#open(claim).catch((error) => ignoreUnreadable(error) ?? Promise.reject(noSession()));
    await this.turns.erase(claim.tenant, claim.id);
  }

  #intake(tenant: Tenant, request: Omit<IntakeRequest, "tenant" | "runTurn">) {
    const { context, snapshot } = request;
    return intake({ tenant, runTurn: (event) => this.turns.step(tenant, context, snapshot, event), ...request });
  }

  async #open(claim: Claim): Promise<Session> {
    const session = await this.turns.open(claim.tenant, claim.id);
    await this.#authorize(claim, session);
    return session;
  }

  async #authorize(claim: Claim, session: Session) {
    if (!(await mayOpen(this.#ports, claim, session))) throw noSession();
  }
}
