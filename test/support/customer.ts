import { randomUUID } from "node:crypto";

export async function call(method: string, url: string, body?: unknown, headers: Record<string, string> = {}) {
  const response = await fetch(url, {
    method,
    headers: { "content-type": "application/json", ...headers },
    body: typeof body === "string" || body === undefined ? body : JSON.stringify(body),
  });
  const text = await response.text();
  const json = response.headers.get("content-type")?.includes("json");
  return { status: response.status, headers: response.headers, body: json ? JSON.parse(text) : text };
}

/** Starts a session over HTTP. Each call may name another server of the same store. */
export async function customer(url: string, tenant = "shop", start: object = {}) {
  const { status, body: first } = await call("POST", `${url}/v1/tenants/${tenant}/sessions`, start);
  if (status !== 201) throw new Error(`No session: ${status} ${JSON.stringify(first)}`);
  const path = `/v1/tenants/${tenant}/sessions/${first.session_id}`;
  const headers = { authorization: `Bearer ${first.token}` };
  const send = (message: object, server = url) =>
    call("POST", `${server}${path}/messages`, { message_id: randomUUID(), ...message }, headers);
  return {
    id: first.session_id as string,
    first,
    path,
    headers,
    send,
    press: async (answers: object, server = url) => (await send({ answers }, server)).body,
    say: async (text: string, server = url) => (await send({ text }, server)).body,
    resume: (server = url) => call("GET", `${server}${path}`, undefined, headers),
    erase: (server = url) => call("DELETE", `${server}${path}`, undefined, headers),
  };
}

export const codesOf = (turn: { messages: { code?: string }[] }) => turn.messages.flatMap(({ code }) => code ?? []);
