import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import type { buildConnector, Dispatcher } from "undici";

/** One request. A redirect is not followed, but returned. */
export type Send = (
  url: URL,
  init: { method?: string; headers: Record<string, string>; body?: string; signal: AbortSignal },
) => Promise<Pick<Response, "ok" | "status" | "headers" | "body">>;

/** As `HTTPS_PROXY` and `NO_PROXY`. */
export interface HttpsProxy {
  readonly url: string;
  readonly except: string;
}

class PrivateAddress extends Error {}

export const isRefusedAsPrivate = (error: unknown) =>
  error instanceof PrivateAddress || (error as Error).cause instanceof PrivateAddress;

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** Whether an IP address is one of the internet at large: not private, loopback, link-local, reserved or a tunnel. */
export function isPublicAddress(text: string): boolean {
  if (!isIP(text) || !ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  return address.range() === "unicast" && (address.kind() === "ipv4" || address.match(GLOBAL_IPV6));
}

/** Whether an address is seen to be private with no look-up. One that is not may still lead to a private one. */
export function isPlainlyPrivate({ hostname }: URL): boolean {
  const host = hostname.replace(/^\[|[\].]$/g, "");
  return isIP(host) ? !isPublicAddress(host) : /^[^.]+$|\.(localhost|local|internal)$/.test(host);
}

async function publicAddressesOf(host: string): Promise<[LookupAddress, ...LookupAddress[]]> {
  const all = await lookup(host.replace(/^\[|\]$/g, ""), { all: true });
  const [first, ...others] = all.filter(({ address }) => isPublicAddress(address));
  if (!first) throw new PrivateAddress();
  return [first, ...others];
}

/** The socket connects to the very addresses that were checked, so a name cannot change its answer in between. */
const publicLookup: LookupFunction = (host, { all }, done) =>
  void publicAddressesOf(host).then(
    (found) => (all ? done(null, found) : done(null, found[0].address, found[0].family)),
    (error) => done(error, ""),
  );

/** For an address that the operator chose. */
export const sendAnywhere: Send = (url, init) => fetch(url, { ...init, redirect: "manual" });

/** Connects only to public addresses. */
async function publicSender(proxy: HttpsProxy | undefined): Promise<Send> {
  const undici = await import("undici");
  const connectByName = undici.buildConnector({ lookup: publicLookup });
  // A socket looks up no name for an IP address.
  const connect: buildConnector.connector = (target, done) =>
    isIP(target.hostname) && !isPublicAddress(target.hostname)
      ? done(new PrivateAddress(), null)
      : connectByName(target, done);
  const routes = { httpProxy: "", httpsProxy: proxy?.url ?? "", noProxy: proxy?.except ?? "" };
  const dispatcher: Dispatcher = new undici.EnvHttpProxyAgent({ ...routes, connect });
  return async (url, init) => {
    // A proxy makes the connection itself, so the name can only be checked beforehand.
    if (proxy) await publicAddressesOf(url.hostname);
    return undici.fetch(url, { ...init, redirect: "manual", dispatcher }) as ReturnType<Send>;
  };
}

/**
 * For an address that anybody else chose. It reaches only public addresses, and the `trusted` origins. Whoever follows
 * a redirect sends it through here again.
 */
export function sendPublicOnly(trusted: readonly string[], proxy?: HttpsProxy): Send {
  let sender: Promise<Send> | undefined;
  return async (url, init) => {
    if (trusted.includes(url.origin)) return sendAnywhere(url, init);
    sender ??= publicSender(proxy);
    return (await sender)(url, init);
  };
}

/**
 * For an address in a tenant's settings. The operator's may be private. But a public one may be the owner's own site,
 * whose redirects are no more trusted than the owner.
 */
export function senderFor(
  { url, isPublicOnly }: { readonly url: string; readonly isPublicOnly: boolean },
  proxy?: HttpsProxy,
): Send {
  const address = new URL(url);
  if (isPublicOnly) return sendPublicOnly([], proxy);
  return isPlainlyPrivate(address) ? sendAnywhere : sendPublicOnly([address.origin], proxy);
}
