import type { MessageRequest, Profile, Turn } from "#protocol";
import type { Api, ReportFormat, Session } from "./api.ts";
import type { Bookmark, Outgoing } from "./bookmark.ts";
import { follow } from "./follow.ts";
import { extend } from "./transcript.ts";
import { retryDelay, type Trouble, troubleOf } from "./trouble.ts";

export type Content = Pick<MessageRequest, "text" | "answers" | "action">;

/** All that the page draws. */
export interface View {
  readonly profile?: Profile;
  /** The profile was asked for in vain. */
  readonly anonymous?: boolean;
  /** The latest turn, with every message so far. */
  readonly transcript?: Turn;
  /** Where the latest turn begins among those messages. Undefined for a transcript that was only loaded. */
  readonly newFrom?: number;
  readonly outgoing?: Outgoing;
  readonly trouble?: Trouble;
  /** A request is under way. */
  readonly waiting: boolean;
  /** The text box lives here so that a refused message can go back into it. */
  readonly draft: string;
}

interface Ports {
  readonly api: Api;
  readonly bookmark: Bookmark;
  readonly onChange: () => void;
  /** Something happened just now. `turn` holds only its new messages. */
  readonly onTurn: (before: Turn | undefined, turn: Turn) => void;
}

/** One customer's side of a conversation: one message in flight, kept until the server has stored or refused it. */
export class Conversation {
  view: View = { waiting: false, draft: "" };
  readonly #ports: Ports;
  #session: Session | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #opened = false;
  #closed = false;
  #listening = false;
  #hangUp: (() => void) | undefined;
  /** The request under way, or the last one. */
  #work: Promise<void> | undefined;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** Learns the tenant's name and theme, and whether it has a model by now. Starts no session. */
  async introduce(): Promise<void> {
    if (this.view.profile?.free_text) return;
    // A failure shows once the chat is opened.
    await this.#ports.api.profile().then(
      (profile) => this.#show({ profile }),
      () => this.#show({ anonymous: true }),
    );
  }

  /** Resumes the bookmarked session, or starts one. Called again, it picks up what a lost connection left. */
  async open(): Promise<void> {
    if (this.#opened) return this.view.trouble?.kind === "offline" ? this.retry() : this.introduce();
    this.#opened = true;
    const place = this.#ports.bookmark.read();
    this.#session = place?.session;
    this.#show({ outgoing: place?.outgoing });
    return this.retry();
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.listen(false);
  }

  /** Whether to hold a line open for what staff and waiting steps say. What is missed meanwhile comes on return. */
  listen(on: boolean): void {
    this.#listening = on;
    this.#hangUp?.();
    const session = this.#session;
    if (!on || !session || !this.view.transcript) return;
    this.#hangUp = follow({
      connect: (signal) => this.#ports.api.events(session, this.view.transcript?.turn ?? 0, signal),
      onTurn: async (turn) => {
        // A step's result can overtake the answer to the message that set it off.
        await this.#work;
        if (turn.turn > (this.view.transcript?.turn ?? Infinity)) await this.#take(session, turn);
      },
      onFailure: (error) => {
        const trouble = troubleOf(error, true);
        if (trouble.kind !== "expired") return;
        this.#hangUp?.();
        this.#show({ trouble });
      },
    });
  }

  /** Changes when a message of the customer's is stored, and not when someone else speaks. */
  get lastSaid(): number | undefined {
    return this.view.transcript?.messages.findLastIndex(({ role }) => role === "customer");
  }

  get canSend(): boolean {
    const { transcript, outgoing, trouble } = this.view;
    return transcript !== undefined && !outgoing && trouble?.kind !== "expired";
  }

  type(draft: string): void {
    this.#show({ draft });
  }

  async send(content: Content, words: string): Promise<void> {
    if (!this.canSend) return;
    const request = { message_id: newId(), after: this.view.transcript?.turn, ...content };
    this.#show({ outgoing: { request, words }, trouble: undefined, ...(content.text && { draft: "" }) });
    this.#remember();
    await this.retry();
  }

  /** Stops trying to send. If the message did arrive, it shows with the next turn. */
  cancel(): void {
    if (this.view.waiting) return;
    clearTimeout(this.#timer);
    this.#takeBack();
    this.#show({ trouble: undefined });
  }

  startOver(): Promise<void> {
    this.#leave({ trouble: undefined });
    return this.retry();
  }

  /** Rejects unless the server has confirmed that the session is gone. */
  async erase(): Promise<void> {
    await this.#work;
    try {
      if (this.#session) await this.#ports.api.erase(this.#session);
    } catch (error) {
      if (troubleOf(error, true).kind !== "expired") throw error;
    }
    this.#leave({ outgoing: undefined, draft: "", trouble: { kind: "erased" } });
  }

  report(format: ReportFormat): Promise<Blob> {
    return this.#session ? this.#ports.api.report(this.#session, format) : Promise.reject();
  }

  /** Does whatever is still to do: load the conversation, then deliver the outgoing message. */
  async retry(failures = 0): Promise<void> {
    if (this.view.waiting) return;
    this.#work = this.#attempt(failures);
    await this.#work;
  }

  async #attempt(failures: number): Promise<void> {
    clearTimeout(this.#timer);
    this.#show({ waiting: true });
    try {
      if (!this.view.transcript) {
        await this.#load();
        this.listen(this.#listening);
      }
      await this.#deliver();
      this.#show({ waiting: false, trouble: undefined });
    } catch (error) {
      const trouble = troubleOf(error, this.view.transcript !== undefined);
      if (trouble.kind === "refused" || trouble.kind === "expired") this.#takeBack();
      const delay = trouble.kind === "offline" || trouble.kind === "busy" ? retryDelay(error, failures) : undefined;
      if (delay && !this.#closed) this.#timer = setTimeout(() => this.retry(failures + 1), delay);
      this.#show({ waiting: false, trouble });
    }
  }

  async #load(): Promise<void> {
    const { api } = this.#ports;
    const profile = await api.profile();
    this.#show({ profile });
    if (this.#session) {
      try {
        return this.#show({ transcript: await api.transcript(this.#session), newFrom: undefined });
      } catch (error) {
        if (troubleOf(error, true).kind !== "expired") throw error;
      }
    }
    const { session_id: id, token, ...transcript } = await api.start(profile.language);
    this.#session = { id, token };
    this.#takeBack();
    this.#show({ transcript, newFrom: 0 });
    this.#ports.onTurn(undefined, transcript);
  }

  async #deliver(): Promise<void> {
    const { outgoing } = this.view;
    const session = this.#session;
    if (!outgoing || !session) return;
    const next = await this.#ports.api.send(session, outgoing.request);
    await this.#take(session, next, { outgoing: undefined, waiting: false });
    this.#remember();
  }

  async #take(session: Session, next: Turn, change?: Partial<View>): Promise<void> {
    const held = this.view.transcript;
    // Any other number means that someone spoke in between, or that this message had arrived before a reload.
    const follows = held && next.turn === held.turn + 1;
    const transcript = follows ? extend(held, next) : await this.#ports.api.transcript(session);
    const known = this.view.transcript;
    if (!known || session !== this.#session || transcript.turn <= known.turn) return this.#show({ ...change });
    const newFrom = known.messages.length;
    this.#show({ transcript, newFrom, ...change });
    this.#ports.onTurn(known, { ...transcript, messages: transcript.messages.slice(newFrom) });
  }

  #leave(change: Partial<View>): void {
    clearTimeout(this.#timer);
    this.#hangUp?.();
    this.#session = undefined;
    this.#ports.bookmark.write();
    this.#show({ transcript: undefined, ...change });
  }

  #takeBack(): void {
    const { outgoing, draft } = this.view;
    this.#show({ outgoing: undefined, draft: [outgoing?.request.text, draft].filter(Boolean).join("\n") });
    this.#remember();
  }

  #remember(): void {
    if (this.#session) this.#ports.bookmark.write({ session: this.#session, outgoing: this.view.outgoing });
  }

  #show(change: Partial<View>): void {
    this.view = { ...this.view, ...change };
    if (!this.#closed) this.#ports.onChange();
  }
}

/** `crypto.randomUUID` is missing on pages served over plain http. */
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
