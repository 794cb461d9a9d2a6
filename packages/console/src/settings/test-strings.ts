import { defineStrings } from "../kit/index.ts";

/** A `*` is replaced by what the result is about: a number, a template or a status. */
export const useTestStrings = defineStrings({
  en: {
    saveFirst: "Save your changes first.",
    mail: {
      run: "Send a test mail",
      sent: (to: string) => `Sent to ${to}. If it does not arrive, look in the spam folder.`,
      notSent: (to: string) => `Not sent to ${to}.`,
      causes: {
        no_address: "There is nobody to send it to. Write a staff address, and save.",
        not_set_up: "This server has no mail set up. Ask whoever runs it.",
        unreachable: "The mail server does not answer. Try again later, or tell whoever runs the server.",
        tls: "No secure connection could be made to the mail server. Tell whoever runs the server.",
        sign_in: "The mail server refuses the user or the password. Tell whoever runs the server.",
        refused: "The mail server refused it. Tell whoever runs the server.",
        bad_address: "The address does not exist, or takes no mail. Check how it is written.",
      },
    },
    whatsapp: {
      run: "Test WhatsApp",
      codes: {
        not_set_up: "WhatsApp is not set up. Fill in the number's ID and the three secrets, and save.",
        no_secret: "A secret is missing. Type the access token, the app secret and the verify token, and save.",
        token:
          "Meta refuses the access token. It has expired or lacks a permission: make a permanent one for a system user.",
        account: "The access token reaches no such number. Check the phone number ID.",
        unreachable: "Meta does not answer. Try again later, or tell whoever runs the server.",
        rate_limited: "Meta is limiting requests. Try again later.",
        number_works: "The access token works for *. Write to that number to try the rest.",
        number_unregistered: "The number of * cannot send yet. Verify and register it in WhatsApp Manager.",
        number_blocked: "Meta blocks messages from *. See its payment method, name and status in WhatsApp Manager.",
        number_limited: "Meta limits the number of *. See its quality in WhatsApp Manager.",
        unchecked:
          "The subscription or a template could not be checked. Give the token the permission whatsapp_business_management.",
        subscribed: "Your app is subscribed to the number's messages.",
        not_subscribed:
          "Your app is not subscribed, so no message arrives. In Meta's Graph API Explorer, send POST /*/subscribed_apps with your token.",
        template_works: "The template * is approved.",
        template_missing: "Your account has no template *. Check its name in WhatsApp Manager.",
        template_language:
          "The template * lacks a language. Add it in WhatsApp Manager, or set the language of the templates here.",
        template_unapproved: "The template * is not approved. See why in WhatsApp Manager.",
        template_parameters: "The template * has variables or a picture. Use one with neither.",
        template_buttons: "The template * must begin its buttons with two quick replies.",
      },
    },
    webhook: {
      run: "Send a test notice",
      taken: "The other program took it.",
      causes: {
        no_address: "There is no address to tell. Write one, and save.",
        no_secret: "Its signing secret is missing. Make one, and save.",
        unreachable: "Nothing answers at that address. Check it, and that it can be reached from the internet.",
        redirected: "That address leads on to another (*). Write the final one.",
        refused: "The other program refused it (*). Check the address, and that it has the same signing secret.",
      },
    },
  },
  es: {
    saveFirst: "Primero guarda los cambios.",
    mail: {
      run: "Enviar un correo de prueba",
      sent: (to) => `Enviado a ${to}. Si no llega, mira en el correo no deseado.`,
      notSent: (to) => `No se envió a ${to}.`,
      causes: {
        no_address: "No hay a quién enviarlo. Escribe un correo del equipo y guarda.",
        not_set_up: "Este servidor no tiene el correo configurado. Pídeselo a quien lo administra.",
        unreachable: "El servidor de correo no responde. Prueba más tarde, o avisa a quien administra el servidor.",
        tls: "No se logró una conexión segura con el servidor de correo. Avisa a quien administra el servidor.",
        sign_in: "El servidor de correo rechaza el usuario o la contraseña. Avisa a quien administra el servidor.",
        refused: "El servidor de correo lo rechazó. Avisa a quien administra el servidor.",
        bad_address: "La dirección no existe o no recibe correo. Revisa cómo está escrita.",
      },
    },
    whatsapp: {
      run: "Probar WhatsApp",
      codes: {
        not_set_up: "WhatsApp no está configurado. Completa el identificador del número y las tres claves, y guarda.",
        no_secret: "Falta una clave. Escribe la de acceso, la de la app y la de verificación, y guarda.",
        token:
          "Meta rechaza la clave de acceso. Venció o le falta un permiso: crea una permanente para un usuario del sistema.",
        account: "La clave de acceso no llega a ese número. Revisa el identificador del número.",
        unreachable: "Meta no responde. Prueba más tarde, o avisa a quien administra el servidor.",
        rate_limited: "Meta está limitando los pedidos. Prueba más tarde.",
        number_works: "La clave de acceso funciona para *. Escríbele a ese número para probar el resto.",
        number_unregistered: "El número de * todavía no puede enviar. Verifícalo y regístralo en WhatsApp Manager.",
        number_blocked:
          "Meta bloquea los mensajes de *. Revisa su medio de pago, su nombre y su estado en WhatsApp Manager.",
        number_limited: "Meta limita el número de *. Revisa su calidad en WhatsApp Manager.",
        unchecked:
          "No se pudo comprobar la suscripción o una plantilla. Dale a la clave el permiso whatsapp_business_management.",
        subscribed: "Tu app está suscrita a los mensajes del número.",
        not_subscribed:
          "Tu app no está suscrita, así que no llega ningún mensaje. En el Explorador de la API Graph de Meta, envía POST /*/subscribed_apps con tu clave.",
        template_works: "La plantilla * está aprobada.",
        template_missing: "Tu cuenta no tiene la plantilla *. Revisa su nombre en WhatsApp Manager.",
        template_language:
          "A la plantilla * le falta un idioma. Agrégalo en WhatsApp Manager, o indica aquí el idioma de las plantillas.",
        template_unapproved: "La plantilla * no está aprobada. Mira por qué en WhatsApp Manager.",
        template_parameters: "La plantilla * tiene variables o una imagen. Usa una que no las tenga.",
        template_buttons: "Los botones de la plantilla * deben empezar con dos respuestas rápidas.",
      },
    },
    webhook: {
      run: "Enviar un aviso de prueba",
      taken: "El otro programa lo recibió.",
      causes: {
        no_address: "No hay una dirección a la que avisar. Escribe una y guarda.",
        no_secret: "Falta su clave de firma. Crea una y guarda.",
        unreachable: "Nada responde en esa dirección. Revísala, y que se pueda llegar a ella desde internet.",
        redirected: "Esa dirección lleva a otra (*). Escribe la definitiva.",
        refused: "El otro programa lo rechazó (*). Revisa la dirección, y que tenga la misma clave de firma.",
      },
    },
  },
});
