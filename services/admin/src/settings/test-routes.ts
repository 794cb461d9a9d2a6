import { randomUUID } from "node:crypto";
import { ChannelError } from "#channel";
import { languageFor, shopSender, testMail } from "#conversation";
import { type ChannelCheck, SETTINGS_PAGE_OPERATIONS as OPERATIONS } from "#protocol";
import { route, type Scope } from "../route.ts";

/** These limits and the fixed wording keep a test mail from being used for spam. */
const TESTS_AN_HOUR = 10;
const MOST_MAILED = 20;

const count = ({ ports, tenant }: Scope, kind: string) =>
  ports.counters.limit(`tests/${kind}/${tenant.name}`, TESTS_AN_HOUR, 3_600, "tests");

/** A shop may try its mail and its number before it has a flow. */
async function languagesOf({ ports, tenant }: Scope) {
  const live = await ports.compiled.live(tenant.name).catch(() => undefined);
  const usual = live ? languageFor(tenant, live) : tenant.settings.language;
  return { usual, wanted: live?.flow.languages ?? [] };
}

const failed = (code: ChannelCheck["code"]) => ({ checks: [{ part: "", status: "failed" as const, code }] });

/** Each answers with codes alone: what a mail server or a provider says may name the operator's hosts and accounts. */
export const TEST_ROUTES = [
  route({
    operation: OPERATIONS.testMail,
    role: "owner",
    log: () => ({}),
    async handle(call) {
      const { ports, tenant, body } = call;
      const to = tenant.settings.notify.email.slice(0, MOST_MAILED);
      if (to.length === 0) return { reached: [], missed: [], cause: "no_address" as const };
      if (!ports.mailer) return { reached: [], missed: to, cause: "not_set_up" as const };
      await count(call, "mail");
      const language = body.language ?? (await languagesOf(call)).usual ?? "en";
      const sender = await shopSender(ports.compiled, tenant, language);
      const link = `${ports.publicUrl()}/admin/${encodeURIComponent(tenant.name)}/inbox`;
      const letter = testMail(sender.fromName, language, link);
      const { reached, cause } = await ports.mailer({ id: randomUUID(), to, ...letter, ...sender });
      return { reached, missed: to.filter((address) => !reached.includes(address)), cause };
    },
  }),
  route({
    operation: OPERATIONS.testWhatsApp,
    role: "owner",
    log: () => ({}),
    async handle(call) {
      const whatsapp = call.ports.connections(call.tenant).find(({ name }) => name === "whatsapp");
      if (!whatsapp) return failed("not_set_up");
      if (whatsapp.unset.length > 0) return failed("no_secret");
      await count(call, "whatsapp");
      const { usual = call.body.language ?? "en", wanted } = await languagesOf(call);
      try {
        const checks = await whatsapp.inspect({ usual, wanted });
        return { checks: checks.map(({ part, status, code, subject }) => ({ part, status, code, subject })) };
      } catch (error) {
        if (!(error instanceof ChannelError)) throw error;
        const { cause } = error;
        return failed(cause === "token" || cause === "unreachable" || cause === "rate_limited" ? cause : "account");
      }
    },
  }),
  route({
    operation: OPERATIONS.testWebhook,
    role: "owner",
    log: () => ({}),
    async handle(call) {
      const { webhook } = call.tenant.settings;
      if (!webhook) return { cause: "no_address" as const };
      await count(call, "webhook");
      return call.ports.testWebhook(call.tenant.name, webhook);
    },
  }),
];
