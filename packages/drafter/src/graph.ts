import { Annotation, type BaseCheckpointSaver, END, interrupt, START, StateGraph } from "@langchain/langgraph";
import { capabilityOf } from "#model";
import { pooledJobs } from "#pool";
import type * as checking from "./find-faults.ts";
import type { DrafterPorts } from "./ports.ts";
import { type Change, isRefusal } from "./reply/change.ts";
import { isPlan } from "./reply/plan.ts";
import { askModel } from "./request/ask-model.ts";
import { readTarget } from "./request/first-state.ts";
import { modelsRemarks } from "./review/remarks.ts";
import { runJob } from "./run-job.ts";
import { changedNames, type GraphState, hashOf, sameSources } from "./state.ts";
import { giveLessons, openLessons } from "./teaching/give-lessons.ts";

const MOST_REPAIRS = 3;
const MOST_FINDINGS = 20;
const GAVE_UP = `The model had ${MOST_REPAIRS} tries at the findings, and these remain.`;

const inPool = pooledJobs<typeof checking>("./find-faults", import.meta.url, 10 * 60_000);
const findFaultsInPool: typeof checking.findFaults = (files) => inPool("findFaults", files);

type Update = Partial<GraphState>;
type Code = NonNullable<GraphState["notice"]>["code"];
type Answer = { action: string; hash?: string; text?: string; by: string } & Partial<
  Record<"accept" | "confirm" | "reject", readonly string[]>
>;

const channel = <Key extends keyof GraphState>() => Annotation<GraphState[Key]>();
const Channels = Annotation.Root({
  tenant: channel<"tenant">(),
  description: channel<"description">(),
  mode: channel<"mode">(),
  attachments: channel<"attachments">(),
  status: channel<"status">(),
  before: channel<"before">(),
  after: channel<"after">(),
  reply: channel<"reply">(),
  said: channel<"said">(),
  changes: channel<"changes">(),
  findings: channel<"findings">(),
  repairs: channel<"repairs">(),
  repairing: channel<"repairing">(),
  notice: channel<"notice">(),
  tests: channel<"tests">(),
  approved: channel<"approved">(),
  accepted: channel<"accepted">(),
  approved_by: channel<"approved_by">(),
  editor: channel<"editor">(),
  rules: channel<"rules">(),
  proposed: channel<"proposed">(),
  verdicts: channel<"verdicts">(),
  objections: channel<"objections">(),
  uncovered: channel<"uncovered">(),
  left_out: channel<"left_out">(),
  unseen: channel<"unseen">(),
  lessons: channel<"lessons">(),
  teaching: channel<"teaching">(),
});

/** Each node sets `status`, and that says which runs next. Teaching is the last part of drafting. */
const NODES = { drafting: "draft", waiting: "review", checking: "check", writing: "write" } as const;
const next = ({ status, teaching }: GraphState) =>
  status === "drafting" && teaching ? "teach" : (NODES[status as keyof typeof NODES] ?? END);

export function draftGraph(ports: DrafterPorts, checkpointer: BaseCheckpointSaver) {
  const step = (name: "draft" | "teach" | "check" | "write", work: typeof draft) => (state: GraphState) => {
    ports.onStep?.(name);
    return work(state, ports);
  };
  return new StateGraph(Channels)
    .addNode("draft", step("draft", draft))
    .addNode("teach", step("teach", teach))
    .addNode("review", review)
    .addNode("check", step("check", check))
    .addNode("write", step("write", write))
    .addEdge(START, "draft")
    .addConditionalEdges("draft", next, ["draft", "teach", "review", END])
    .addConditionalEdges("teach", next, ["draft", "teach", "review", END])
    .addConditionalEdges("review", next, ["draft", "review", "check", END])
    .addConditionalEdges("check", next, ["draft", "review", "write", END])
    .addConditionalEdges("write", next, ["draft", "review", END])
    .compile({ checkpointer });
}

async function draft(state: GraphState, ports: DrafterPorts): Promise<Update> {
  const model = await ports.model();
  const { value: reply, raw: said, errors, unseen } = await askModel(model, state);
  const details = errors.map(({ detail }) => detail);
  if (said === null) {
    // When the model gives no answer, no repair is counted, and the person keeps what they had.
    const undone = state.repairing ? { repairs: state.repairs - 1 } : { changes: state.changes.slice(0, -1) };
    const waits = waiting("model_failed", `The model gave no answer. ${details.join(" ")}`);
    return state.after ? { ...waits, ...undone } : { ...waits, status: "failed" };
  }
  if (reply === null) return { said, ...repair(state, details) };
  if (isRefusal(reply)) return { said, ...declined(state, reply) };
  const { built, findings } = await runJob("build", { ...state, reply, unseen });
  // With no map to show there is nothing to approve, so these findings go straight back.
  if (!built) return { said, ...repair(state, findings) };
  if (state.repairing && hashOf({ ...state, ...built }) === state.approved) {
    return { said, ...repair(state, ["The last reply changed nothing.", ...state.findings]) };
  }
  const made = { said, reply, unseen, ...built };

  // A whole new flow seldom passes at once, and nobody should read one, or pay to teach it, until it does.
  const isChecked = state.mode === "new" && !isPlan(reply);
  const faults = isChecked ? (await faultsOf({ ...state, ...made }, ports).catch(() => undefined))?.findings : [];
  if (faults?.length && state.repairs < MOST_REPAIRS) return { ...made, ...repair(state, faults) };

  const shown: Update = faults?.length
    ? { ...waiting("gave_up", GAVE_UP), findings: faults.slice(0, MOST_FINDINGS) }
    : state.repairing && state.approved
      ? waiting("repaired", "The model changed the draft to answer these findings.")
      : { status: "waiting", notice: null, findings: [] };
  // A small model takes a minute for each list, and many of its examples are wrong.
  const total = capabilityOf(model) === "able" && !isPlan(reply) ? openLessons(built.lessons).length : 0;
  return { ...made, ...shown, ...(total > 0 && { status: "drafting", teaching: { done: 0, total } }) };
}

/** The model says that it can do none of what was asked. Asking again would only lose its reasons. */
function declined({ after, changes, repairing, left_out = [] }: GraphState, reply: Change): Update {
  const waits = waiting("declined", (reply.left_out ?? []).join("\n"));
  if (after) return { ...waits, left_out, changes: repairing ? changes : changes.slice(0, -1) };
  return { ...waits, status: "failed", left_out: modelsRemarks(reply) };
}

/** One round of lessons, so that progress is stored and shown as it is made. */
async function teach(state: GraphState, ports: DrafterPorts): Promise<Update> {
  const { lessons, hasFailed } = await giveLessons(await ports.model(), state);
  const [left, total] = [openLessons(lessons).length, state.teaching?.total ?? 0];
  if (left > 0 && !hasFailed) return { lessons, teaching: { done: total - left, total } };
  const { built } = await runJob("build", { ...state, lessons });
  return { ...built, status: "waiting", teaching: null };
}

async function review(state: GraphState): Promise<Update> {
  const shown = hashOf(state);
  const answer = interrupt<unknown, Answer>({ hash: shown });
  const { action, hash, text = "", accept = [], by } = answer;
  if (action === "reject") return { status: "rejected", notice: null };
  if (hash !== shown) return { status: "waiting" };
  if (action === "rules") return decideRules(state, answer);
  if (action === "approve")
    return { status: "checking", approved: hash, accepted: accept, approved_by: by, notice: null };
  const again = { said: JSON.stringify(state.reply), repairing: false, repairs: 0, approved: null, notice: null };
  return { status: "drafting", changes: [...state.changes, text], ...again };
}

async function decideRules(state: GraphState, { confirm = [], reject = [] }: Answer): Promise<Update> {
  const verdicts = { ...state.verdicts };
  for (const id of confirm) verdicts[id] = "confirmed";
  for (const id of reject) verdicts[id] = "rejected";
  const rules = (state.rules ?? []).map((rule) => ({ ...rule, verdict: verdicts[rule.id] ?? null }));
  // Only a rejection, or one taken back, changes the files.
  const changesFiles = reject.length > 0 || confirm.some((id) => state.verdicts?.[id] === "rejected");
  if (!changesFiles) return { verdicts, rules, status: "waiting" };
  const { built, findings } = await runJob("build", { ...state, verdicts });
  return { verdicts, ...(built ? { ...built, status: "waiting" } : repair(state, findings)) };
}

async function faultsOf(state: GraphState, { findFaults = findFaultsInPool }: DrafterPorts) {
  const { tenant, before, after, objections = [] } = state;
  const { findings, tests } = await findFaults({ tenant, before, after: after ?? {} });
  return { findings: [...objections, ...findings], tests };
}

async function check(state: GraphState, ports: DrafterPorts): Promise<Update> {
  try {
    const { findings, tests } = await faultsOf(state, ports);
    // The editor publishes nothing, and shows a person how to mend what the model could not.
    const isLeftToEditor = state.editor !== undefined && state.repairs >= MOST_REPAIRS && !state.objections?.length;
    if (findings.length > 0 && !isLeftToEditor) return repair(state, findings);
    return { status: "writing", findings: findings.slice(0, MOST_FINDINGS), tests };
  } catch (error) {
    return waiting("check_stopped", (error as Error).message);
  }
}

async function write(state: GraphState, { target }: DrafterPorts): Promise<Update> {
  const { before, after, approved, accepted = [], approved_by } = state;
  if (!after || approved !== hashOf(state)) return { status: "waiting" };
  try {
    const found = await readTarget(target);
    // A write that was cut short leaves each file as it was or as approved.
    const isOurs = changedNames(before, found).every((name) => found[name] === after[name]);
    const done =
      sameSources(found, after) || (isOurs && (await target.write(found, after, approved_by ?? "", accepted)));
    const held = await readTarget(target);
    return done && sameSources(held, after) ? { status: "written" } : await rebase(state, held);
  } catch (error) {
    return waiting("write_failed", (error as Error).message);
  }
}

/** Applies the same reply to the files as they are now, for the person to review again. */
async function rebase(state: GraphState, before: GraphState["before"]): Promise<Update> {
  const detail = `Changed since the draft was made: ${changedNames(state.before, before).join(", ")}.`;
  const { built, findings } = await runJob("build", { ...state, before });
  if (built) return { before, ...built, ...waiting("files_changed", detail) };
  return { before, after: null, rules: [], ...repair({ ...state, after: null }, findings) };
}

const waiting = (code: Code, detail: string): Update => ({
  status: "waiting",
  notice: { code, detail },
  approved_by: null,
});

function repair({ repairs, changes, after, approved }: GraphState, all: readonly string[]): Update {
  const findings = [...new Set(all)].slice(0, MOST_FINDINGS);
  if (repairs < MOST_REPAIRS) return { status: "drafting", repairing: true, repairs: repairs + 1, findings };
  // A request that comes to nothing must not cost the person the draft that they had.
  if (after && (changes.length > 0 || !approved)) return { ...waiting("gave_up", GAVE_UP), findings };
  return { status: "failed", findings, notice: { code: "gave_up", detail: GAVE_UP }, approved_by: null };
}
