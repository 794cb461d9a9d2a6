import { meaningOf, type Observe } from "#model";

const IN_A_ROW = 3;
/** Another server may have said otherwise meanwhile. */
const AGAIN_MS = 60_000;
/** These stop a tenant's messages from being read, though no provider is to blame. */
const OWN = ["budget_spent", "bad_response"];

/** Says when a model is failing, and when it works again. What is about one message says neither. */
export function modelTrouble(note: (trouble?: { cause: string; detail: string }) => Promise<void>): Observe {
  let failures = 0;
  let said: { cause?: string | undefined; at: number } = { at: -Infinity };
  return (kind, _ms, error) => {
    const meaning = error && (kind === "read" && OWN.includes(error.code) ? "key" : meaningOf(error));
    if (meaning === "message") return;
    failures = error ? failures + 1 : 0;
    if (meaning === "moment" && failures < IN_A_ROW) return;
    if (said.cause === error?.code && performance.now() - said.at < AGAIN_MS) return;
    said = { cause: error?.code, at: performance.now() };
    void note(error && { cause: error.code, detail: error.detail });
  };
}
