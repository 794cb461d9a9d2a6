import { hash } from "node:crypto";
import escapeHtml from "escape-html";
import helmet from "helmet";

const STYLE =
  "html,body{height:100%;margin:0}main{max-width:32em;margin:auto;padding:20vh 24px;font-family:system-ui}button{font:inherit;padding:12px 20px}";

export const pageHeaders = helmet({
  strictTransportSecurity: false,
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      imgSrc: ["'self'", "data:", "blob:", "http:", "https:"],
      styleSrc: ["'self'", `'sha256-${hash("sha256", STYLE, "base64")}'`],
      baseUri: ["'none'"],
      frameAncestors: ["'self'"],
    },
  },
});

/** With `chosen`, the URL named the language, and the browser's language does not override it. */
export function chatPage(tenant: string, title: string, language: string, chosen: boolean): string {
  const own = chosen ? ` language="${escapeHtml(language)}"` : "";
  const chat = `<senda-chat tenant="${escapeHtml(tenant)}" mode="page"${own}></senda-chat>`;
  return page(title, language, `${chat}\n<script src="/widget.js"></script>`);
}

const UNAVAILABLE = {
  en: ["There is no chat here", "Check the address.", "This chat is not available", "Try again in a while."],
  es: [
    "Acá no hay ningún chat",
    "Conviene revisar la dirección.",
    "Este chat no está disponible",
    "Se puede reintentar en un rato.",
  ],
  pt: [
    "Não há nenhum chat aqui",
    "Confira o endereço.",
    "Este chat não está disponível",
    "Tente de novo daqui a pouco.",
  ],
};

export const UNAVAILABLE_LANGUAGES = Object.keys(UNAVAILABLE);

export function unavailablePage(status: number, language: string): string {
  const [title = "", hint] = UNAVAILABLE[language as keyof typeof UNAVAILABLE].slice(status === 404 ? 0 : 2);
  return page(title, language, `<main><h1>${title}</h1><p>${hint}</p></main>`);
}

export const page = (title: string, language: string, body: string) => `<!doctype html>
<html lang="${escapeHtml(language)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta name="color-scheme" content="light dark">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
</head>
<body>
${body}
</body>
</html>
`;
