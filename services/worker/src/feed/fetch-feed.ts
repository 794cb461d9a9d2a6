import { isProductList, readShop, ShopClient, ShopFault, secretOfEndpoint, type TenantSettings } from "#flow";
import { senderFor } from "#outbound";
import type { FeedFault } from "#protocol";
import type { WorkerPorts } from "../ports.ts";

export interface Fetched {
  readonly bytes: Buffer;
  /** Read from a shop's public list, which lacks some columns of its export. */
  readonly isStorefront: boolean;
}

const CODES: Readonly<Record<string, FeedFault["code"]>> = {
  "part/shop-too-large": "too_large",
  "part/shop-too-many": "too_large",
  "part/shop-unknown": "unreadable",
  "part/shop-unreadable": "unreadable",
  "part/shop-empty": "unreadable",
  "part/shop-endless": "unreadable",
  "part/shop-incomplete": "unreadable",
};

/** The feed's file or the shop's products, or why there are none. No detail holds the address, which may hold a key. */
export async function fetchFeed(
  feed: NonNullable<TenantSettings["feed"]>,
  { secretOf, proxy }: Pick<WorkerPorts, "secretOf" | "proxy">,
  signal: AbortSignal,
): Promise<Fetched | FeedFault> {
  const { url, secretEnv } = feed;
  const token = secretOfEndpoint(feed, secretOf);
  if (token === "") return { code: "no_secret", detail: `${secretEnv ?? "its secret"} is not set` };
  if (!URL.canParse(url)) return { code: "unreachable", detail: "no connection" };
  const address = new URL(url);
  const secret = token ? { origin: address.origin, token } : undefined;
  const client = new ShopClient({ send: senderFor(feed, proxy), secret, signal });
  try {
    if (!isProductList(address)) {
      const { status, bytes } = await client.get(address);
      const isFound = status >= 200 && status < 300;
      const isPage = /^\s*(<!--.*?-->\s*)?(<!doctype html|<html|<head|<body)/is.test(bytes.toString("utf8", 0, 2_000));
      // A file that is missing for a while must not be replaced by the products of the site that it is on.
      const isFile = address.search !== "" || /\.(?!php$|html?$)\w+$/.test(address.pathname);
      if (isFound && (isFile || !isPage)) return { bytes, isStorefront: false };
      if (!isFound && (isFile || address.pathname !== "/")) return { code: "unreachable", detail: `HTTP ${status}` };
    }
    return { bytes: Buffer.from((await readShop(client, address)).text), isStorefront: true };
  } catch (error) {
    if (!(error instanceof ShopFault)) throw error;
    const { code, params } = error.why;
    if (code === "part/shop-unanswered") return { code: "unreachable", detail: String(params.why) };
    return { code: CODES[code] ?? "unreachable", detail: error.message, cause: error.why };
  }
}
