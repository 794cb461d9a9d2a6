import { defineStrings } from "../kit/index.ts";

export const useChannelStrings = defineStrings({
  en: {
    channel: "Channel",
    anyChannel: "Any channel",
    names: { web: "Web", whatsapp: "WhatsApp" },
    hiddenPhone: "The customer does not show their number.",
    left: (time: string) => `${time} left to answer`,
    closed: "The 24 hours to answer are over.",
    template: {
      none: "What you write waits until the customer writes again.",
      ready: "If you write, they are asked to write back, and then get your words.",
      sent: "They were asked to write back, and will then get your words.",
      failed: "The template that asks them to write back did not arrive. Your words wait until they write.",
    },
    stopped: {
      customer: "The customer asked for no more messages. What you write waits until they write again.",
      provider: "The customer turned the shop's messages off in WhatsApp. What you write waits until they write again.",
    },
    history: {
      quote: "A reply to an earlier message",
      edit: "An edit of an earlier message",
      continuation: "An earlier message, with its late part",
      edited: "Edited later.",
      deleted: "Deleted in WhatsApp by whoever wrote it. What it said still counts.",
    },
    resend: "Send again",
    states: { waiting: "Waiting", sent: "Sent", delivered: "Delivered", read: "Read", failed: "Not delivered" },
    causes: {
      not_set_up: "A secret of the channel is not set.",
      token: "The access token has expired, or is refused.",
      account:
        "Meta refuses the shop's number or account. See its payment method, name and status in WhatsApp Manager.",
      rate_limited: "WhatsApp is limiting messages.",
      unreachable: "WhatsApp does not answer.",
      window_closed: "It goes when the customer writes again.",
      undeliverable: "The customer's number cannot receive it.",
      held_back: "Meta limits how many templates one person gets. Try again in a day.",
      template: "The template is not approved in this language, is paused, or has parameters.",
      picture: "A picture was refused.",
      refused: "WhatsApp refused it.",
    },
  },
  es: {
    channel: "Canal",
    anyChannel: "Cualquier canal",
    names: { web: "Web", whatsapp: "WhatsApp" },
    hiddenPhone: "El cliente no muestra su número.",
    left: (time) => `Tiempo para responder: ${time}`,
    closed: "Pasaron las 24 horas para responder.",
    template: {
      none: "Lo que escribas espera hasta que el cliente vuelva a escribir.",
      ready: "Si escribes, se le pide que conteste, y entonces recibe tus palabras.",
      sent: "Se le pidió que conteste, y entonces recibirá tus palabras.",
      failed: "No llegó la plantilla que le pide contestar. Tus palabras esperan hasta que escriba.",
    },
    resend: "Enviar de nuevo",
    stopped: {
      customer: "El cliente pidió no recibir más mensajes. Lo que escribas espera hasta que vuelva a escribir.",
      provider:
        "El cliente desactivó los mensajes de la tienda en WhatsApp. Lo que escribas espera hasta que vuelva a escribir.",
    },
    history: {
      quote: "Respuesta a un mensaje anterior",
      edit: "Edición de un mensaje anterior",
      continuation: "Un mensaje anterior, con la parte que llegó tarde",
      edited: "Editado después.",
      deleted: "Quien lo escribió lo eliminó en WhatsApp. Lo que decía sigue valiendo.",
    },
    states: { waiting: "En espera", sent: "Enviado", delivered: "Entregado", read: "Leído", failed: "No entregado" },
    causes: {
      not_set_up: "Falta configurar una clave del canal.",
      token: "La clave de acceso venció, o es rechazada.",
      account:
        "Meta rechaza el número o la cuenta de la tienda. Revisa su medio de pago, su nombre y su estado en WhatsApp Manager.",
      rate_limited: "WhatsApp está limitando los mensajes.",
      unreachable: "WhatsApp no responde.",
      window_closed: "Sale cuando el cliente vuelva a escribir.",
      undeliverable: "El número del cliente no puede recibirlo.",
      held_back: "Meta limita cuántas plantillas recibe una persona. Vuelve a intentarlo en un día.",
      template: "La plantilla no está aprobada en este idioma, está pausada o tiene parámetros.",
      picture: "Se rechazó una imagen.",
      refused: "WhatsApp lo rechazó.",
    },
  },
});
