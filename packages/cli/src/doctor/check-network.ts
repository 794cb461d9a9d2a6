import { once } from "node:events";
import { connect } from "node:net";
import { secretOfEndpoint, type TenantSettings } from "#flow";
import { senderFor, smtpFault, whyUnanswered } from "#outbound";
import { isStandardSecret } from "#worker";
import { trustProxyOf } from "../server/trust-proxy.ts";
import { canMailCustomers, MAIL_ADVICE, mailerOf } from "../settings/mail.ts";
import { proxyOf, routeFetch } from "../settings/proxy.ts";
import type { Settings } from "../settings/settings.ts";
import { failed, ok, type RunCheck, warning } from "./result.ts";

const timeout = () => AbortSignal.timeout(10_000);

export async function checkNetwork(runCheck: RunCheck, settings: Settings): Promise<void> {
  const { variables, SENDA_SMTP_URL, SENDA_INTERNAL_SECRET } = settings;
  if (["HTTPS_PROXY", "HTTP_PROXY"].some((name) => variables[name] ?? variables[name.toLowerCase()]))
    await runCheck("proxy", async () => {
      const proxy = proxyOf(settings);
      if (!proxy) return warning("HTTP_PROXY is not used. Set HTTPS_PROXY for https addresses to go through a proxy.");
      routeFetch(settings);
      const { host, hostname, port, protocol } = new URL(proxy.url);
      const socket = connect(Number(port) || (protocol === "https:" ? 443 : 80), hostname.replace(/^\[|\]$/g, ""));
      return once(socket, "connect", { signal: timeout() })
        .then(
          () => ok(`${host} answers. Each https address below is tried through it, unless it is in NO_PROXY.`),
          (error) => failed(`${host} cannot be reached (${error.code}). Check HTTPS_PROXY.`),
        )
        .finally(() => socket.destroy());
    });

  await runCheck("addresses", () => {
    const isTrusted = trustProxyOf(settings.SENDA_TRUST_PROXY) !== 0;
    if (isTrusted) return ok("Customers are told apart by X-Forwarded-For.");
    if (![settings.SENDA_PUBLIC_URL, settings.SENDA_CHAT_URL].some((url) => url?.startsWith("https:")))
      return ok("Customers are told apart by their connections.");
    return warning(
      "An https address means a proxy in front, so all customers share one limit. Set SENDA_TRUST_PROXY=on.",
    );
  });

  if (SENDA_SMTP_URL)
    await runCheck("mail", async () => {
      mailerOf(settings);
      const fault = await smtpFault(SENDA_SMTP_URL);
      if (fault?.cause) return failed(`${MAIL_ADVICE[fault.cause]} (${fault.outcome})`);
      return ok("The mail server lets Senda in. `senda notify` sends a test mail.");
    });

  for (const name of ["SENDA_GRAPH_URL", "SENDA_ORCHESTRATOR_URL", "SENDA_REVIEWER_URL"] as const) {
    const url = settings[name];
    if (!url) continue;
    await runCheck(name, async () => {
      const headers = { authorization: `Bearer ${SENDA_INTERNAL_SECRET}` };
      const answer = await fetch(new URL("/internal", url), { headers, signal: timeout() }).catch(whyUnanswered);
      if (typeof answer === "string")
        return failed(`It cannot be reached (${answer}). Start that role, or check the address.`);
      return answer.status === 401 ? failed("Set SENDA_INTERNAL_SECRET to the same on both.") : ok("It answers.");
    });
  }
}

/** For a flow that waits or asks later. It works without reminders, so what is missing is no failure. */
export function checkReminders(settings: Settings, { hours }: TenantSettings) {
  if (!canMailCustomers(settings, true))
    return warning("Customers on the web are offered none. Set SENDA_SMTP_URL and SENDA_MAIL_FROM.");
  if (!canMailCustomers(settings, false))
    return warning("Set SENDA_PUBLIC_URL. Their links lead to this machine, and roles that run apart offer none.");
  return hours.zone
    ? ok(`They are mailed in the daytime in ${hours.zone}.`)
    : warning('They are mailed in the daytime in UTC. Set "timezone" in tenant.yaml.');
}

/** The addresses in one tenant's settings. Each is asked for its headers alone, so no event is sent. */
export async function checkAddresses(runCheck: RunCheck, settings: Settings, tenant: string, own: TenantSettings) {
  if (own.notify.email.length > 0 && !settings.SENDA_SMTP_URL)
    await runCheck(`${tenant}: mail`, () => failed(MAIL_ADVICE.not_set_up));
  const endpoints = [...own.endpoints].map(([name, endpoint]) => [`endpoint ${name}`, endpoint] as const);
  for (const [name, endpoint] of [["webhook", own.webhook], ["feed", own.feed], ...endpoints] as const) {
    if (!endpoint) continue;
    await runCheck(`${tenant}: ${name}`, async () => {
      const { url, secretEnv } = endpoint;
      const secret = secretOfEndpoint(endpoint, (variable) => settings.variables[variable]);
      if (secret === "")
        return failed(secretEnv ? `Set ${secretEnv}.` : "Type its secret again in the console's Settings.");
      const send = senderFor(endpoint, proxyOf(settings));
      const answer = await send(new URL(url), { method: "HEAD", headers: {}, signal: timeout() }).catch(whyUnanswered);
      const { host } = new URL(url);
      if (typeof answer === "string")
        return failed(`${host} cannot be reached (${answer}). Check its url, and any proxy.`);
      if (secret?.startsWith("whsec_") && !isStandardSecret(secret))
        return warning(
          `After whsec_, ${secretEnv ?? "the secret"} should hold 24 to 64 bytes in base64. A receiver may refuse it.`,
        );
      return ok(`${host} answers.`);
    });
  }
}
