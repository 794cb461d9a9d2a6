import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

/** Carries short texts to every process of one installation. It may lose any of them. */
export interface Transport {
  send(text: string): Promise<void>;
  /** `onState` is told whether messages are found to arrive. */
  listen(onMessage: (text: string) => void, onState: (connected: boolean) => void): void;
  /** Clears the texts that name a tenant out of its files, where it has any. */
  forget?(tenant: string): Promise<void>;
  close(): Promise<void>;
}

/** PostgreSQL's NOTIFY takes 8,000 bytes. */
const LONGEST_TEXT = 7_500;
const MOST_UNSENT = 5_000;
/** A busy server sends what has gathered meanwhile as one text. */
const BATCH_MS = 50;

/**
 * Tells this process and the others of keys that were just written, so that nobody has to poll the store. A message may
 * be lost, so a subscriber also polls now and then, and often while this is not `connected`.
 */
export class PubSub extends EventEmitter<{ key: [string]; connected: [] }> {
  connected: boolean;
  readonly #transport: Transport | undefined;
  readonly #self = randomUUID();
  readonly #unsent: string[] = [];
  #sending: Promise<void> | undefined;

  /** With no transport, there is no other process. */
  constructor(transport?: Transport) {
    super();
    this.#transport = transport;
    this.connected = !transport;
  }

  publish(key: string): void {
    this.emit("key", key);
    if (!this.#transport || this.#unsent.length >= MOST_UNSENT) return;
    this.#unsent.push(key);
    this.#sending ??= this.#send(this.#transport);
  }

  listen(): void {
    this.#transport?.listen(
      (text) => {
        const [sender, ...keys] = text.split(" ");
        if (sender !== this.#self) for (const key of keys) this.emit("key", key);
      },
      (connected) => {
        if (connected === this.connected) return;
        this.connected = connected;
        this.emit("connected");
      },
    );
  }

  async forget(tenant: string): Promise<void> {
    await this.#transport?.forget?.(tenant);
  }

  async close(): Promise<void> {
    await this.#sending;
    await this.#transport?.close();
  }

  async #send(transport: Transport) {
    // Waits a tick, so that the keys of one turn go together.
    await undefined;
    while (this.#unsent.length > 0) {
      let text: string = this.#self;
      while (this.#unsent.length > 0 && text.length < LONGEST_TEXT) text += ` ${this.#unsent.shift()}`;
      await transport.send(text).catch(() => this.#unsent.splice(0));
      if (text.length < LONGEST_TEXT) await sleep(BATCH_MS);
    }
    this.#sending = undefined;
  }
}
