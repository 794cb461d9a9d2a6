import type { Channels } from "#channel";
import type { Flow } from "#engine";
import { words } from "#findings";
import { isMailbox } from "#protocol";
import { readText } from "./compile/texts.ts";
import type { Reporter } from "./findings/report.ts";
import { readHours } from "./hours.ts";
import { checkSchema } from "./syntax/check-schema.ts";
import { entriesOf, get, type Item, isBlank, isWebAddress, itemsOf, keyPlace, numberOf } from "./syntax/item.ts";
import { parseCartUrl } from "./syntax/parse-cart-url.ts";
import { parseSource } from "./syntax/parse-source.ts";

export type TenantSettings = ReturnType<typeof readSettings>;

type OpenSecrets = Readonly<Record<string, string>>;

const IDLE_MINUTES = 30;
const FEED_MINUTES = 60;
const REMIND_MINUTES = 30;
const UNSEEN_MINUTES = 2;
const SILENT_HOURS = 24;

/** A span that is typed as a row of nines means never, and must still give a date. */
const CENTURY = { days: 36_500, minutes: 36_500 * 24 * 60 };

function spanOf(item: Item | undefined, unit: keyof typeof CENTURY): number | undefined {
  const span = numberOf(item);
  return span && Math.min(span, CENTURY[unit]);
}

/** `secrets` are those that were typed in the console, by dotted key. */
export function readSettings(
  file: string,
  source: string,
  languages: Flow["languages"],
  report: Reporter,
  secrets: OpenSecrets = {},
) {
  const root = parseSource(file, source, report);
  if (root && !isBlank(root)) checkSchema("tenant", root, report);
  const webhook = get(root, "webhook");
  const notify = get(root, "notify");
  const catalogue = get(root, "catalogue");
  const shopUrl = get(catalogue, "shop_url");
  if (shopUrl?.text && !isWebAddress(shopUrl.text))
    report.add("schema/not-an-address", shopUrl.at, { key: "shop_url" });
  const everyMinutes = spanOf(get(catalogue, "every_minutes"), "minutes") ?? FEED_MINUTES;
  const country = readCountry(get(root, "country"), report);
  const origins = itemsOf(get(root, "origins"));
  const publicOnly = new Set(itemsOf(get(root, "public_only")).map(({ text }) => text));
  const endpointAt = (item: Item, key: string) => ({
    ...readEndpoint(item, report),
    /** Empty for a stored secret that this server cannot open. */
    secret: get(item, "secret") && (secrets[`${key}.secret`] ?? ""),
    /** An owner gave the address, so it must not lead to a private one. */
    isPublicOnly: publicOnly.has(get(item, "url")?.text),
  });
  const trustedAmong = (items: readonly (Item | undefined)[]) =>
    items.flatMap((item) =>
      item?.text && isWebAddress(item.text) && !publicOnly.has(item.text) ? new URL(item.text).origin : [],
    );
  const addressesAt = (key: string) => [
    ...new Set(itemsOf(get(notify, key)).flatMap((item) => readAddresses(item, report))),
  ];
  const staffMail = addressesAt("email");
  return {
    name: get(root, "name")?.text?.trim(),
    /** The origins that the operator named, which may be private: the shop's own, and those that embed its chat. */
    trusted: { shop: trustedAmong([shopUrl, get(catalogue, "url")]), sites: trustedAmong(origins) },
    shop: {
      url: shopUrl?.text,
      currency: get(catalogue, "currency")?.text?.toUpperCase(),
      cart: parseCartUrl(get(catalogue, "cart_url"), report),
    },
    feed: catalogue && get(catalogue, "url") && { ...endpointAt(catalogue, "catalogue"), everyMinutes },
    /** As browsers send them in `Origin`, or "*". */
    origins: [...new Set(origins.flatMap((item) => readOrigin(item, report) ?? []))],
    theme: Object.fromEntries(entriesOf(get(root, "theme")).map(([key, { text = "" }]) => [key, text])),
    emergencyText: readText(get(root, "emergency_text"), languages),
    language: get(root, "language")?.text,
    country,
    model: get(root, "model")?.text,
    /** Absent: no cap. */
    dailyModelCalls: numberOf(get(root, "daily_model_calls")),
    /** Absent: sessions are kept until they are deleted. */
    retentionDays: spanOf(get(root, "retention_days"), "days"),
    review: { afterIdleMinutes: spanOf(get(get(root, "review"), "after_idle_minutes"), "minutes") ?? IDLE_MINUTES },
    hours: readHours(root, report),
    notify: {
      email: staffMail,
      replyTo: addressesAt("reply_to")[0] ?? staffMail[0],
      /** Undefined when the key is left out. An empty list means nobody. */
      monthlyReport: get(notify, "monthly_report") && addressesAt("monthly_report"),
      remindAfterMinutes: numberOf(get(notify, "remind_after_minutes")) ?? REMIND_MINUTES,
      customerAfterMinutes: numberOf(get(notify, "customer_after_minutes")) ?? UNSEEN_MINUTES,
    },
    webhook: webhook && endpointAt(webhook, "webhook"),
    endpoints: new Map(
      entriesOf(get(root, "endpoints")).map(([name, item]) => [name, endpointAt(item, `endpoints.${name}`)]),
    ),
    channels: { whatsapp: readWhatsApp(get(root, "whatsapp"), country, secrets, report) },
  };
}

/** The shop's site, to which relative links lead. */
export const siteOf = ({ shop, origins }: TenantSettings) => shop.url ?? origins.find((origin) => origin !== "*");

/** Undefined where an endpoint has no secret of its own, and empty where that is not set. */
export const secretOfEndpoint = (
  { secret, secretEnv }: NonNullable<TenantSettings["webhook"]>,
  variable: (name: string) => string | undefined,
) => (secretEnv === undefined ? secret : (variable(secretEnv) ?? ""));

function readWhatsApp(
  item: Item | undefined,
  country: string | undefined,
  secrets: OpenSecrets,
  report: Reporter,
): Channels["whatsapp"] {
  const text = (key: string) => get(item, key)?.text ?? "";
  const template = (key: string) => (text(key) ? { name: text(key), language: text("template_language") } : undefined);
  function secret(key: string) {
    const variable = text(`${key}_env`);
    if (item?.map && !get(item, key) && !get(item, `${key}_env`))
      report.add("schema/missing-key", keyPlace(item), {
        subject: words("part/key", { key: "whatsapp" }),
        key: `${key}_env`,
      });
    return variable ? { name: variable } : { name: `whatsapp.${key}`, stored: secrets[`whatsapp.${key}`] ?? "" };
  }
  return (
    item && {
      phoneNumberId: text("phone_number_id"),
      token: secret("token"),
      appSecret: secret("app_secret"),
      verifyToken: secret("verify_token"),
      country,
      template: template("template"),
      reminderTemplate: template("reminder_template"),
      newAfterHours: numberOf(get(item, "new_after_hours")) ?? SILENT_HOURS,
    }
  );
}

function readCountry(item: Item | undefined, report: Reporter): string | undefined {
  const code = item?.text?.toUpperCase();
  if (!item || !code) return undefined;
  const isKnown = /^[A-Z]{2}$/.test(code) && new Intl.DisplayNames("en", { type: "region", fallback: "none" }).of(code);
  return isKnown ? code : report.add("schema/not-a-country", item.at, { text: item.text ?? "" });
}

function readOrigin({ text, at }: Item, report: Reporter): string | undefined {
  if (!text || text === "*") return text;
  if (isWebAddress(text) && !text.includes("*")) return new URL(text).origin;
  return report.add("schema/not-an-origin", at, { text });
}

function readAddresses({ text: all = "", at }: Item, report: Reporter): string[] {
  const texts = all.split(/[,;]/).flatMap((text) => text.trim() || []);
  return texts.flatMap((text) => (isMailbox(text) ? text : (report.add("schema/not-an-email", at, { text }) ?? [])));
}

function readEndpoint(item: Item, report: Reporter) {
  const url = get(item, "url");
  if (url?.text && !isWebAddress(url.text)) report.add("schema/not-an-address", url.at, { key: "url" });
  return { url: url?.text ?? "", secretEnv: get(item, "secret_env")?.text };
}
