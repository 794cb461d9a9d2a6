import { factOf, UNSURE, whyInvalid } from "#engine";
import type { Facts } from "#protocol";
import { signedPost } from "../webhooks/signed-post.ts";
import type { TaskAttempt, TaskContext } from "./task-context.ts";

const TIMEOUT_MS = 8_000;
/** A longer Retry-After is not waited for, since a customer is waiting. */
const LONGEST_WAIT_MS = 10_000;

/** One request to the endpoint. The fields are filled all together or not at all. */
export async function callEndpoint(context: TaskContext, name: string): Promise<TaskAttempt> {
  const { ports, tenant, session, task, key } = context;
  const by = `endpoint:${name}`;
  const failure = (code: string, detail: string, transient = false): TaskAttempt => ({
    by,
    transient,
    result: { facts: Object.fromEntries(task.node.fills.map((field) => [field, UNSURE])), failed: true },
    work: { errors: [{ code, detail }] },
  });

  const endpoint = tenant.settings.endpoints.get(name);
  if (!endpoint) return failure("unknown_endpoint", `The settings have no endpoint "${name}".`);
  const body = { format: 1, tenant: tenant.name, session_id: session.head.id, node: task.node.id, facts: task.inputs };
  const post = { tenant: tenant.name, id: key, body, at: ports.now(), timeoutMs: TIMEOUT_MS, readsReply: true };
  const { ok, status, outcome, text, waitMs = 0 } = await signedPost(endpoint, ports, post);
  const isTransient = status === undefined || status >= 500 || [408, 429].includes(status);
  if (!ok)
    return { ...failure("call_failed", `"${name}": ${outcome}.`, isTransient && waitMs <= LONGEST_WAIT_MS), waitMs };
  const facts = factsIn(context, text);
  return typeof facts === "string"
    ? failure("bad_reply", `The reply of "${name}" ${facts}.`)
    : { by, transient: false, result: { facts }, work: {} };
}

/** The values, under `facts` or at the top, or what is wrong with them. Other keys are ignored. */
function factsIn({ flow, task }: TaskContext, text: string | undefined): Facts | string {
  if (text === undefined) return "is larger than 1 MB";
  let given: Facts;
  try {
    const reply = JSON.parse(text.replace(/^\uFEFF/, ""));
    given = Object(typeof reply.facts === "object" && !task.node.fills.includes("facts") ? reply.facts : reply);
  } catch {
    return "is not a JSON object";
  }
  for (const name of task.node.fills) {
    const field = flow.fields.get(name);
    const reason = field && whyInvalid(field, factOf(given, name));
    if (reason) return `does not fit: "${name}" ${reason}`;
  }
  return Object.fromEntries(Object.entries(given).filter(([name]) => task.node.fills.includes(name)));
}
