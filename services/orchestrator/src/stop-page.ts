import escapeHtml from "escape-html";
import { type Request, type Response, Router } from "express";
import { recipientIn, type StopPorts, shopName, stopReminders } from "#conversation";
import { localize, type Text } from "#engine";
import { matchLanguage } from "#text";
import type { ChannelPorts } from "./channels/ports.ts";
import { page, pageHeaders } from "./chat-page.ts";

const LANGUAGES = ["en", "es", "pt"];
const WORDS = {
  ask: { en: "Stop reminders?", es: "¿Dejar de recibir recordatorios?", pt: "Parar de receber lembretes?" },
  stop: { en: "Stop reminders", es: "No quiero más recordatorios", pt: "Parar lembretes" },
  stopped: { en: "Reminders are stopped", es: "No hay más recordatorios", pt: "Os lembretes foram cancelados" },
  no_more: {
    en: "This shop will send no more reminders to your address.",
    es: "Esta tienda no va a mandar más recordatorios a tu correo.",
    pt: "Esta loja não vai enviar mais lembretes para o seu e-mail.",
  },
  broken: { en: "This link does not work", es: "Este enlace no sirve", pt: "Este link não funciona" },
  copy_it: {
    en: "It may have been cut short. Copy all of it from the mail.",
    es: "Puede estar cortado. Hay que copiarlo entero del correo.",
    pt: "Ele pode estar cortado. Copie-o inteiro do e-mail.",
  },
} satisfies Record<string, Text>;

type Word = keyof typeof WORDS;
type StopRequest = Request<{ tenant: string; token: string }>;

/**
 * The way to stop that every reminder carries. Mail scanners open links, so a GET only asks. A POST acts: the page's own
 * button, or a mail program's one click (RFC 8058). It works while the tenant is stopped, too.
 */
export function stopPage(ports: StopPorts & Pick<ChannelPorts, "compiled" | "tenants">): Router {
  const recipientOf = ({ params }: StopRequest) => recipientIn(ports, params.tenant, params.token);

  function show(request: StopRequest, response: Response, title: Word, text: Word, button?: Word) {
    const asked = matchLanguage(LANGUAGES, request.query.lang?.toString() ?? "");
    const language = asked ?? (request.acceptsLanguages(LANGUAGES) || "en");
    const t = (word: Word) => localize(WORDS[word], language);
    const tenant = ports.tenants().find(({ name }) => name === request.params.tenant);
    const flow = ports.compiled.lastServed(request.params.tenant)?.flow;
    const shop = tenant && flow ? `<p>${escapeHtml(shopName(tenant, flow, language))}</p>` : "";
    const form = button ? `<form method="post"><button>${t(button)}</button></form>` : "";
    const body = `<main>${shop}<h1>${t(title)}</h1><p>${t(text)}</p>${form}</main>`;
    response.type("html").set("Cache-Control", "no-store");
    response.send(page(t(title), language, body));
  }

  const path = "/chat/:tenant/stop/:token";
  return Router()
    .use(path, pageHeaders)
    .get(path, async (request, response) => {
      if (await recipientOf(request)) show(request, response, "ask", "no_more", "stop");
      else show(request, response.status(404), "broken", "copy_it");
    })
    .post(path, async (request, response) => {
      const recipient = await recipientOf(request);
      if (!recipient) return show(request, response.status(404), "broken", "copy_it");
      await stopReminders(ports, request.params.tenant, recipient);
      show(request, response, "stopped", "no_more");
    });
}
