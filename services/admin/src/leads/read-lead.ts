import { dialledFormOf } from "#channel";
import { attendedAt, flowLanguage, leadRequestOf, phonesOf, reasonInWords, type Tenant } from "#conversation";
import { answersInWords, customerFacts, summaryOf, Wording } from "#engine";
import type { Lead, Message, Thread } from "#protocol";
import { linesOf } from "../inbox/detail.ts";
import { findSession } from "../inbox/open-session.ts";
import type { AdminPorts } from "../ports.ts";

/** The index only says where to look. The session decides, so an erasure or a withdrawal holds at once. */
export async function readLead(ports: AdminPorts, tenant: Tenant, id: string, wanted: string): Promise<Lead | null> {
  const opened = await findSession(ports, tenant.name, id);
  if (!opened) return null;
  const { session, flow, context } = opened;
  const { head } = session;
  const turns = await session.turnsInSlices();
  const request = leadRequestOf(flow, head, turns);
  if (!request) return null;

  const thread = head.channel && (await latestThread(ports, tenant.name, id));
  if (thread && (thread.stopped || thread.erase_by !== undefined)) return null;
  const phone = request.isOnChannel ? thread?.address.phone : undefined;
  if (!phone && !request.hasLeftContact) return null;

  const language = flowLanguage(flow, wanted);
  const phones = phonesOf(flow, request.contact, tenant.settings);
  const answered = Object.keys(customerFacts(flow, request.facts)).filter(
    (field) => !Object.hasOwn(request.contact, field) && flow.fields.get(field)?.type !== "photo",
  );
  const attended = attendedAt(turns, request.turn);
  return {
    session_id: id,
    at: request.turn.at,
    channel: head.channel ?? "web",
    language: head.snapshot.language,
    contact: summaryOf(flow, language, request.contact).map(({ field, label, text, format }) => ({
      field,
      label,
      text: phones[field] ?? text,
      format,
    })),
    channel_phone: phone ? dialledFormOf(phone) : null,
    reason: request.reason,
    reason_label: reasonInWords(context.version, wanted, request.reason),
    answers: answersInWords(new Wording(flow, language), request.facts, answered),
    advised: advisedIn(linesOf(opened, turns)),
    attended: attended ? { at: attended.at, by: attended.input.staff?.by ?? "" } : null,
  };
}

/** A stop, an erasure and a change of number are noted in the customer's open conversation, and hold for them all. */
async function latestThread({ sessions }: AdminPorts, tenant: string, id: string): Promise<Thread | null> {
  const own = await sessions.thread(tenant, id).get();
  const [name] = own?.names ?? [];
  const open = name && (await sessions.customers.at(tenant, name).get())?.sessions.at(-1);
  return (open && open !== id && (await sessions.thread(tenant, open).get())) || own;
}

/** Each product as its last card stands now, so that nobody calls a customer back to sell what has been recalled. */
function advisedIn(messages: readonly Message[]): Lead["advised"] {
  const cards = new Map(messages.flatMap(({ products = [] }) => products.map((card) => [card.id, card])));
  return [...cards.values()].map(({ id, name, withdrawn = false }) => ({ id, name, withdrawn }));
}
