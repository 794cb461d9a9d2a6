import { createHmac, hash, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import type { Address } from "#protocol";
import { inTime } from "../in-time.ts";
import type { Channel, ChannelSettings, MessageFormat, Template } from "../port.ts";
import { GraphApi, GraphError } from "./graph-api.ts";
import { inspect } from "./inspect.ts";
import { dialledFormOf, formsOf, otherFormOf } from "./phone-forms.ts";
import { readDelivery } from "./read-delivery.ts";
import { contentOf, readReceiptOf, templateOf } from "./requests.ts";
import { templateCodes } from "./template-language.ts";
import { uploadsOf } from "./uploads.ts";

/** The name of a variable, or the key of a secret that was `stored` with the settings. */
interface Secret {
  readonly name: string;
  readonly stored?: string;
}

export interface WhatsAppSettings extends ChannelSettings {
  readonly phoneNumberId: string;
  readonly token: Secret;
  readonly appSecret: Secret;
  readonly verifyToken: Secret;
  /** The shop's country, which chooses among the regional codes of a template's language. */
  readonly country?: string;
}

const GRAPH_API = "https://graph.facebook.com/v23.0";
const DAY_MS = 24 * 3_600_000;
const BURST_MS = 2_000;
const BAD_REQUEST = 100;
const NOT_IN_ALLOWED_LIST = 131030;

const FORMAT: MessageFormat = {
  text: 4_096,
  body: 1_024,
  footer: 60,
  buttons: 3,
  buttonTitle: 20,
  rows: 10,
  rowTitle: 24,
  rowDescription: 72,
  marks: { bold: "*", code: "`", block: "```" },
};

const Sent = z.object({ messages: z.tuple([z.object({ id: z.string() })], z.unknown()) });
const Media = z.object({ url: z.string(), file_size: z.coerce.number().optional().catch(undefined) });

const identities: Channel["identities"] = ({ phone, id }) =>
  [id ? `id ${id}` : [], phone ? formsOf(phone).map((form) => `phone ${form}`) : []].flat();

const digest = (text: string) => hash("sha256", text, "buffer");
const isSecret = (given: unknown, secret: string | undefined) =>
  typeof given === "string" && secret !== undefined && timingSafeEqual(digest(given), digest(secret));

function connect(settings: WhatsAppSettings, variables: NodeJS.ProcessEnv): Channel {
  const { phoneNumberId } = settings;
  const secrets = [settings.token, settings.appSecret, settings.verifyToken];
  const read = ({ name, stored }: Secret) => (stored ?? variables[name])?.trim() || undefined;
  const [token, appSecret, verifyToken] = secrets.map(read);
  const api = new GraphApi(variables.SENDA_WHATSAPP_API ?? GRAPH_API, token);
  const uploads = uploadsOf(api, phoneNumberId);

  async function post({ phone, id }: Address, content: object): Promise<string> {
    const to = (whom: object) => {
      const body = { messaging_product: "whatsapp", recipient_type: "individual", ...whom, ...content };
      return api.call(`${phoneNumberId}/messages`, Sent, body);
    };
    const sent = await to(phone ? { to: phone } : { recipient: id }).catch((error) => {
      // A test number's list of allowed recipients may hold the other form.
      const other = phone && otherFormOf(phone);
      if (!(error instanceof GraphError) || error.code !== NOT_IN_ALLOWED_LIST || !other) throw error;
      return to({ to: other });
    });
    return sent.messages[0].id;
  }

  return {
    unset: secrets.filter((secret) => !read(secret)).map(({ name }) => name),

    challenge({ "hub.mode": mode, "hub.verify_token": given, "hub.challenge": challenge }) {
      const isOwn = mode === "subscribe" && isSecret(given, verifyToken);
      return isOwn && typeof challenge === "string" ? challenge : undefined;
    },

    isSigned(body, header) {
      const signature = appSecret && `sha256=${createHmac("sha256", appSecret).update(body).digest("hex")}`;
      return isSecret(header("x-hub-signature-256"), signature);
    },

    read: (delivery) => readDelivery(delivery, phoneNumberId),

    identities,

    numberOf: ({ phone }) => phone && dialledFormOf(phone),

    burstMs: Number(variables.SENDA_WHATSAPP_BURST_MS ?? BURST_MS),

    async send(to, message, picture) {
      if (!picture) return post(to, contentOf(message));
      return post(to, contentOf(message, await inTime(uploads.uploadOnce(picture)))).catch((error) => {
        // Meta may have lost the upload.
        if (error.cause === "picture" || error.cause === "refused") uploads.forget(picture);
        throw error;
      });
    },

    sendTemplate(to, template, languages, taps = []) {
      const [usual = "", own = usual] = templateCodes(template, languages, settings.country);
      return post(to, templateOf(template.name, own, taps)).catch((error) => {
        // A shop may have had its template approved in its own language alone.
        if (error.cause !== "template" || own === usual) throw error;
        return post(to, templateOf(template.name, usual, taps));
      });
    },

    async markRead(id, isTyping) {
      await api.call(`${phoneNumberId}/messages`, z.unknown(), readReceiptOf(id, isTyping));
    },

    async download(media, most) {
      // An owner who knows the app's secret can sign a message whose id is any other request of the API's.
      if (!/^\w[\w.:=-]*$/.test(media ?? "")) throw new GraphError("picture", "the message names no file");
      const { url, file_size = 0 } = await api
        .call(`${media}?phone_number_id=${phoneNumberId}`, Media)
        .catch((error) => {
          throw error.code === BAD_REQUEST ? new GraphError("picture", error.message) : error;
        });
      return file_size > most ? undefined : api.download(url, most);
    },

    inspect(languages) {
      const wanted = (key: string, template: Template | undefined, quickReplies: number) =>
        template
          ? [{ key, name: template.name, codes: templateCodes(template, languages, settings.country), quickReplies }]
          : [];
      const { template, reminderTemplate } = settings;
      return inspect(api, phoneNumberId, [
        ...wanted("template", template, 0),
        ...wanted("reminder_template", reminderTemplate, 2),
      ]);
    },
  };
}

export const WHATSAPP = { title: "WhatsApp", format: FORMAT, windowMs: DAY_MS, identities, connect };
