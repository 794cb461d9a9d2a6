import { localize } from "#engine";

const SUBJECT = { en: "Test mail", es: "Correo de prueba", pt: "E-mail de teste" };
const TEXT = {
  en: "Mail works. Conversations that wait for a person will be announced at this address.",
  es: "El correo funciona. A esta dirección van a llegar las conversaciones que esperan a una persona.",
  pt: "O e-mail funciona. As conversas que esperam por uma pessoa vão chegar a este endereço.",
};

/** For `senda notify` and the Settings page. `shop` is its name, and `link` leads to its inbox. */
export const testMail = (shop: string, language: string, link: string) => ({
  subject: `${shop} · ${localize(SUBJECT, language)}`,
  text: `${localize(TEXT, language)}\n\n${link}\n`,
  language,
});
