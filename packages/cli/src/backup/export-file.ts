import { createHash } from "node:crypto";
import { z } from "zod";
import { isTenantName } from "#flow";
import type { ImportFault } from "#protocol";
import { type BackupEntry, tenantOfKey } from "#store";
import { printable } from "#text";
import { CannotRun } from "../cannot-run.ts";
import { lineOf, lineOfEntry, linesIn } from "./gzipped-lines.ts";

const Kind = z.object({ format: z.int(), kind: z.string() });
const Head = z.object({
  format: z.literal(1),
  kind: z.literal("senda-export"),
  at: z.string(),
  tenant: z.string().refine(isTenantName),
  /** Made for this one file. It has signed each turn and erasure that verified when the file was written. */
  signed_with: z.string().min(16),
  settings: z.object({ text: z.string() }),
});
export type ExportHead = z.infer<typeof Head>;

const Line = z.object({ key: z.string(), body: z.string() });
/** The last line. gzip's own checksum would not show that a file was unpacked, cut or edited, and packed again. */
const End = z.object({ sha256: z.string() });

/** As the store writes them: escaped names between slashes. */
const KEY = /^(?:[\w!~*'()%-]+\/)+[\w!~*'()%-][\w!~*'()%.-]*$/;
const LONGEST_KEY = 900;

/** Nothing was imported. */
export class ImportRefused extends CannotRun {
  readonly fault: ImportFault;

  constructor(fault: ImportFault, message: string) {
    super(message);
    this.fault = fault;
  }
}

/** An export, which can be read more than once. `name` is for messages. */
export interface ExportFile {
  readonly name: string;
  readonly bytes: () => AsyncIterable<Buffer>;
}

export async function* exportLines(head: Omit<ExportHead, "format" | "kind">, entries: AsyncIterable<BackupEntry>) {
  const digest = createHash("sha256");
  const hashed = (line: string) => digest.update(line) && line;
  yield hashed(lineOf({ format: 1, kind: "senda-export", ...head }));
  for await (const entry of entries) yield hashed(lineOfEntry(entry));
  yield lineOf({ sha256: digest.digest("hex") });
}

export async function headOfExport({ name, bytes }: ExportFile): Promise<ExportHead> {
  const unreadable = () =>
    new ImportRefused(
      "export_damaged",
      `${name} is cut off, damaged, unpacked, or not an export of Senda's. Give the .gz file as it was written.`,
    );
  for await (const line of linesIn(name, bytes(), unreadable)) {
    const { kind, format = 0 } = Kind.safeParse(line).data ?? {};
    if (kind === "senda-backup")
      throw new ImportRefused("export_is_backup", `${name} is a backup of a whole server. Use \`senda restore\`.`);
    if (kind === "senda-export" && format > 1)
      throw new ImportRefused("export_too_new", `${name} has format ${format}, from a later release. Upgrade Senda.`);
    const head = Head.safeParse(line).data;
    if (head) return head;
    break;
  }
  throw new ImportRefused("not_an_export", `${name} is not an export of Senda's.`);
}

/** It throws only when it comes to the fault, so read all of a file once before any of it is used. */
export async function* entriesOfExport({ name, bytes }: ExportFile, tenant: string): AsyncIterable<BackupEntry> {
  const damaged = (how: string) => new ImportRefused("export_damaged", `${name} ${how}. Export the tenant again.`);
  const digest = createHash("sha256");
  let [number, hasEnded] = [0, false];
  for await (const line of linesIn(name, bytes(), () => damaged("is cut off or damaged"))) {
    if (hasEnded) throw damaged("goes on after its end");
    const end = End.safeParse(line).data;
    if (end && end.sha256 !== digest.digest("hex")) throw damaged("was changed after it was written");
    hasEnded = end !== undefined;
    if (hasEnded) continue;
    digest.update(lineOf(line as object));
    if (++number === 1) continue;
    const entry = Line.safeParse(line).data;
    if (!entry) throw damaged(`is damaged at its line ${number}`);
    const { key } = entry;
    if (key.length > LONGEST_KEY || !KEY.test(key) || !isKeyOf(tenant, key))
      throw notOwn(name, tenant, `"${printable(key.slice(0, 200))}"`);
    yield { key, body: Buffer.from(entry.body, "base64") };
  }
  if (!hasEnded) throw damaged("is cut off");
}

/** A name that is escaped in another way would lie where no erasure looks. */
const isKeyOf = (tenant: string, key: string) =>
  tenantOfKey(key) === tenant && (key.split("/")[1] === tenant || key.includes(`.${tenant}.`));

export const notOwn = (file: string, tenant: string, what: string) =>
  new ImportRefused("export_not_own", `${file} holds ${what}, which is no part of an export of "${tenant}".`);
