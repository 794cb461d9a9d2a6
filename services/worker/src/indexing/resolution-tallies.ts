import type { Standing } from "#conversation";
import { type Flow, factOf, isTry, walk } from "#engine";
import { type Metric, type SessionHead, tallyName } from "#protocol";

/** How a conversation came out, and each of its problems by ending, by step tried and by edge taken. */
export function resolutionTallies(head: SessionHead, flow: Flow | undefined, standing: Standing) {
  const { resolution: whole, ended_at, history } = standing;
  const tallies: [Metric, string][] = [
    ["fate", whole],
    ["fate_at_node", tallyName(ended_at, whole)],
  ];
  const walked = new Set<string>();
  for (const { facts, last, resolution } of history.counted) {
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
