import { hash, randomBytes } from "node:crypto";

/**
 * The secret of a link or an API token. It names the tenant or account under which its hash is stored, so that no
 * index of secrets is needed. With 256 random bits, a fast hash is as safe as a slow one.
 */
export const newSecret = (holder: string) =>
  `senda.${Buffer.from(holder).toString("base64url")}.${randomBytes(32).toString("base64url")}`;

export const hashOf = (secret: string) => hash("sha256", secret, "hex");

/** Undefined for a text that `newSecret` cannot have made. */
export function holderOf(secret: string): string | undefined {
  const encoded = /^senda\.([\w-]{1,540})\.[\w-]{43}$/.exec(secret)?.[1];
  const holder = Buffer.from(encoded ?? "", "base64url").toString();
  return /^[\p{L}\p{M}\p{N}._@+-]{1,100}$/u.test(holder) ? holder : undefined;
}

export const isHash = (id: string) => /^[0-9a-f]{64}$/.test(id);
