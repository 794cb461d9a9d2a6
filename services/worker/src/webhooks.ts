import type { Tenant } from "#conversation";
import type { WebhookEvent } from "#protocol";
import type { Session } from "#store";
import { deliver } from "./deliver.ts";
import type { WorkerPorts } from "./ports.ts";
import { signedPost } from "./signed-post.ts";

const TIMEOUT_MS = 10_000;
/** About a day in all. */
const PAUSES_MS = [1, 2, 5, 15, 60, 300, 900, 3_600, 10_800, 21_600, 43_200].map((seconds) => seconds * 1000);

export async function postWebhook(
  ports: WorkerPorts,
  { settings: { webhook } }: Tenant,
  session: Session,
  name: string,
  event: WebhookEvent,
): Promise<Date | null> {
  if (!webhook) return null;
  return deliver(ports, session, name, event, {
    pausesMs: PAUSES_MS,
    async send({ event: body }) {
      const post = { id: body.id, body, at: ports.now(), timeoutMs: TIMEOUT_MS };
      const { ok, outcome } = await signedPost(webhook, ports.secretOf, post);
      return { ok, outcome };
    },
  });
}
