const STATUS = {
  malformed_request: 400,
  not_found: 404,
  message_id_reused: 409,
  session_full: 409,
  stale_basis: 409,
  message_too_long: 413,
  invalid_answer: 422,
  tenant_unavailable: 503,
  role_unavailable: 503,
} as const;

/** A request that is turned down whole, with the reason. Nothing of it has been applied. */
export class Refusal extends Error {
  readonly code: keyof typeof STATUS;
  readonly status: number;

  constructor(code: keyof typeof STATUS, detail: string) {
    super(detail);
    this.code = code;
    this.status = STATUS[code];
  }
}
