export const GROUPS = [
  "shop",
  "sites",
  "hours",
  "look",
  "mail",
  "emergency",
  "catalogue",
  "retention",
  "whatsapp",
  "integrations",
  "operator",
] as const;
export type Group = (typeof GROUPS)[number];

/** What a box holds, which decides its control and how its text becomes a setting. */
export type Kind =
  | "text"
  | "paragraph"
  | "address"
  | "addresses"
  | "mailboxes"
  | "recipients"
  | "ranges"
  | "days"
  | "integer"
  | "number"
  | "choice"
  | "colour"
  | "logo"
  | "flag"
  | "secret";

/** Each key of tenant.yaml, and each secret, in the page's order. A `*` stands for a weekday, language or endpoint. */
const KINDS = {
  shop: { name: "text", language: "choice", country: "choice" },
  sites: { origins: "addresses" },
  hours: { timezone: "choice", "hours.*": "ranges", closed: "days" },
  look: {
    "theme.accent": "colour",
    "theme.logo": "logo",
    "theme.font": "text",
    "theme.radius": "integer",
    "theme.scheme": "choice",
    "theme.position": "choice",
  },
  mail: {
    "notify.email": "mailboxes",
    "notify.reply_to": "text",
    "notify.monthly_report": "recipients",
    "notify.remind_after_minutes": "number",
    "notify.customer_after_minutes": "number",
  },
  emergency: { "emergency_text.*": "paragraph" },
  catalogue: {
    "catalogue.currency": "choice",
    "catalogue.shop_url": "address",
    "catalogue.cart_url": "address",
    "catalogue.url": "address",
    "catalogue.secret": "secret",
    "catalogue.every_minutes": "number",
  },
  retention: { retention_days: "integer", "review.after_idle_minutes": "number" },
  whatsapp: {
    "whatsapp.phone_number_id": "text",
    "whatsapp.token": "secret",
    "whatsapp.app_secret": "secret",
    "whatsapp.verify_token": "secret",
    "whatsapp.template": "text",
    "whatsapp.reminder_template": "text",
    "whatsapp.template_language": "text",
    "whatsapp.new_after_hours": "number",
  },
  integrations: {
    "webhook.url": "address",
    "webhook.secret": "secret",
    "endpoints.*.url": "address",
    "endpoints.*.secret": "secret",
  },
  operator: {
    model: "text",
    daily_model_calls: "integer",
    "whatsapp.token_env": "text",
    "whatsapp.app_secret_env": "text",
    "whatsapp.verify_token_env": "text",
    "webhook.secret_env": "text",
    "catalogue.secret_env": "text",
    "endpoints.*.secret_env": "text",
    example: "flag",
  },
} as const satisfies Record<Group, Record<string, Kind>>;

export type BoxId = { [G in Group]: keyof (typeof KINDS)[G] }[Group];

export interface Box {
  readonly id: BoxId;
  readonly group: Group;
  readonly kind: Kind;
  /** What the id's `*` stands for. Empty if it has none. */
  readonly item: string;
  readonly path: readonly string[];
  /** The path with dots, as the server names a setting. */
  readonly key: string;
}

export const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

export function boxesOf(groups: readonly Group[], languages: readonly string[], endpoints: readonly string[]): Box[] {
  const items: Record<string, readonly string[]> = { hours: WEEKDAYS, emergency_text: languages, endpoints };
  return groups.flatMap((group) =>
    Object.entries<Kind>(KINDS[group]).flatMap(([id, kind]) => {
      const parts = id.split(".");
      return (items[parts[0] ?? ""] ?? [""]).map((item) => {
        const path = parts.map((part) => (part === "*" ? item : part));
        return { id: id as BoxId, group, kind, item, path, key: path.join(".") };
      });
    }),
  );
}
