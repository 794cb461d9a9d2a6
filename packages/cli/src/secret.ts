import { randomBytes, randomUUID } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { CannotRun } from "./cannot-run.ts";
import type { Settings } from "./settings.ts";

const SecretFile = z.object({ format: z.literal(1), secret: z.string().min(16) });

/** `SENDA_SECRET`, or the one that was generated beside the embedded store. */
export function signingSecret({ SENDA_SECRET, SENDA_STORE, dataDir }: Settings): string {
  if (SENDA_SECRET) return SENDA_SECRET;
  if (SENDA_STORE?.startsWith("s3://"))
    throw new CannotRun("SENDA_SECRET must be set with an S3 store, the same on every server.");
  const file = join(dataDir, "secret.json");
  try {
    if (!existsSync(file)) generate(dataDir, file);
    return SecretFile.parse(JSON.parse(readFileSync(file, "utf8"))).secret;
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code ?? "it is damaged";
    throw new CannotRun(`${file} cannot be used (${cause}). Restore it, or set SENDA_SECRET.`);
  }
}

/** A link appears whole or not at all, and fails if another server's secret came first. */
function generate(folder: string, file: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const draft = `${file}.${randomUUID()}`;
  writeFileSync(draft, JSON.stringify({ format: 1, secret: randomBytes(32).toString("base64url") }), {
    mode: 0o600,
    flush: true,
  });
  try {
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft);
  }
}
