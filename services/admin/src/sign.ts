import { createHmac } from "node:crypto";

/** `purpose` keeps a signature that was made for one use from passing for another. */
export const sign = (secret: string, purpose: string, ...parts: unknown[]) =>
  createHmac("sha256", secret)
    .update(JSON.stringify(["admin", purpose, ...parts]))
    .digest("base64url");
