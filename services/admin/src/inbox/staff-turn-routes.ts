import { randomUUID } from "node:crypto";
import {
  markSeenByStaff,
  playVoiceNote,
  Refusal,
  readFile,
  readPhoto,
  withFailedRequeued,
  withPhoto,
} from "#conversation";
import { Wording } from "#engine";
import { sendSound, uploadOf } from "#http";
import { ADMIN_OPERATIONS as OPERATIONS, type ShopInput } from "#protocol";
import { Accounts } from "../accounts/accounts.ts";
import { route, type Scope } from "../route.ts";
import { downloadName } from "./download-name.ts";
import { logSession, openSession, requireSession } from "./open-session.ts";

async function act(scope: Scope, messageId: string | undefined, staff: Omit<ShopInput, "by">) {
  const { ports, tenant, actor, params } = scope;
  await requireSession(scope);
  // Two people may well pick the same id.
  const message_id = `${actor.name} ${messageId ?? randomUUID()}`;
  const { action, ...rest } = staff;
  return ports.writer.act(tenant, params.id, { message_id, staff: { action, by: actor.name, ...rest } });
}

const TURN = { role: "ops", log: logSession, repeatsItself: true } as const;

const staffRoute = (name: "takeOver" | "reply" | "handBack" | "resolve", action: ShopInput["action"]) =>
  route({
    ...TURN,
    operation: OPERATIONS[name],
    handle(call) {
      const { message_id, ...rest } = call.body;
      return act(call, message_id, { action, ...rest });
    },
  });

export const STAFF_TURN_ROUTES = [
  staffRoute("takeOver", "takeover"),
  staffRoute("reply", "reply"),
  staffRoute("handBack", "handback"),
  staffRoute("resolve", "resolve"),
  route({
    ...TURN,
    operation: OPERATIONS.addNote,
    handle: (call) => act(call, call.body.message_id, { action: "note", note: call.body.text }),
  }),
  route({
    ...TURN,
    operation: OPERATIONS.assign,
    async handle(call) {
      const { ports, tenant, actor, body } = call;
      const { assignee } = body;
      const team = await new Accounts(ports).holding(tenant.name, "ops");
      if (assignee !== null && assignee !== actor.name && !team.includes(assignee))
        throw new Refusal("invalid_answer", "assignee: must be an account with the ops role in this tenant.");
      return act(call, body.message_id, { action: "assign", assignee });
    },
  }),
  route({
    ...TURN,
    operation: OPERATIONS.replyWithPhoto,
    async handle(call) {
      const { ports, query, request, response } = call;
      const { session, flow } = await openSession(call);
      return withPhoto(ports.sessions, session, new Wording(flow, "en"), uploadOf(request, response), (photo) =>
        act(call, query.message_id, { action: "reply", photo }),
      );
    },
  }),
  route({
    operation: OPERATIONS.resend,
    role: "ops",
    log: logSession,
    async handle(call) {
      const { sessions, markers } = call.ports;
      const { tenant, id, channel } = (await requireSession(call)).head;
      if (!channel) throw new Refusal("not_found", "This session is on the web, where nothing is sent again.");
      await sessions.thread(tenant, id).update((held) => (held ? withFailedRequeued(held, call.body.turn) : undefined));
      await markers.add("channel", tenant, id, 0);
    },
  }),
  route({
    operation: OPERATIONS.readPhoto,
    role: "ops",
    log: false,
    handle: async (call) => readPhoto(call.ports.sessions, await requireSession(call), call.params.name),
  }),
  route({
    operation: OPERATIONS.readVoiceNote,
    role: "ops",
    log: false,
    async handle(call) {
      const { ports, params, request, response } = call;
      sendSound(request, response, await playVoiceNote(ports.sessions, await requireSession(call), params.name));
    },
  }),
  route({
    operation: OPERATIONS.downloadFile,
    role: "ops",
    log: logSession,
    async handle(call) {
      const { file, bytes } = await readFile(call.ports.sessions, await requireSession(call), call.params.name);
      call.response.attachment(downloadName(file, bytes));
      return bytes;
    },
  }),
  route({
    operation: OPERATIONS.markRead,
    role: "ops",
    log: false,
    handle: async (call) =>
      markSeenByStaff(call.ports.sessions, await requireSession(call), call.actor.name, call.body.turn),
  }),
];
