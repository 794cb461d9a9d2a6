import { createReadStream } from "node:fs";
import { z } from "zod";
import { type BackupEntry, ROOTS } from "#store";
import { CannotRun } from "../cannot-run.ts";
import { SecretFile } from "../settings/secret.ts";
import { lineOf, lineOfEntry, linesIn, writeLines } from "./gzipped-lines.ts";

export const BACKUP_NAME = /^senda-backup-.*\.jsonl\.gz$/;

const Head = z.object({
  format: z.int(),
  kind: z.literal("senda-backup"),
  at: z.string(),
  /** No backup is written with this, but an older one may hold it. */
  secrets: SecretFile.optional(),
});
type Head = z.infer<typeof Head>;

const isKey = (key: string) => ROOTS.some((root) => key.startsWith(root)) && !key.split("/").includes("..");
const Line = z.object({ key: z.string().refine(isKey), body: z.string() });

/** Gives how many objects it wrote. */
export async function writeBackup(file: string, head: Pick<Head, "at">, entries: AsyncIterable<BackupEntry>) {
  let objects = 0;
  async function* lines() {
    yield lineOf({ format: 1, kind: "senda-backup", ...head });
    for await (const entry of entries) {
      objects++;
      yield lineOfEntry(entry);
    }
  }
  await writeLines(file, lines());
  return objects;
}

export async function headOf(file: string): Promise<Head> {
  for await (const line of linesOf(file)) {
    const head = Head.safeParse(line).data;
    if (head?.format === 1) return head;
    if ((line as { kind?: unknown } | null)?.kind === "senda-export")
      throw new CannotRun(`${file} is one tenant's export, not a backup. Use \`senda import-tenant\`.`);
    if (head) throw new CannotRun(`${file} has format ${head.format}, from a later release. Upgrade Senda.`);
    break;
  }
  throw new CannotRun(`${file} is not a backup of Senda's.`);
}

export async function* entriesIn(file: string): AsyncIterable<BackupEntry> {
  let number = 0;
  for await (const line of linesOf(file)) {
    if (++number === 1) continue;
    const entry = Line.safeParse(line).data;
    if (!entry) throw new CannotRun(`${file} is damaged at its line ${number}.`);
    yield { key: entry.key, body: Buffer.from(entry.body, "base64") };
  }
}

const linesOf = (file: string) =>
  linesIn(
    file,
    createReadStream(file),
    () => new CannotRun(`${file} is cut off, damaged, or not a backup of Senda's.`),
  );
