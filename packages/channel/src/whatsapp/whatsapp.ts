import { createHmac, hash, timingSafeEqual } from "node:crypto";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Address } from "#protocol";
import type { Channel, ChannelSettings, MessageFormat, Picture } from "../port.ts";
import { GraphApi, GraphError } from "./graph-api.ts";
import { readDelivery } from "./read-delivery.ts";
import { contentOf, templateOf } from "./requests.ts";

export interface WhatsAppSettings extends ChannelSettings {
  readonly phoneNumberId: string;
  readonly tokenEnv: string;
  readonly appSecretEnv: string;
  readonly verifyTokenEnv: string;
}

const GRAPH_API = "https://graph.facebook.com/v23.0";
const DAY_MS = 24 * 3_600_000;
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

const WithId = z.object({ id: z.string() });
const Sent = z.object({ messages: z.tuple([WithId], z.unknown()) });
const Media = z.object({ url: z.string(), file_size: z.coerce.number().optional().catch(undefined) });
const PhoneNumber = z.object({ display_phone_number: z.string().optional(), verified_name: z.string().optional() });

/** Argentina's and Mexico's mobile numbers come with or without a digit after the country's code. */
const withoutMobileDigit = (phone: string) => phone.replace(/^(?:(54)9|(52)1)(\d{10})$/, "$1$2$3");

const digest = (text: string) => hash("sha256", text, "buffer");
const isSecret = (given: unknown, secret: string | undefined) =>
  typeof given === "string" && secret !== undefined && timingSafeEqual(digest(given), digest(secret));

function connect(settings: WhatsAppSettings, variables: NodeJS.ProcessEnv): Channel {
  const { phoneNumberId, tokenEnv, appSecretEnv, verifyTokenEnv } = settings;
  const names = [tokenEnv, appSecretEnv, verifyTokenEnv];
  const [token, appSecret, verifyToken] = names.map((name) => variables[name]?.trim() || undefined);
  const api = new GraphApi(variables.SENDA_WHATSAPP_API ?? GRAPH_API, token);
  /** Meta keeps an upload for 30 days. */
  const uploads = new LRUCache<string, string>({ max: 500, ttl: DAY_MS });

  async function post({ phone, id }: Address, content: object): Promise<string> {
    const to = (whom: object) => {
      const body = { messaging_product: "whatsapp", recipient_type: "individual", ...whom, ...content };
      return api.call(`${phoneNumberId}/messages`, Sent, body);
    };
    const sent = await to(phone ? { to: phone } : { recipient: id }).catch((error) => {
      // A test number's list of allowed recipients holds the shorter form.
      const short = phone && withoutMobileDigit(phone);
      if (!(error instanceof GraphError) || error.code !== NOT_IN_ALLOWED_LIST || short === phone) throw error;
      return to({ to: short });
    });
    return sent.messages[0].id;
  }

  async function upload({ key, read }: Exclude<Picture, string>): Promise<string> {
    const cached = uploads.get(key);
    if (cached) return cached;
    const { type, bytes } = await read();
    const form = new FormData();
    form.set("messaging_product", "whatsapp");
    form.set("type", type);
    form.set("file", new Blob([new Uint8Array(bytes)], { type }), type.replace("/", "."));
    const { id } = await api.call(`${phoneNumberId}/media`, WithId, form);
    uploads.set(key, id);
    return id;
  }

  return {
    unset: names.filter((name) => !variables[name]?.trim()),

    challenge({ "hub.mode": mode, "hub.verify_token": given, "hub.challenge": challenge }) {
      const isOwn = mode === "subscribe" && isSecret(given, verifyToken);
      return isOwn && typeof challenge === "string" ? challenge : undefined;
    },

    isSigned(body, header) {
      const signature = appSecret && `sha256=${createHmac("sha256", appSecret).update(body).digest("hex")}`;
      return isSecret(header("x-hub-signature-256"), signature);
    },

    read: (delivery) => readDelivery(delivery, phoneNumberId),

    identities: ({ phone, id }) => [id ? `id ${id}` : [], phone ? `phone ${withoutMobileDigit(phone)}` : []].flat(),

    async send(to, message, picture) {
      const image = typeof picture === "string" ? { link: picture } : picture && { id: await upload(picture) };
      return post(to, contentOf(message, image));
    },

    sendTemplate: (to, name, language, taps = []) => post(to, templateOf(name, language, taps)),

    async download(media, most) {
      if (!media) throw new GraphError("picture", "the message names no file");
      const { url, file_size = 0 } = await api
        .call(`${media}?phone_number_id=${phoneNumberId}`, Media)
        .catch((error) => {
          throw error.code === BAD_REQUEST ? new GraphError("picture", error.message) : error;
        });
      return file_size > most ? undefined : api.download(url, most);
    },

    async probe() {
      const { verified_name, display_phone_number } = await api.call(phoneNumberId, PhoneNumber);
      return [verified_name, display_phone_number].filter(Boolean).join(", ") || phoneNumberId;
    },
  };
}

export const WHATSAPP = { title: "WhatsApp", format: FORMAT, windowMs: DAY_MS, connect };
