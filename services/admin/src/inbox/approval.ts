import { taskOf } from "#conversation";
import { type Flow, factOf, localize, summaryOf } from "#engine";
import type { SessionDetail } from "#protocol";
import type { Session } from "#store";

/** What the session waits to have approved, in full, and the basis that names exactly that. */
export function approvalOf(
  flow: Flow,
  session: Session,
  language: string,
): Pick<SessionDetail, "approval" | "approval_basis"> {
  const task = taskOf(flow, session);
  if (task?.node.kind !== "approve") return { approval: null, approval_basis: null };
  const { mayEdit, fills } = task.node;
  const items = summaryOf(flow, language, task.inputs).map((item) => ({
    ...item,
    ...factOf(session.head.snapshot.evidence ?? {}, item.field),
    editable: mayEdit.includes(item.field),
  }));
  return {
    approval_basis: task.basis,
    approval: { label: localize(flow.fields.get(fills[0] ?? "")?.label ?? {}, language), items },
  };
}
