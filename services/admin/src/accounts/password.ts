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

export async function hashPassword(
  password: string,
  salt = randomBytes(16).toString("base64url"),
): Promise<PasswordHash> {
  const recipe = { ...COST, salt };
  return { ...recipe, hash: (await derive(password, recipe)).toString("base64url") };
}

/** It hashes once for each salt, and once if there is none, so the time does not tell which accounts exist. */
export async function havingPassword<T extends { password: PasswordHash }>(holders: readonly T[], password: string) {
  if (holders.length === 0) await derive(password, { ...COST, salt: "" });
  const derived = new Map<string, Buffer>();
  const having: T[] = [];
  for (const holder of holders) {
    const { hash, ...recipe } = holder.password;
    const given = derived.get(JSON.stringify(recipe)) ?? (await derive(password, recipe));
    derived.set(JSON.stringify(recipe), given);
    const wanted = Buffer.from(hash, "base64url");
    if (given.length === wanted.length && timingSafeEqual(given, wanted)) having.push(holder);
  }
  return having;
}

export const isPassword = async (password: string, held: PasswordHash) =>
  (await havingPassword([{ password: held }], password)).length > 0;
