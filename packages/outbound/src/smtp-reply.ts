/** A mail server's refusal of a `command`, such as `RCPT TO`, as nodemailer reports it. */
export interface SmtpReply {
  readonly command?: string;
  readonly responseCode?: number;
  readonly response?: string;
}

/** An enhanced status code (RFC 3463), less its class. It follows the reply code, or in qmail a `#`. */
const STATUS = /(?:^\d{3}[ -]|#)[45]\.(\d{1,3}\.\d{1,3})(?![.\d])/;
/** The destination does not exist, is malformed or ambiguous, has moved, or has a null MX (RFC 7505). */
const BAD_DESTINATION = /^1\.(1|2|3|4|6|10)$/;
/** The mailbox is disabled or full, has no route, or is not ASCII (RFC 6531). */
const CLOSED_MAILBOX = /^(2\.[0-4]|4\.4|6\.7)$/;
/** These say no more than the reply code does. Exchange gives 4.1 for an unknown recipient and for relaying alike. */
const VAGUE = /^(0\.0|1\.0|4\.1|5\.[024])$/;
/** RFC 5321 gives these to a mailbox's name or state. */
const MAILBOX_CODES = [501, 550, 551, 553, 556];

const NAMES_SENDER = /sender|from.address|mail from/i;
const NAMES_MAILBOX =
  /no such (user|recipient|mailbox)|(user|recipient|mailbox) (unknown|not found)|(unknown|invalid) (user|recipient|mailbox)|mailbox (is )?full|over quota/i;
const NAMES_SET_UP =
  /relay|rcpthosts|auth|log ?in|sign.?in|tls|helo|ehlo|\b(ip|spf|ptr|rdns)\b|reverse|client host|spam|block|blacklist|banned|policy|prohibit|not (allowed|permitted) to|limit|too many|exceeded|suspended|verif(y|ied)|(?<!address rejected: )access denied/i;

/**
 * Whether a refusal is about its recipient alone, so that mail to others still leaves. The stage does not settle that:
 * Postfix and Exim put off their refusals of a sender or of relaying until `RCPT TO`. Where the codes do not settle it
 * either, the server's words do. In doubt it is not, since that mail is kept and tried again.
 */
export function isOfRecipient({ command, responseCode = 0, response = "" }: SmtpReply): boolean {
  // A quoted address is the customer's own text, and may spell anything.
  const words = response.replace(/<[^<>]*>|\S+@\S+|https?:\S+/g, "");
  const status = STATUS.exec(words)?.[1];
  if (NAMES_SENDER.test(words)) return false;
  // Some servers look the recipient up only once they have the whole mail.
  if (status && BAD_DESTINATION.test(status)) return command === "RCPT TO" || command === "DATA";
  if (command !== "RCPT TO") return false;
  if (NAMES_MAILBOX.test(words)) return true;
  if (status && !VAGUE.test(status)) return CLOSED_MAILBOX.test(status) && !/relay/i.test(words);
  return MAILBOX_CODES.includes(responseCode) && !NAMES_SET_UP.test(words);
}
