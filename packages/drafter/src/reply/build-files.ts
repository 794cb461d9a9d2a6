import { dictOf, MAIN, readYaml, replaceFlow, toYaml } from "#edit";
import { isIdentify, type Version } from "#engine";
import { compile, compileWithRules, type Finding, isError, isSignTable, type Sources } from "#flow";
import { UnusableReply } from "../errors.ts";
import { findingForModel } from "../finding-for-model.ts";
import { withTables } from "../request/attachments.ts";
import { topKeys } from "../request/format-reference.ts";
import { objectionsTo, uncoveredIn } from "../review/coverage.ts";
import { describeRules, withdrawnRules } from "../review/describe-rules.ts";
import { remarksOn } from "../review/remarks.ts";
import { type GraphState, sameSources } from "../state.ts";
import { withExamples } from "../teaching/with-examples.ts";
import { applyChange, type Change } from "./change.ts";
import { overreach } from "./overreach.ts";
import { isPlan } from "./plan.ts";
import { filesOfPlan } from "./plan-files.ts";
import { proposalsOf, withRules } from "./proposals.ts";

type Built = Required<
  Pick<GraphState, "after" | "rules" | "proposed" | "objections" | "uncovered" | "left_out" | "lessons">
>;

/** Every file as the model's reply would leave it, with what a person must know of them; or why it cannot be used. */
export function build(state: GraphState): { built: Built | null; findings: readonly string[] } {
  try {
    return { built: buildDraft(state), findings: [] };
  } catch (error) {
    if (error instanceof UnusableReply) return { built: null, findings: error.findings };
    throw error;
  }
}

function buildDraft(state: GraphState): Built {
  const { tenant, mode, before, reply } = state;
  const change: Change = isPlan(reply) ? { edits: [] } : (reply as Change);
  const base = baseOf(state);
  const edited = isPlan(reply) ? { ...base, ...filesOfPlan(reply) } : applyChange(base, change);
  if (mode === "new" && !isPlan(reply)) Object.assign(edited, { [MAIN]: laidOut(edited[MAIN] ?? "") });
  const proposals = proposalsOf(change, base, edited);
  const proposed = withRules(edited, proposals);
  if (sameSources(before, proposed) && !change.not_covered?.length)
    throw new UnusableReply("The reply changes nothing.");

  const compiled = compileWithRules(proposed, tenant);
  const whole = runnable(compiled, proposed);
  const old = (mode === "change" && compile(before, tenant).version) || undefined;
  const faults = overreach(state, proposed, whole, old);
  if (faults.length > 0) throw new UnusableReply(...faults);
  const written = compiled.rules.slice(compiled.rules.length - proposals.length);
  const rules = describeRules(state, whole, proposals, written);

  const isRejected = (_: unknown, at: number) => rules[at]?.verdict === "rejected";
  const kept = withRules(
    edited,
    proposals.filter((each, at) => !isRejected(each, at)),
  );
  const version = rules.some(isRejected) ? runnable(compile(kept, tenant), kept) : whole;
  const steps = [...version.flow.nodes.values()].filter(isIdentify);
  const isUnused = (name: string) => isSignTable(name) && !steps.some(({ table }) => table.file === name);
  const used = Object.fromEntries(Object.entries(kept).filter(([name]) => !isUnused(name)));
  const { after, lessons, remarks } = withExamples({ ...state, change, sources: used, version, old });
  const withdrawn = withdrawnRules(state, rules);
  return {
    after,
    rules,
    proposed: [...rules, ...withdrawn].map(({ id, basis, products }) => ({
      id,
      basis,
      products: products.slice(0, 3),
    })),
    lessons,
    objections: objectionsTo(version, written.filter(isRejected)),
    uncovered: uncoveredIn(version, old),
    left_out: remarksOn({ state, change, edited, after, version, old, withdrawn, more: remarks }),
  };
}

/** The files that the reply applies to. */
function baseOf({ mode, before, attachments }: GraphState): Sources {
  const files = withTables(before, attachments);
  if (mode === "change") return files;
  return replaceFlow(files, { [MAIN]: "format: 1\n" });
}

/** A new flow with its keys in the usual order. With a `safety` key, the check names each product that no rule covers. */
function laidOut(flow: string): string {
  const keys = new Map(dictOf(readYaml(flow)?.data));
  const recommends = [...dictOf(keys.get("nodes")).values()].some((node) => dictOf(node).has("recommend"));
  if (recommends && !keys.has("safety")) keys.set("safety", []);
  const placeOf = (key: string) => (key === "nodes" ? topKeys().length : topKeys().indexOf(key));
  return toYaml(new Map([...keys].sort(([a], [b]) => placeOf(a) - placeOf(b))));
}

function runnable({ version, findings }: { version: Version | null; findings: Finding[] }, sources: Sources): Version {
  if (version) return version;
  throw new UnusableReply(...findings.filter(isError).map((error) => findingForModel(error, sources)));
}
