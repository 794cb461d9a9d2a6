import type { Version } from "#engine";
import {
  check,
  compileUnchecked,
  decodeUpload,
  editTable,
  exportCsv,
  importCsv,
  importDiagram,
  readTable,
  type Sheet,
  type Sources,
  type Table,
} from "#flow";
import { outdatedGoldens } from "#harness";
import { staffMap, TooLarge } from "#map";
import type {
  ChannelName,
  Checked,
  DecodedTable,
  Imported,
  ImportedDiagram,
  Outdated,
  TableView,
  TeachPlan,
} from "#protocol";
import { examplesIn, planTeaching } from "#teach";
import { draftFindings, firstError } from "./findings.ts";

interface Draft {
  readonly tenant: string;
  readonly sources: Sources;
  readonly language?: string;
}

// All the editor's work that grows with the size of a draft. It runs in the pool.

type CheckRequest = Draft & { channels: ChannelName[]; map?: boolean; open?: string };

export function checkDraft({ tenant, sources, language, open, map = true, channels }: CheckRequest): Checked {
  const { findings, version: sound } = check(sources, tenant, undefined, channels);
  const version = sound ?? compileUnchecked(sources, tenant).version;
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const runnable = version && {
    languages: version.flow.languages,
    products: [...version.knowledge.products.keys()],
    faqs: [...version.knowledge.faqs.keys()],
    map: map ? mapOf(version, language, open) : null,
  };
  return { findings: draftFindings(findings), errors, warnings: findings.length - errors, runnable };
}

export function compileDraft({ tenant, sources }: Draft) {
  const { version, findings } = compileUnchecked(sources, tenant);
  return { version, error: firstError(findings) };
}

export async function listOutdated({ tenant, sources }: Draft): Promise<Outdated> {
  const { version } = compileUnchecked(sources, tenant);
  return { items: version ? await outdatedGoldens(tenant, version, sources) : [] };
}

/** No plan, and no `error` either, when only examples.yaml cannot be read. */
export function planDraft({ tenant, sources, language }: Draft): { plan?: TeachPlan; error?: string } {
  const { version, error } = compileDraft({ tenant, sources });
  if (!version) return { error };
  return examplesIn(sources) ? { plan: planTeaching(version, { language }) } : {};
}

export { mergeSources } from "#flow";
export { addFaq, learn, shownLines } from "#teach";
export { viewCatalogue } from "../stock/view-catalogue.ts";

export function viewTable({ edits, ...sheet }: Sheet & { edits?: Parameters<typeof editTable>[1] }): TableView {
  return viewOf(edits?.length ? editTable(sheet, edits) : { text: sheet.text, table: readTable(sheet) });
}

type ImportRequest = Sheet & { csv: string; replace?: boolean; mapping?: Record<string, string> };

export function importTable({ csv, replace, mapping, ...sheet }: ImportRequest): Imported {
  const { text, table, findings, ...counts } = importCsv(sheet, Buffer.from(csv, "base64"), replace, mapping);
  return { ...viewOf({ text, table }), ...counts, findings: draftFindings(findings) };
}

export function decodeTable({ file }: { file: string }): DecodedTable {
  const { text, findings } = decodeUpload(Buffer.from(file, "base64"));
  return { text, findings: draftFindings(findings) };
}

type DiagramRequest = { tenant: string; name: string; file: string; language?: string };

export async function readDiagram({ name, file, ...rest }: DiagramRequest): Promise<ImportedDiagram> {
  const { flow, findings } = await importDiagram({ ...rest, file: name, bytes: Buffer.from(file, "base64") });
  return { flow, findings: draftFindings(findings) };
}

export function exportTable({ delimiter, ...sheet }: Sheet & { delimiter?: "," | ";" }) {
  return { csv: exportCsv(sheet, delimiter) };
}

function viewOf({ text, table: { columns, rows, lines } }: { text: string; table: Table }): TableView {
  return { text, columns, lines, rows: rows.map((row) => columns.map((column) => row.get(column) ?? "")) };
}

function mapOf(version: Version, language: string | undefined, open = ""): string | null {
  try {
    return staffMap(version, language, open.split(","));
  } catch (error) {
    if (error instanceof TooLarge) return null;
    throw error;
  }
}
