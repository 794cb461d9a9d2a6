import { Refusal } from "#conversation";
import { KeyedMutex } from "#pool";
import { NO_SESSION } from "#store";
import type { Call, Route } from "./route.ts";
import { sign } from "./sign.ts";

const mutex = new KeyedMutex();

/** Does a write once for its `message_id`, and gives a repeat the first answer. `work` also logs; a repeat does not. */
export function idempotently(route: Route, call: Call, work: () => Promise<unknown>): Promise<unknown> {
  const { ports, tenant, actor, params, request } = call;
  // A password is left out of the signature, which is far quicker to guess against than scrypt.
  const { message_id: messageId, password: _, ...body } = request.body ?? {};
  if (route.operation.method === "get" || typeof messageId !== "string") return work();

  const { sessions, secret } = ports;
  // An answer about a session may hold its words, so its receipt is stored and erased with the session.
  const session = route.operation.answer ? params.id : undefined;
  const name = sign(secret, "receipt", actor.name, route.operation.id, params, messageId);
  const document = sessions.of(tenant.name, session ?? NO_SESSION, "receipts").at(name);
  const signed = sign(secret, "request", JSON.stringify(body, inKeyOrder));

  return mutex.run(name, async () => {
    const receipt = await document.get();
    if (receipt && receipt.request !== signed)
      throw new Refusal("message_id_reused", "This message_id was already used for a different request.");
    if (receipt) return route.repeatsItself ? route.handle(call) : receipt.answer;
    const answer = await work();
    if (call.response.headersSent) return answer;
    const at = ports.now().toISOString();
    const kept = route.shownOnce ? { ...(answer as object), [route.shownOnce]: undefined } : answer;
    await document.put({ at, request: signed, answer: route.repeatsItself ? undefined : kept });
    return answer;
  });
}

function inKeyOrder(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
