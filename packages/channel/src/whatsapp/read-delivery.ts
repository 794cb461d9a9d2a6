import { z } from "zod";
import type { Address, Said } from "#protocol";
import type { Incoming, Receipt } from "../port.ts";
import { causeOf } from "./faults.ts";

const maybe = <T>(schema: z.ZodType<T>) => schema.optional().catch(undefined);
/** An entry that is not as expected is passed over, so that it costs no other of its batch. */
const each = <T>(schema: z.ZodType<T>) =>
  z
    .array(maybe(schema))
    .catch([])
    .transform((items) => items.filter((item) => item !== undefined));

const Name = maybe(z.string().min(1).max(300));
const Media = maybe(
  z.object({ id: z.string().regex(/^\w[\w.-]{0,200}$/), mime_type: Name, caption: maybe(z.string()) }),
);
const Reply = maybe(z.object({ id: z.string().max(256) }));

const Message = z.object({
  id: z.string().min(1),
  from: Name,
  from_user_id: Name,
  group_id: Name,
  timestamp: maybe(z.coerce.number().positive().max(1e11)),
  type: Name,
  text: maybe(z.object({ body: z.string() })),
  button: maybe(z.object({ text: z.string() })),
  interactive: maybe(z.object({ button_reply: Reply, list_reply: Reply })),
  image: Media,
  document: Media,
  video: Media,
});

const Status = z.object({
  id: z.string(),
  status: z.enum(["sent", "failed", "delivered", "read"]),
  recipient_id: Name,
  recipient_user_id: Name,
  errors: each(z.object({ code: z.number() })),
});

const Value = z.object({
  metadata: z.object({ phone_number_id: z.coerce.string() }),
  contacts: each(z.object({ wa_id: Name, user_id: Name })),
  messages: each(Message),
  statuses: each(Status),
});

const Delivery = z
  .object({ entry: each(z.object({ changes: each(z.object({ field: z.literal("messages"), value: Value })) })) })
  .catch({ entry: [] });

/** They ask for no answer. */
const SILENT = ["reaction", "system"];

/** One app's deliveries hold those of all its numbers. */
export function readDelivery(delivery: unknown, phoneNumberId: string): { messages: Incoming[]; receipts: Receipt[] } {
  const values = Delivery.parse(delivery)
    .entry.flatMap(({ changes }) => changes.map(({ value }) => value))
    .filter(({ metadata }) => metadata.phone_number_id === phoneNumberId);

  const messages = values.flatMap(({ messages: own, contacts }) =>
    own.flatMap((message) => {
      const from = addressOf(message.from, message.from_user_id, contacts);
      if (!from || message.group_id || SILENT.includes(message.type ?? "")) return [];
      const at = message.timestamp ? message.timestamp * 1000 : Date.now();
      return saidIn(message).map((said, part) => ({ id: message.id + "+".repeat(part), from, at, said }));
    }),
  );
  const receipts = values.flatMap(({ statuses, contacts }) =>
    statuses.flatMap(({ id, status: state, recipient_id, recipient_user_id, errors }) => {
      const to = addressOf(recipient_id, recipient_user_id, contacts);
      return to ? { id, to, state, cause: state === "failed" ? causeOf(errors[0]?.code) : undefined } : [];
    }),
  );
  return { messages, receipts };
}

type Contacts = z.infer<typeof Value>["contacts"];

function addressOf(number: string | undefined, userId: string | undefined, contacts: Contacts): Address | undefined {
  const contact = contacts.find(({ wa_id, user_id }) =>
    (number ?? userId) ? (number && wa_id === number) || (userId && user_id === userId) : contacts.length === 1,
  );
  const given = number ?? contact?.wa_id;
  const phone = /^\+?(\d{5,20})$/.exec(given ?? "")?.[1];
  const id = userId ?? contact?.user_id ?? (phone ? undefined : given);
  return (phone ?? id) ? { phone, id } : undefined;
}

/** A caption is a message of its own, since it may be a call for help. */
function saidIn({ text, button, interactive, image, document, video }: z.infer<typeof Message>): Said[] {
  const tap = interactive?.button_reply ?? interactive?.list_reply;
  if (tap) return [{ type: "tap", id: tap.id }];
  const file = image ?? document ?? video;
  const words = text?.body ?? button?.text ?? file?.caption;
  const typed: Said[] = words?.trim() ? [{ type: "text", text: words }] : [];
  if (!file && typed.length > 0) return typed;
  const isPhoto = file && (file === image || file.mime_type?.startsWith("image/"));
  return [isPhoto ? { type: "photo", media: file.id } : { type: "other" }, ...typed];
}
