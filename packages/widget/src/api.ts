import type { MessageRequest, Problem, Profile, Started, Turn } from "#protocol";

export interface Session {
  readonly id: string;
  readonly token: string;
}

/** A request that brought no usable answer. Status 0 means that the server was not reached. */
export class RequestFailed extends Error {
  readonly status: number;
  readonly retryAfterMs: number;

  constructor(status: number, detail = "", retryAfterMs = 0) {
    super(detail);
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }
}

/** Long enough for a local model on a slow laptop. Giving up is safe: the message is sent again under its id. */
const TIMEOUT_MS = 120_000;

export type Api = ReturnType<typeof connect>;

/** The chat API of the tenant at `address`. */
export function connect(address: string, language: string) {
  async function request<T>(path: string, session?: Session, body?: object): Promise<T> {
    const response = await fetch(address + path, {
      method: body ? "POST" : "GET",
      headers: {
        ...(body && { "content-type": "application/json" }),
        ...(session && { authorization: `Bearer ${session.token}` }),
      },
      body: body && JSON.stringify(body),
      cache: "no-store",
      credentials: "omit",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => {
      throw new RequestFailed(0);
    });
    const answer: unknown = await response.json().catch(() => undefined);
    if (response.ok && answer) return answer as T;
    // A 200 that is not JSON was cut off, or comes from a Wi-Fi sign-in page.
    if (response.ok) throw new RequestFailed(0);
    const detail = (answer as Partial<Problem> | undefined)?.detail ?? `HTTP ${response.status}`;
    throw new RequestFailed(response.status, detail, Number(response.headers.get("retry-after")) * 1000 || 0);
  }

  const pathOf = (session: Session) => `/sessions/${encodeURIComponent(session.id)}`;
  return {
    profile: () => request<Profile>(`?language=${encodeURIComponent(language)}`),
    start: (language: string) => request<Started>("/sessions", undefined, { language }),
    transcript: (session: Session) => request<Turn>(pathOf(session), session),
    send: (session: Session, message: MessageRequest) => request<Turn>(`${pathOf(session)}/messages`, session, message),
  };
}
