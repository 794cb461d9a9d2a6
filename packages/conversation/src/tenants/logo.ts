import { hash } from "node:crypto";
import { LOGO_LIMITS, uploadedLogoId } from "#protocol";
import { ignoreUnreadable, logoOf, type ObjectStore } from "#store";
import { Refusal } from "../admission/refusal.ts";
import { reencodeLogoInPool } from "../photos/photos.ts";
import type { Tenant } from "./tenant.ts";

/** Stores the picture's pixels alone, in place of the last logo. It is shown once `theme.logo` names its id. */
export async function storeLogo(objects: ObjectStore, tenant: string, bytes: Uint8Array) {
  const reencoded = await reencodeLogoInPool(bytes, LOGO_LIMITS.megapixels * 1e6);
  if ("refused" in reencoded) return reencoded;
  const id = hash("sha256", reencoded.png).slice(0, 16);
  await logoOf(objects, tenant).put({ id, png: Buffer.from(reencoded.png).toString("base64") });
  return { id };
}

/** Each logo has an address of its own, so a browser may keep it, and still shows the next at once. */
export async function readLogo(objects: ObjectStore, { name, settings }: Tenant, id: string) {
  const isNamed = uploadedLogoId(settings.theme.logo) === id;
  const logo = isNamed ? await logoOf(objects, name).get().catch(ignoreUnreadable) : undefined;
  if (!logo) throw new Refusal("not_found", "No such logo.");
  const headers = {
    "Content-Type": "image/png",
    // Of two uploads at once, one may have left its id and the other its picture.
    "Cache-Control": logo.id === id ? "private, max-age=31536000, immutable" : "no-cache",
    "Content-Security-Policy": "default-src 'none'; sandbox",
    "Cross-Origin-Resource-Policy": "cross-origin",
  };
  return { headers, bytes: Buffer.from(logo.png, "base64") };
}

/** The theme as a client gets it, with a path on this server for a logo that was uploaded. */
export function servedTheme({ name, settings: { theme } }: Tenant): Record<string, string> {
  const id = uploadedLogoId(theme.logo);
  return id ? { ...theme, logo: `/v1/tenants/${encodeURIComponent(name)}/logo/${id}` } : theme;
}
