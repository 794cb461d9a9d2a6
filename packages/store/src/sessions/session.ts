import { z } from "zod";
import { mapInSlices } from "#pool";
import { migrateSessionHead, SessionHead, SessionHead1, StoredTurn } from "#protocol";
import { parseDocument } from "../documents/document.ts";
import { type Amendment, ignoreUnreadable, UnreadableDocument } from "../objects/object-store.ts";
import { append } from "./append.ts";

/** In a JSON string these quotes would be escaped, so no customer's words can pass for it. */
const CARDS = '"products":[';
const OPEN = ',"turns":[\n';
const BETWEEN = ",\n";
const CLOSE = "\n]}";
const NEWLINE = 10;
/** A shorter document is as quick to write whole. */
const AMENDED_FROM = 32 * 1024;

const AnyHead = z.discriminatedUnion("format", [SessionHead, SessionHead1]);
const WithTurns = z.object({ turns: z.array(z.looseObject(StoredTurn.shape)).min(1) });

/** One line of a session document, key for key as it was signed. Undefined for one that is no turn. */
export function parseTurn(line: string): StoredTurn | undefined {
  try {
    const turn = JSON.parse(line.endsWith(",") ? line.slice(0, -1) : line);
    return StoredTurn.safeParse(turn).success ? turn : undefined;
  } catch {
    return undefined;
  }
}

/** Only the head changes, and only in memory until the next turn is stored. A damaged turn is found where it is read. */
function migrated(head: z.infer<typeof AnyHead>, lines: Buffer): SessionHead {
  if (head.format === 2) return head;
  const turns = lines
    .toString()
    .split("\n")
    .flatMap((line) => parseTurn(line) ?? []);
  return migrateSessionHead(head, turns);
}

/**
 * One session document. It is plain JSON, laid out with the head on the first line and each turn on its own, so that
 * adding a turn parses none of the earlier ones and leaves their bytes, which the chain signs, as they were.
 */
export class Session {
  readonly head: SessionHead;
  /** Null until it has been stored. */
  readonly etag: string | null;
  /** The turns' lines, with a newline before each. */
  readonly #lines: Buffer;
  /** How many bytes of those lines the stored document holds as they are here. */
  readonly #stored: number;
  #last: StoredTurn | undefined;

  private constructor(head: SessionHead, lines: Buffer, etag: string | null, stored: number, last?: StoredTurn) {
    this.head = head;
    this.#lines = lines;
    this.etag = etag;
    this.#stored = stored;
    this.#last = last;
  }

  static begin(head: SessionHead, turn: StoredTurn): Session {
    return new Session(head, Buffer.from(`\n${JSON.stringify(turn)}`), null, 0, turn);
  }

  static parse(key: string, body: Buffer, etag: string): Session {
    const end = body.indexOf(NEWLINE) + 1;
    const first = body.toString("utf8", 0, end);
    if (first.endsWith(OPEN) && body.toString("utf8", body.length - CLOSE.length) === CLOSE) {
      const head = parseDocument(AnyHead, key, `${first.slice(0, -OPEN.length)}}`);
      const lines = body.subarray(end - 1, -CLOSE.length);
      return new Session(migrated(head, lines), lines, etag, lines.length);
    }
    // Something has reformatted it, such as a backup tool.
    const json = body.toString();
    const head = parseDocument(AnyHead, key, json);
    parseDocument(WithTurns, key, json);
    const turns: unknown[] = JSON.parse(json).turns;
    const lines = Buffer.from(`\n${turns.map((turn) => JSON.stringify(turn)).join(BETWEEN)}`);
    return new Session(migrated(head, lines), lines, etag, 0);
  }

  /** Undefined for a tombstone, and for a document that is damaged or from a later release. */
  static parseIfReadable(key: string, body: Buffer): Session | undefined {
    try {
      return Session.parse(key, body, "");
    } catch (error) {
      return ignoreUnreadable(error);
    }
  }

  /** Reads the head alone, so it works when the turns are damaged. */
  static headIn(body: Buffer): SessionHead | undefined {
    const end = body.indexOf(OPEN);
    try {
      const head = AnyHead.parse(JSON.parse(end < 0 ? body.toString() : `${body.toString("utf8", 0, end)}}`));
      return head.format === 2 ? head : migrateSessionHead(head, []);
    } catch {
      return undefined;
    }
  }

  /** The size of the turns, in bytes. */
  get size(): number {
    return this.#lines.length;
  }

  get last(): StoredTurn {
    this.#last ??= this.#turnAt(this.#lines.lastIndexOf(NEWLINE));
    return this.#last;
  }

  turns(): StoredTurn[] {
    return this.#parse(`[${this.#lines.toString()}]`);
  }

  /** The turns before the first that is damaged. */
  readableTurns(): StoredTurn[] {
    const turns = this.#lines.toString().split("\n").slice(1).map(parseTurn);
    return turns.slice(0, turns.includes(undefined) ? turns.indexOf(undefined) : undefined) as StoredTurn[];
  }

  turnsInSlices(): Promise<StoredTurn[]> {
    return mapInSlices(this.#offsets(), (at) => this.#turnAt(at));
  }

  turnsAfter(number: number): StoredTurn[] {
    return [...this.#offsets()].slice(number + 1).map((at) => this.#turnAt(at));
  }

  /** The turns that show a card, the latest first. No other is parsed. */
  *turnsWithCards(): Generator<StoredTurn> {
    for (let at = this.#lines.lastIndexOf(CARDS); at > 0; at = this.#lines.lastIndexOf(CARDS, at)) {
      at = this.#lines.lastIndexOf(NEWLINE, at);
      yield this.#turnAt(at);
    }
  }

  *#offsets(): Generator<number> {
    for (let at = 0; at >= 0; at = this.#lines.indexOf(NEWLINE, at + 1)) yield at;
  }

  turn(number: number): StoredTurn | undefined {
    if (number === this.last.turn) return this.last;
    let at = 0;
    for (let passed = 0; passed < number && at >= 0; passed++) at = this.#lines.indexOf(NEWLINE, at + 1);
    return at < 0 || number < 0 ? undefined : this.#turnAt(at);
  }

  /** JSON strings hold no raw newline, so nothing that a customer writes can pass for the start of a turn. */
  find(messageId: string): StoredTurn | undefined {
    const at = this.#lines.indexOf(`\n{"message_id":${JSON.stringify(messageId)},`);
    return at < 0 ? undefined : this.#turnAt(at);
  }

  with(snapshot: SessionHead["snapshot"], turn: StoredTurn): Session {
    const lines = append(this.#lines, BETWEEN + JSON.stringify(turn));
    const staff_turns = turn.input.staff ? (this.head.staff_turns ?? 0) + 1 : this.head.staff_turns;
    return new Session({ ...this.head, staff_turns, snapshot }, lines, this.etag, this.#stored, turn);
  }

  storedAs(etag: string): Session {
    return new Session(this.head, this.#lines, etag, this.size, this.#last);
  }

  bytes(): Buffer {
    return Buffer.concat([Buffer.from(this.#opening().trimEnd()), this.#lines, Buffer.from(CLOSE)]);
  }

  /** What turns the stored document into `bytes()`. Undefined where writing it whole is as good, or the only way. */
  amendment(): Amendment | undefined {
    if (this.#stored < AMENDED_FROM) return undefined;
    return {
      firstLine: this.#opening(),
      cut: CLOSE.length,
      ending: this.#lines.toString("utf8", this.#stored) + CLOSE,
    };
  }

  #opening(): string {
    return JSON.stringify(this.head).slice(0, -1) + OPEN;
  }

  #turnAt(newline: number): StoredTurn {
    const next = this.#lines.indexOf(NEWLINE, newline + 1);
    return this.#parse(this.#lines.toString("utf8", newline + 1, next < 0 ? undefined : next - 1));
  }

  /** Throws an error of its own, since the parser's would quote the customer. */
  #parse<T>(json: string): T {
    try {
      return JSON.parse(json);
    } catch {
      throw new UnreadableDocument(`Session ${this.head.id} of "${this.head.tenant}" has a turn that is not JSON.`);
    }
  }
}
