import { ChannelError, digestOf, type Picture } from "#channel";
import { readPhoto, reencodeInPool } from "#conversation";
import { ShopClient, ShopFault } from "#flow";
import { sendPublicOnly } from "#outbound";
import type { OutboundMessage } from "#protocol";
import type { Session } from "#store";
import type { ThreadScope } from "./thread-scope.ts";

/** A customer's words wait this long for their picture. */
const FETCH_MS = 4_000;
const GONE = [404, 410];

/** A message's picture, as a file that any provider takes. Staff's photos were made so when they were stored. */
export function pictureOf(
  scope: ThreadScope,
  session: Session,
  { image, photo }: OutboundMessage,
): Picture | undefined {
  const { version } = scope.context;
  if (photo) return { key: photo, read: async () => ({ jpeg: await readPhoto(scope.ports.sessions, session, photo) }) };
  if (!image) return undefined;
  const base64 = version.knowledge.pictures?.get(image) ?? /^data:[^,]*,(.*)/s.exec(image)?.[1];
  if (base64 === undefined) return { key: image, read: () => fetched(scope, image) };
  return { key: `${version.id}/${digestOf(image)}`, read: () => converted(Buffer.from(base64, "base64")) };
}

async function converted(bytes: Uint8Array) {
  const reencoded = await reencodeInPool(bytes).catch(() => {
    throw new ChannelError("picture", "it could not be converted now");
  });
  if ("refused" in reencoded)
    throw new ChannelError("picture", "it is too large, or not a JPEG, PNG, WebP or AVIF file");
  return reencoded;
}

/** A catalogue or an editor chose the address, so it may be private only on a site that the operator named. */
async function fetched({ ports, tenant }: ThreadScope, link: string): ReturnType<Picture["read"]> {
  if (!URL.canParse(link)) throw new ChannelError("picture", "the flow has no such picture");
  const { shop, sites } = tenant.settings.trusted;
  const send = sendPublicOnly([...shop, ...sites], ports.proxy);
  const answer = await new ShopClient({ send, signal: AbortSignal.timeout(FETCH_MS) })
    .get(new URL(link))
    .catch((error) => {
      if (!(error instanceof ShopFault)) throw error;
      if (error.why.code !== "part/shop-unanswered") throw new ChannelError("picture", error.why.code);
    });
  if (answer?.status === 200) return converted(answer.bytes);
  if (answer && GONE.includes(answer.status)) throw new ChannelError("picture", `HTTP ${answer.status}`);
  // A firewall may shut this server out, and not the provider.
  return { link };
}
