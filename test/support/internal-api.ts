import { randomUUID } from "node:crypto";
import { vi } from "vitest";
import { call } from "./customer.ts";
import type { Server } from "./serve.ts";

/** The internal API of a server that was started with `--internal-port`. */
export async function internalApi({ output }: Server, secret: string) {
  const pattern = /internal API is on (\S+)\n/;
  const url = await vi.waitUntil(() => pattern.exec(output.stdout)?.[1] ?? "", 30_000);
  const headers = { authorization: `Bearer ${secret}` };
  return {
    url,
    staff(id: string, action: string, text?: string, message_id: string = randomUUID()) {
      const turn = { message_id, staff: { action, by: "token", text } };
      return call("POST", `${url}/internal/tenants/shop/sessions/${id}/turns`, turn, headers);
    },
  };
}

export type InternalApi = Awaited<ReturnType<typeof internalApi>>;
