import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { z } from "zod";

/** Each hash holds its own cost, so a later release can raise it. */
export const PasswordHash = z.object({
  scheme: z.literal("scrypt"),
  N: z.int(),
  r: z.int(),
  p: z.int(),
  salt: z.string(),
  hash: z.string(),
});
export type PasswordHash = z.infer<typeof PasswordHash>;

const COST = { scheme: "scrypt", N: 2 ** 15, r: 8, p: 3 } as const;

function derive(password: string, { N, r, p, salt }: Omit<PasswordHash, "hash">): Promise<Buffer> {
  // Keyboards differ in how they compose an accent.
  const typed = password.normalize("NFKC");
  return new Promise((resolve, reject) =>
    scrypt(typed, salt, 32, { N, r, p, maxmem: 256 * N * r }, (error, key) => (error ? reject(error) : resolve(key))),
  );
}

export async function hashPassword(password: string): Promise<PasswordHash> {
  const recipe = { ...COST, salt: randomBytes(16).toString("base64url") };
  return { ...recipe, hash: (await derive(password, recipe)).toString("base64url") };
}

/** With nothing to compare it takes as long, so the time does not tell which accounts exist. */
export async function isPassword(password: string, held: PasswordHash | undefined): Promise<boolean> {
  const given = await derive(password, held ?? { ...COST, salt: "" });
  const wanted = Buffer.from(held?.hash ?? "", "base64url");
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}
