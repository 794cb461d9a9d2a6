import type { MessageRequest, Profile, Turn } from "#protocol";
import type { Api, Session } from "./api.ts";
import type { Bookmark, Outgoing } from "./bookmark.ts";
import { extend } from "./transcript.ts";
import { retryDelay, type Trouble, troubleOf } from "./trouble.ts";

export type Content = Pick<MessageRequest, "text" | "answers" | "action">;

/** All that the page draws. */
export interface View {
  readonly profile?: Profile;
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
}

/** One customer's side of a conversation: one message in flight, kept until the server has stored or refused it. */
export class Conversation {
  view: View = { waiting: false, draft: "" };
  readonly #ports: Ports;
  #session: Session | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #closed = false;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** Resumes the bookmarked session, or starts one. */
  open(): Promise<void> {
    const place = this.#ports.bookmark.read();
    this.#session = place?.session;
    this.#show({ outgoing: place?.outgoing });
    return this.retry();
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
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
    this.#session = undefined;
    this.#show({ transcript: undefined, trouble: undefined });
    return this.retry();
  }

  /** Does whatever is still to do: load the conversation, then deliver the outgoing message. */
  async retry(failures = 0): Promise<void> {
    if (this.view.waiting) return;
    clearTimeout(this.#timer);
    this.#show({ waiting: true });
    try {
      if (!this.view.transcript) await this.#load();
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
  }

  async #deliver(): Promise<void> {
    const { api } = this.#ports;
    const { outgoing, transcript: known } = this.view;
    if (!outgoing || !known || !this.#session) return;
    const next = await api.send(this.#session, outgoing.request);
    // Any other number means that another tab spoke in between, or that this message had arrived before a reload.
    const transcript = next.turn === known.turn + 1 ? extend(known, next) : await api.transcript(this.#session);
    this.#show({ transcript, newFrom: known.messages.length, outgoing: undefined, waiting: false });
    this.#remember();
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
