import { type AdviceGiven, type Problem, resultOfProblem } from "#conversation";
import { type Flow, factOf, isTry, walk } from "#engine";
import { type Metric, type ResolutionKind, type Result, type SessionHead, tallyName } from "#protocol";

/** A conversation counts as the first of these that any of its problems came to. */
const RANKS: readonly ResolutionKind[] = ["handed_off", "open", "unresolved", "waiting", "resolved", "unrated"];

function kindOf({ last, turns }: Problem, result: Result | undefined, isLast: boolean): ResolutionKind {
  const hasReply = turns.some(({ input }) => input.staff?.action === "reply");
  if (hasReply || last.status === "handed_off" || last.status === "with_staff") return "handed_off";
  if (last.status === "waiting_approval") return "unrated";
  if (last.status === "waiting") return isLast ? "waiting" : "unrated";
  return last.status === "completed" ? (result ?? "unrated") : "open";
}

/** How a conversation came out, and each of its problems by ending, by step tried and by edge taken. */
export function resolutionTallies(
  head: SessionHead,
  flow: Flow | undefined,
  all: readonly Problem[],
  given: readonly AdviceGiven[],
) {
  const resolutionOf = (problem: Problem) =>
    kindOf(problem, resultOfProblem(all, given, all.indexOf(problem)), problem === all.at(-1));
  // A problem that was given up for another does not count. Nor does a restart with nothing after it.
  const isLeft = (problem: Problem) => problem !== all.at(-1) || (all.length > 1 && problem.turns.length === 1);
  const counted = all.filter((problem) => resolutionOf(problem) !== "open" || !isLeft(problem));
  const whole = RANKS.find((resolution) => counted.some((problem) => resolutionOf(problem) === resolution)) ?? "open";

  const tallies: [Metric, string][] = [["fate", whole]];
  const walked = new Set<string>();
  for (const problem of counted) {
    const { facts, last } = problem;
    const resolution = resolutionOf(problem);
    const { path = [], stop, node } = flow ? walk(flow, facts) : {};
    if (stop === "ended" && node?.id === last.envelope.current_node)
      tallies.push(["fate_at_ending", tallyName(node.id, resolution)]);
    for (const [at, id] of path.slice(1).entries()) walked.add(tallyName(path[at] ?? "", id));
    for (const id of new Set(path)) {
      if (!isTry(flow?.nodes.get(id))) continue;
      tallies.push(["fate_at_try", tallyName(id, resolution)]);
      if (factOf(facts, id) === true) tallies.push(["fate_at_try", tallyName(id, "worked")]);
    }
  }
  for (const name of walked) tallies.push(["walked", name]);
  if (head.trial === undefined || head.generated) return tallies;

  const arm = tallyName(head.trial, head.flow_version);
  tallies.push(["trial", tallyName(arm, whole)]);
  const isAskedLater = head.snapshot.follow_ups?.some(({ kind }) => kind === "feedback");
  if (whole === "waiting" || (whole === "unrated" && isAskedLater)) tallies.push(["trial_awaited", arm]);
  return tallies;
}
