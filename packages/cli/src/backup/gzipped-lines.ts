import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { LIMITS, MB } from "#flow";
import type { BackupEntry } from "#store";
import { CannotRun } from "../cannot-run.ts";

// Backups and exports are gzipped JSON lines: a head, then each object in base64. gzip's checksum shows damage.

export const lineOf = (value: object) => `${JSON.stringify(value)}\n`;

export const lineOfEntry = ({ key, body }: BackupEntry) => lineOf({ key, body: body.toString("base64") });

export function gzipped(lines: AsyncIterable<string>): AsyncIterable<Buffer> {
  const gzip = createGzip();
  // A fault reaches the reader through `gzip`.
  pipeline(lines, gzip).catch(() => {});
  return gzip;
}

/** The write is atomic, and only the file's owner may read it. */
export async function writeLines(file: string, lines: AsyncIterable<string>): Promise<void> {
  const partial = `${file}.${randomUUID()}.part`;
  try {
    await mkdir(dirname(file), { recursive: true });
    await pipeline(gzipped(lines), createWriteStream(partial, { mode: 0o600, flush: true }));
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall ? new CannotRun(`${file} cannot be written (${code}).`) : error;
  }
}

/** Each line, parsed. `file` names the bytes in messages, and `damage` gives the error for those that are no such lines. */
export async function* linesIn(
  file: string,
  bytes: AsyncIterable<Buffer>,
  damage: () => Error,
): AsyncIterable<unknown> {
  const input = new PassThrough();
  // A fault reaches the reader through `input`.
  pipeline(bytes, createGunzip(), wholeLines(file), input).catch(() => {});
  const reader = createInterface({ input });
  try {
    for await (const line of reader) yield JSON.parse(line);
  } catch (error) {
    if (error instanceof CannotRun) throw error;
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall ? new CannotRun(`${file} cannot be read (${code}).`) : damage();
  } finally {
    reader.on("error", () => {});
    input.destroy();
  }
}

/** Buffers each line to its end, so that a gzip bomb is refused before it becomes a string. */
const wholeLines = (file: string) =>
  async function* (chunks: AsyncIterable<Buffer>) {
    let [held, length]: [Buffer[], number] = [[], 0];
    for await (const chunk of chunks) {
      held.push(chunk);
      length += chunk.length;
      if (length > LIMITS.backupLineBytes)
        throw new CannotRun(`${file} has a line longer than the limit of ${LIMITS.backupLineBytes / MB} MB.`);
      if (!chunk.includes("\n")) continue;
      yield* held;
      [held, length] = [[], 0];
    }
    yield* held;
  };
