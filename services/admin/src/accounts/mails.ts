import { randomUUID } from "node:crypto";
import { HttpProblem } from "#http";
import type { StaffLanguage } from "#protocol";
import type { AdminPorts } from "../ports.ts";

interface Letter {
  /** There is no address for replies: an automatic one could quote the link to the shop. */
  readonly fromName?: string;
  readonly subject: string;
  readonly paragraphs: readonly string[];
}

/** A shop's name is its owner's text, and must not pass for a line of ours. */
const oneLine = (text: string) => text.replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, " ").slice(0, 100);

const en = {
  invitation: (shop: string, link: string, days: number): Letter => ({
    fromName: oneLine(shop),
    subject: `You are invited to work in ${oneLine(shop)}`,
    paragraphs: [
      `You are invited to the Senda console of “${oneLine(shop)}”. Open this link to choose your password, or to accept with the account that you already have:`,
      link,
      `It works once, for ${days} days. If you did not expect it, ignore this mail.`,
    ],
  }),
  reset: (account: string, shops: readonly string[], link: string): Letter => ({
    subject: "Choose a new password for Senda",
    paragraphs: [
      `Someone asked for a new password for your account “${account}”${listed(shops)}. Open this link to choose it:`,
      link,
      "It works once, for an hour. If it was not you, ignore this mail: your password stays as it is.",
    ],
  }),
  confirmation: (account: string, link: string): Letter => ({
    subject: "Confirm your address for Senda",
    paragraphs: [
      `Open this link so that the account “${account}” can get a new password at this address:`,
      link,
      "It works once, for an hour. If that is not your account, ignore this mail.",
    ],
  }),
};

const es: typeof en = {
  invitation: (shop, link, days) => ({
    fromName: oneLine(shop),
    subject: `Te invitaron a trabajar en ${oneLine(shop)}`,
    paragraphs: [
      `Te invitaron a la consola de Senda de «${oneLine(shop)}». Abre este enlace para elegir tu contraseña, o para aceptar con la cuenta que ya tienes:`,
      link,
      `Sirve una vez, durante ${days} días. Si no lo esperabas, ignora este correo.`,
    ],
  }),
  reset: (account, shops, link) => ({
    subject: "Elige una contraseña nueva para Senda",
    paragraphs: [
      `Alguien pidió una contraseña nueva para tu cuenta «${account}»${listed(shops)}. Abre este enlace para elegirla:`,
      link,
      "Sirve una vez, durante una hora. Si no fuiste tú, ignora este correo: tu contraseña no cambia.",
    ],
  }),
  confirmation: (account, link) => ({
    subject: "Confirma tu correo para Senda",
    paragraphs: [
      `Abre este enlace para que la cuenta «${account}» pueda recibir aquí una contraseña nueva:`,
      link,
      "Sirve una vez, durante una hora. Si esa cuenta no es tuya, ignora este correo.",
    ],
  }),
};

const listed = (shops: readonly string[]) => (shops.length > 0 ? ` (${shops.map(oneLine).join(", ")})` : "");

export const LETTERS = { en, es };

export const noMail = () => new HttpProblem(409, "no_mail", "This server sends no mail: SENDA_SMTP_URL is not set.");

/** Throws a problem unless the mail server took it. */
export async function sendLetter(ports: AdminPorts, to: string, language: StaffLanguage, letter: Letter) {
  if (!ports.mailer) throw noMail();
  const { paragraphs, ...head } = letter;
  const text = `${paragraphs.join("\n\n")}\n`;
  const { cause } = await ports.mailer({ id: randomUUID(), to: [to], ...head, text, language });
  if (cause === "bad_address")
    throw new HttpProblem(422, "address_refused", "The mail server says that this address takes no mail.");
  if (cause) throw new HttpProblem(502, "mail_not_sent", `The mail could not be sent (${cause}).`);
}
