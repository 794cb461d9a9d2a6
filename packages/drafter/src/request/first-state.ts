import { isMap, parseDocument } from "yaml";
import { words } from "#findings";
import { isKnowledge, normalize, type Sources } from "#flow";
import { badInput } from "../errors.ts";
import { flowText } from "../flow-text.ts";
import type { DrafterTarget } from "../ports.ts";
import type { Attachment, GraphState } from "../state.ts";
import { type GivenFile, notesIn, readAttachment, withTables } from "./attachments.ts";
import { readProducts } from "./offered-products.ts";

const MOST_CHARACTERS = { description: 8_000, notes: 60_000, flow: 120_000 };
const MOST_FILES = 10;

export interface ModelDraftRequest {
  readonly tenant: string;
  readonly description: string;
  readonly from?: readonly GivenFile[];
  /** A new flow in place of the one that the tenant has. */
  readonly replace?: boolean;
  /** The account whose draft in the editor is the target. */
  readonly editor?: string;
  /** The person's draft in the editor. Its products and FAQs are used if the target has none. */
  readonly unpublished?: Sources;
}

export async function readTarget(target: DrafterTarget): Promise<Sources> {
  return Object.fromEntries(Object.entries(await target.read()).map(([name, text]) => [name, normalize(text)]));
}

/** Refuses now whatever no reply of the model could mend. */
export function firstState({
  tenant,
  from = [],
  replace,
  before,
  editor,
  unpublished = {},
  ...request
}: ModelDraftRequest & { before: Sources }) {
  const description = request.description.trim();
  if (!description) throw badInput([words("part/no-description")]);
  limit("description", description.length);
  if (from.length > MOST_FILES) throw badInput([words("syntax/too-many-files", { limit: MOST_FILES })]);
  const attachments = [...lackedBy(before, unpublished), ...from.map(readAttachment)];
  const notes = notesIn(attachments).join("").length;
  if (notes > MOST_CHARACTERS.notes)
    throw badInput([words("part/long-notes", { length: notes, limit: MOST_CHARACTERS.notes })]);

  // Throws if the products cannot be read.
  readProducts(withTables(before, attachments), tenant);
  const flow = replace ? "" : (before["flows.yaml"]?.trim() ?? "");
  limit("flow", flow ? flowText(before).length : 0);
  const { errors, contents } = parseDocument(flow);
  if (flow && (errors.length > 0 || !isMap(contents))) {
    throw badInput([words("part/flow-not-plain")]);
  }
  return {
    tenant,
    description,
    mode: flow ? "change" : "new",
    attachments,
    ...(editor !== undefined && { editor }),
    before,
    status: "drafting",
    after: null,
    reply: null,
    said: null,
    changes: [],
    findings: [],
    repairs: 0,
    repairing: false,
    notice: null,
    tests: 0,
    approved: null,
    approved_by: null,
  } satisfies GraphState;
}

function lackedBy(before: Sources, unpublished: Sources): Attachment[] {
  const kindOf = (name: string) => isKnowledge(name) && (name.startsWith("faq.") ? "faq" : "products");
  const held = new Set(Object.keys(before).map(kindOf));
  return Object.entries(unpublished)
    .filter(([name]) => kindOf(name) && !held.has(kindOf(name)))
    .map(([name, text]) => ({ name, kind: "source", text: normalize(text) }));
}

function limit(what: "description" | "flow", length: number) {
  const most = MOST_CHARACTERS[what];
  if (length <= most) return;
  throw badInput([words(`part/long-${what}`, { length, limit: most })]);
}
