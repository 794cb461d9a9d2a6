import type { Address, ChannelCause, DeliveryStatus, InboundMessage, OutboundMessage } from "#protocol";

/** What a channel's messages can hold, in characters and items, and how they are marked up. */
export interface MessageFormat {
  readonly text: number;
  /** The text of a message with buttons or a list, and a caption. */
  readonly body: number;
  readonly footer: number;
  readonly buttons: number;
  readonly buttonTitle: number;
  readonly rows: number;
  readonly rowTitle: number;
  readonly rowDescription: number;
  /** Each stands on both sides of its text. */
  readonly marks: { readonly bold: string; readonly code: string; readonly block: string };
}

/** What tenant.yaml says of any channel. */
export interface ChannelSettings {
  readonly newAfterHours: number;
  /** Tells a customer that staff have answered. */
  readonly template?: Template;
  /** Without it, a reminder is offered only if it can leave within the window. */
  readonly reminderTemplate?: Template;
}

/** The only kind of message that may be sent once the window for replies has closed. */
export interface Template {
  readonly name: string;
  readonly language?: string;
}

export interface Incoming {
  readonly id: string;
  readonly from: Address;
  readonly at: number;
  readonly said: InboundMessage;
  /** Set on a placeholder: the id under which the real message may still come. */
  readonly standsFor?: string;
}

export interface DeliveryReceipt {
  readonly id: string;
  readonly to: Address;
  readonly state: DeliveryStatus;
  readonly cause?: ChannelCause;
}

/** A picture by its web address, or as a JPEG or PNG file. Files with the same `key` are the same, so one is read once. */
export type Picture =
  string | { readonly key: string; readonly read: () => Promise<{ type: string; bytes: Uint8Array }> };

/** One tenant's connection to a provider. It only translates. Each request throws a `ChannelError` if it fails. */
export interface Channel {
  /** The environment variables that it needs and lacks. */
  readonly unset: readonly string[];
  /** The answer to the provider's test of the webhook, if the request is one and may have it. */
  challenge(query: Readonly<Record<string, unknown>>): string | undefined;
  isSigned(body: Buffer, header: (name: string) => string | undefined): boolean;
  /** What a delivery holds for this tenant. All else in it is passed over. */
  read(delivery: unknown): { messages: Incoming[]; receipts: DeliveryReceipt[] };
  /** What a customer is known by, the most lasting first. Each is the same however the provider spells it. */
  identities(address: Address): string[];
  /** Returns the id that receipts will name. */
  send(to: Address, message: OutboundMessage, picture?: Picture): Promise<string>;
  /** `taps` are the ids that its buttons send back, in order. Returns as `send` does. */
  sendTemplate(to: Address, name: string, language: string, taps?: readonly string[]): Promise<string>;
  /** Undefined for a file of more than `most` bytes. */
  download(media: string, most: number): Promise<Uint8Array | undefined>;
  /** Tries the token, and returns the name that customers see. */
  probe(): Promise<string>;
}

const TRANSIENT: readonly ChannelCause[] = ["not_set_up", "token", "account", "rate_limited", "unreachable"];

export const isTransient = (cause: ChannelCause | undefined) => cause !== undefined && TRANSIENT.includes(cause);

/** Its message holds codes alone, since a provider's own words may quote the customer's number. */
export class ChannelError extends Error {
  override readonly cause: ChannelCause;
  /** The provider asks to be left alone for this long. */
  readonly waitMs: number;

  constructor(cause: ChannelCause, message: string, waitMs = 0) {
    super(message);
    this.cause = cause;
    this.waitMs = waitMs;
  }
}
