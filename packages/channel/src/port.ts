import type { Address, ChannelCause, ChannelCheck, DeliveryStatus, InboundMessage, OutboundMessage } from "#protocol";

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
  /** The provider's own id of the message that this is a part of. It is never stored. */
  readonly providerId?: string;
  readonly from: Address;
  readonly at: number;
  readonly said: InboundMessage;
  /** Set on a placeholder: the id under which the real message may still come. */
  readonly standsFor?: string;
  /** The id of the message that it replies to. */
  readonly quotes?: string;
}

/**
 * News of a customer that is no message: it begins no conversation, opens no window and gets no reply. With no
 * `at`, it holds now.
 */
export type CustomerNotice = { readonly of: Address; readonly at?: number } & (
  | { readonly type: "deleted"; readonly ids: readonly string[] }
  | { readonly type: "moved"; readonly to: Address }
  | { readonly type: "stopped" | "resumed" }
);

export interface DeliveryReceipt {
  readonly id: string;
  readonly to: Address;
  readonly state: DeliveryStatus;
  readonly cause?: ChannelCause;
  /** The provider's own code for the cause. */
  readonly code?: number;
}

/** An 8-bit RGB JPEG, or an address that only the provider may be able to reach. Pictures with one `key` are read once. */
export interface Picture {
  readonly key: string;
  readonly read: () => Promise<{ readonly jpeg: Uint8Array } | { readonly link: string }>;
}

/** `detail` is in English, for whoever runs the server. */
export interface SetUpCheck extends ChannelCheck {
  readonly detail: string;
}

/** A conversation's language, or all of a flow's, and the one that the shop speaks by default. */
export interface Languages {
  readonly wanted: readonly string[];
  readonly usual: string;
}

/** One tenant's connection to a provider. It only translates. Each request throws a `ChannelError` if it fails. */
export interface Channel {
  /** The environment variables that it needs and lacks. */
  readonly unset: readonly string[];
  /** The answer to the provider's test of the webhook, if the request is one and may have it. */
  challenge(query: Readonly<Record<string, unknown>>): string | undefined;
  isSigned(body: Buffer, header: (name: string) => string | undefined): boolean;
  /** What a delivery holds for this tenant. All else in it is passed over. */
  read(delivery: unknown): { messages: Incoming[]; receipts: DeliveryReceipt[]; notices: CustomerNotice[] };
  /** What a customer is known by, the most lasting first. Each is the same however the provider spells it. */
  identities(address: Address): string[];
  /** The customer's number as it is dialled from abroad, unless they hide it. */
  numberOf(address: Address): string | undefined;
  /** How long to wait for the next part of what a customer is typing. */
  readonly burstMs: number;
  /** Returns the id that receipts will name. */
  send(to: Address, message: OutboundMessage, picture?: Picture): Promise<string>;
  /** `taps` are the ids that its buttons send back, in order. Returns as `send` does. */
  sendTemplate(to: Address, template: Template, languages: Languages, taps?: readonly string[]): Promise<string>;
  /** Shows the customer that their message, and all before it, were read. `id` is the provider's own. */
  markRead(id: string, isTyping: boolean): Promise<void>;
  /** Undefined for a file of more than `most` bytes. */
  download(media: string, most: number): Promise<Uint8Array | undefined>;
  /** Tries the token, and checks what has to be set up at the provider. */
  inspect(languages: Languages): Promise<SetUpCheck[]>;
}

const TRANSIENT: readonly ChannelCause[] = ["not_set_up", "token", "account", "rate_limited", "unreachable"];

export const isTransient = (cause: ChannelCause | undefined) => cause !== undefined && TRANSIENT.includes(cause);

/** Its message holds codes alone, since a provider's own words may quote the customer's number. */
export class ChannelError extends Error {
  override readonly cause: ChannelCause;
  /** The provider asks to be left alone for this long. */
  readonly waitMs: number;
  /** The customer has told the provider that they want no more messages. */
  optedOut = false;

  constructor(cause: ChannelCause, message: string, waitMs = 0) {
    super(message);
    this.cause = cause;
    this.waitMs = waitMs;
  }
}
