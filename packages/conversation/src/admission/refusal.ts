import type { PHRASES, Wording } from "#engine";
import type { ProblemDetails } from "#protocol";

const STATUS = {
  malformed_request: 400,
  suspended: 403,
  not_found: 404,
  message_id_reused: 409,
  session_full: 409,
  stale_basis: 409,
  unseen_message: 409,
  too_many_photos: 409,
  photo_not_wanted: 409,
  too_many_files: 409,
  file_lost: 410,
  message_too_long: 413,
  file_too_large: 413,
  voice_too_large: 413,
  voice_too_long: 413,
  photo_too_large: 413,
  not_a_photo: 415,
  not_audio: 415,
  voice_silent: 422,
  invalid_answer: 422,
  tenant_unavailable: 503,
  role_unavailable: 503,
} as const;

/** The error for a request that is turned down. Nothing of the request has been applied. */
export class Refusal extends Error {
  readonly isSafeToLog = true;
  readonly code: keyof typeof STATUS;
  readonly status: number;
  readonly more: Pick<ProblemDetails, "language" | "field" | "unpublished">;

  constructor(code: keyof typeof STATUS, detail: string, more: Refusal["more"] = {}) {
    super(detail);
    this.more = more;
    this.code = code;
    this.status = STATUS[code];
  }
}

/** A refusal that a customer can cause, in the stock phrase of the same name. */
export function phrasedRefusal(
  wording: Wording,
  code: keyof typeof STATUS & keyof typeof PHRASES,
  numbers: Readonly<Record<string, number>> = {},
): Refusal {
  const slots = Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, String(value)]));
  return new Refusal(code, wording.phrase(code, slots).text, { language: wording.language });
}
