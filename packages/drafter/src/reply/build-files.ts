import { basename } from "node:path";
import { parse, parseDocument, visit } from "yaml";
import { isIdentify } from "#engine";
import { compile, formatFinding, isError, isKnowledge, isSignTable, type Sources } from "#flow";
import { UnusableReply } from "../errors.ts";
import { flowFilesIn } from "../flow-text.ts";
import { withTables } from "../request/attachments.ts";
import { type GraphState, sameSources } from "../state.ts";
import { applyChange, type Change } from "./change.ts";
import type { Plan } from "./plan.ts";
import { filesOfPlan } from "./plan-files.ts";

const ADDRESS = /(?:[a-z][a-z\d+.-]{0,20}:\/\/|\bwww\.|\bmailto:|\btel:)[^\s"'<>()[\]{},]+/gi;

/** Every file as the model's reply would leave it, or else why the reply cannot be used. */
export function build(state: GraphState): { after: Sources | null; findings: readonly string[] } {
  try {
    return { after: buildFiles(state), findings: [] };
  } catch (error) {
    if (error instanceof UnusableReply) return { after: null, findings: error.findings };
    throw error;
  }
}

/** The file names are fixed here, and the model gives only their content. */
function buildFiles(state: GraphState): Sources {
  const { tenant, mode, before, attachments, reply } = state;
  const base = withTables(before, attachments);
  const knowledge = Object.entries(base).filter(([name]) => isKnowledge(name));
  const after =
    mode === "new"
      ? { ...Object.fromEntries(knowledge), ...filesOfPlan(reply as Plan) }
      : applyChange(base, reply as Change);
  if (sameSources(before, after)) throw new UnusableReply("The reply changes nothing.");

  const flows = flowFilesIn(after).map((name) => after[name] ?? "");
  const compiled = compile(after, tenant);
  const errors = compiled.findings.filter(isError);
  const given = [state.description, ...state.changes, ...attachments.map(({ text }) => text), ...Object.values(before)];
  const known = new Set(given.flatMap(addressesIn));
  const findings = [
    ...errors.map((error) =>
      formatFinding(error, error.file.startsWith("flows/") ? after[basename(error.file)] : undefined),
    ),
    ...flows
      .flatMap(textsOf)
      .flatMap(addressesIn)
      .filter((address) => !known.has(address))
      .map((address) => `The shop did not give the address ${address}. Leave it out.`),
    ...newlyDeclaredSafe(before, after).map(
      (what) => `Only a person may declare a product safe. Leave ${what} out of every rule with safe: true.`,
    ),
  ];
  if (findings.length > 0) throw new UnusableReply(...findings);
  const steps = [...(compiled.version?.flow.nodes.values() ?? [])].filter(isIdentify);
  const isUnused = (name: string) => isSignTable(name) && !steps.some(({ table }) => table.file === name);
  return Object.fromEntries(Object.entries(after).filter(([name]) => !isUnused(name)));
}

const addressesIn = (text: string) => (text.match(ADDRESS) ?? []).map((found) => found.replace(/[.;:!?]+$/, ""));

/** The texts as YAML reads them, since an escape could hide an address from a search of the file. */
function textsOf(yaml: string): string[] {
  const texts: string[] = [];
  visit(parseDocument(yaml), { Scalar: (_key, { value }) => void texts.push(String(value)) });
  return texts;
}

/** What `after` declares safe and `before` did not: products, and any `where`, which may match only later. */
function newlyDeclaredSafe(before: Sources, after: Sources): string[] {
  const known = new Set(declaredIn(before));
  return declaredIn(after).filter((each) => !known.has(each));
}

function declaredIn(sources: Sources): string[] {
  const rules = flowFilesIn(sources).flatMap((name) => rulesIn(sources[name] ?? ""));
  const declarations = rules
    .filter((rule) => rule?.safe !== undefined && rule.only_if === undefined)
    .flatMap(({ products = [], where }) => [products, where ? JSON.stringify(where) : []].flat(2));
  return [...new Set(declarations.map(String))];
}

/** Empty when the text cannot be parsed, which `compile` reports. */
function rulesIn(text: string): Record<string, unknown>[] {
  try {
    const { safety } = parse(text, { schema: "failsafe", merge: true, logLevel: "error" });
    return Array.isArray(safety) ? safety : [];
  } catch {
    return [];
  }
}
