import { z } from "zod";
import type { SetUpCheck, Template } from "../port.ts";
import { type GraphApi, GraphError } from "./graph-api.ts";
import { maybe } from "./lenient.ts";

const Entity = z.object({
  entity_type: z.string(),
  id: z.coerce.string(),
  can_send_message: z.string().optional(),
  errors: z.array(z.object({ error_code: z.number().optional(), error_description: z.string().optional() })).optional(),
});
const PhoneNumber = z.object({
  display_phone_number: z.string().optional(),
  verified_name: z.string().optional(),
  status: z.string().optional(),
  health_status: maybe(z.object({ entities: z.array(Entity) })),
});
const Apps = z.object({
  data: z.array(z.object({ whatsapp_business_api_data: z.object({ id: z.coerce.string().optional() }).optional() })),
});
const Component = z.object({
  format: z.string().optional(),
  buttons: z.array(z.object({ type: z.string() })).optional(),
});
const Templates = z.object({
  data: z.array(
    z.object({
      name: z.string(),
      language: z.string(),
      status: z.string(),
      components: z.array(Component.loose()).optional(),
    }),
  ),
});

/** In these states a number still sends, within limits. */
const LIMITED = ["FLAGGED", "RESTRICTED", "RATE_LIMITED"];

/** A template that tenant.yaml names, with the codes that it may be sent under. The first is the last resort. */
interface WantedTemplate extends Pick<Template, "name"> {
  readonly key: string;
  readonly codes: readonly string[];
  readonly quickReplies: number;
}

type Verdict = Omit<SetUpCheck, "part">;

/** Asks Meta about the number, its webhooks and its templates, and sends nothing. It throws if the number cannot be read. */
export async function inspect(api: GraphApi, id: string, templates: readonly WantedTemplate[]): Promise<SetUpCheck[]> {
  const number = await api.call(`${id}?fields=verified_name,display_phone_number,status,health_status`, PhoneNumber);
  const idOf = (type: string) => number.health_status?.entities.find(({ entity_type }) => entity_type === type)?.id;
  const account = idOf("WABA");

  async function ofAccount(part: string, check: (account: string) => Promise<Verdict>): Promise<SetUpCheck> {
    if (!account)
      return {
        part,
        status: "warning",
        code: "unchecked",
        detail: "Not checked: Meta did not name the number's business account.",
      };
    try {
      return { part, ...(await check(account)) };
    } catch (error) {
      if (!(error instanceof GraphError)) throw error;
      const advice = "The token needs whatsapp_business_management on the number's business account.";
      return { part, status: "warning", code: "unchecked", detail: `Not checked (${error.message}). ${advice}` };
    }
  }
  return Promise.all([
    { part: "", ...checkNumber(id, number) },
    ofAccount("webhook", (own) => checkSubscription(api, own, idOf("APP"))),
    ...templates.map((template) => ofAccount(template.key, (own) => checkTemplate(api, own, template))),
  ]);
}

function checkNumber(id: string, number: z.infer<typeof PhoneNumber>): Verdict {
  const { verified_name, display_phone_number, status = "CONNECTED", health_status } = number;
  const shown = [verified_name, display_phone_number].filter(Boolean).join(", ") || id;
  if (status !== "CONNECTED" && !LIMITED.includes(status)) {
    const advice = `Verify it in WhatsApp Manager, and register it with POST /${id}/register and a six-digit PIN.`;
    return {
      status: "failed",
      code: "number_unregistered",
      subject: shown,
      detail: `The number of ${shown} is ${status}, and cannot send. ${advice}`,
    };
  }
  const blocked = health_status?.entities.filter(({ can_send_message }) => can_send_message === "BLOCKED") ?? [];
  if (blocked.length > 0) {
    const reasons = blocked.flatMap(({ errors = [] }) =>
      errors.map((it) => `${it.error_description} (${it.error_code})`),
    );
    return {
      status: "failed",
      code: "number_blocked",
      subject: shown,
      detail: [`Meta blocks messages from ${shown}.`, ...reasons].join(" "),
    };
  }
  return status === "CONNECTED"
    ? { status: "ok", code: "number_works", subject: shown, detail: `The token works for ${shown}.` }
    : {
        status: "warning",
        code: "number_limited",
        subject: shown,
        detail: `The number of ${shown} is ${status}. See its quality in WhatsApp Manager.`,
      };
}

async function checkSubscription(api: GraphApi, account: string, app: string | undefined): Promise<Verdict> {
  const { data } = await api.call(`${account}/subscribed_apps`, Apps);
  const advice = `Subscribe it with POST /${account}/subscribed_apps.`;
  return data.some(({ whatsapp_business_api_data: each }) => !app || !each?.id || each.id === app)
    ? { status: "ok", code: "subscribed", detail: "The token's app is subscribed to the business account." }
    : {
        status: "failed",
        code: "not_subscribed",
        subject: account,
        detail: `The token's app is not subscribed, so no message reaches Senda. ${advice}`,
      };
}

async function checkTemplate(api: GraphApi, account: string, wanted: WantedTemplate): Promise<Verdict> {
  const { name, codes, quickReplies } = wanted;
  const query = `name=${name}&fields=name,language,status,components&limit=200`;
  // Meta's filter also finds names that only contain this one.
  const own = (await api.call(`${account}/message_templates?${query}`, Templates)).data.filter(
    (it) => it.name === name,
  );
  if (own.length === 0)
    return {
      status: "failed",
      code: "template_missing",
      subject: name,
      detail: `The business account has no template ${name}.`,
    };

  function faultIn(code: string): Pick<Verdict, "code" | "detail"> | undefined {
    const found = own.find(({ language }) => language === code);
    if (!found)
      return {
        code: "template_language",
        detail: `${name} is not in ${code}, only in ${own.map(({ language }) => language).join(", ")}. Add that language, or set template_language.`,
      };
    const { status, components = [] } = found;
    if (status !== "APPROVED")
      return { code: "template_unapproved", detail: `${name} in ${code} is ${status}, not APPROVED.` };
    if (JSON.stringify(components).includes("{{") || components.some(({ format = "TEXT" }) => format !== "TEXT"))
      return {
        code: "template_parameters",
        detail: `${name} in ${code} has parameters or a media header, and Senda fills none.`,
      };
    const buttons = components.flatMap((component) => component.buttons ?? []).slice(0, quickReplies);
    const hasButtons = buttons.filter(({ type }) => type === "QUICK_REPLY").length === quickReplies;
    if (hasButtons) return undefined;
    return {
      code: "template_buttons",
      detail: `${name} in ${code} must begin its buttons with ${quickReplies} quick replies.`,
    };
  }
  const faults = codes.map(faultIn);
  const first = faults.find(Boolean);
  if (!first)
    return {
      status: "ok",
      code: "template_works",
      subject: name,
      detail: `${name} is approved in ${codes.join(", ")}.`,
    };
  const detail = faults.flatMap((fault) => fault?.detail ?? []).join(" ");
  return faults[0]
    ? { status: "failed", code: first.code, subject: name, detail }
    : { status: "warning", code: first.code, subject: name, detail: `${detail} Until then it goes in ${codes[0]}.` };
}
