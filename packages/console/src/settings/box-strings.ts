import { defineStrings } from "../kit/index.ts";
import type { BoxId } from "./boxes.ts";

interface BoxWords {
  /** A `*` is replaced by the weekday, the language or the endpoint. */
  readonly label: string;
  readonly hint?: string;
  /** Shown in the empty box. */
  readonly example?: string;
  /** Said when what was typed has the wrong form. */
  readonly expected?: string;
}

export const useBoxStrings = defineStrings<Record<BoxId, BoxWords>>({
  en: {
    name: {
      label: "Name",
      hint: "Customers see it in the chat, and as the sender of mail. Left empty, it is the flow's name.",
    },
    language: {
      label: "Language that the chat starts in",
      hint: "Used when the flow does not speak the customer's.",
      example: "The flow's first",
    },
    country: {
      label: "Country",
      hint: "For phone numbers that are given with no country code.",
      example: "That of the time zone",
    },
    origins: {
      label: "Sites that may show the chat",
      hint: "One on each line. With and without www are two sites. A * allows any.",
      example: "https://www.shop.example",
    },
    timezone: { label: "Time zone", example: "Not chosen (UTC)" },
    "hours.*": { label: "*" },
    closed: { label: "Holidays and other closed days" },
    "theme.accent": { label: "Colour", example: "#1c6b4a", expected: "Pick a colour, or write one as #2f6b3a." },
    "theme.logo": {
      label: "Logo",
      hint: "PNG, JPEG or WebP, up to 5 MB. A square one looks best.",
      example: "Or a picture's address",
      expected: "Upload a picture, or write an address that begins with https://.",
    },
    "theme.font": { label: "Typeface", hint: "One that your site or the device already has, such as Georgia." },
    "theme.radius": {
      label: "Roundness of the corners",
      hint: "In pixels. 0 is square.",
      example: "18",
      expected: "Write a whole number, with no dots or commas.",
    },
    "theme.scheme": { label: "Light or dark", example: "Usual (as the device)" },
    "theme.position": { label: "Corner of the chat's button", example: "Usual (right)" },
    "notify.email": { label: "Staff addresses", hint: "One on each line. They are told of each customer who waits." },
    "notify.reply_to": {
      label: "Address for replies",
      hint: "Where an answer to your mail arrives. Left empty, the first staff address.",
    },
    "notify.monthly_report": {
      label: "Who gets the monthly report",
      hint: "One address on each line. Left empty, the staff addresses.",
    },
    "notify.remind_after_minutes": {
      label: "Minutes until staff are reminded",
      hint: "While a customer still has no answer.",
      example: "30",
    },
    "notify.customer_after_minutes": {
      label: "Minutes until a reply is mailed",
      hint: "If the customer has not seen it, and left an address.",
      example: "2",
    },
    "emergency_text.*": { label: "Emergency text in *" },
    "catalogue.currency": { label: "Currency", hint: "For prices that name none.", example: "Not chosen" },
    "catalogue.shop_url": {
      label: "Your online shop's address",
      hint: "For the links to products.",
      example: "https://shop.example",
    },
    "catalogue.cart_url": {
      label: "Link that fills the cart",
      hint: "Shopify and WooCommerce need none. For others, write it as https://shop.example/cart?add={{ sku }}&n={{ quantity }}",
    },
    "catalogue.url": {
      label: "Address of stock and prices",
      hint: "A product feed, or your Shopify or WooCommerce shop. Stock and prices then update by themselves.",
    },
    "catalogue.secret": { label: "Key for that address", hint: "Only if it asks for one." },
    "catalogue.every_minutes": { label: "Minutes between updates", example: "60" },
    retention_days: {
      label: "Days that a conversation is kept",
      hint: "Counted from its last message. Then it is erased for good.",
      example: "For ever",
      expected: "Write a whole number, with no dots or commas.",
    },
    "review.after_idle_minutes": {
      label: "Minutes of silence before a review",
      hint: "A conversation is then checked for anything that needs a person.",
      example: "30",
    },
    "whatsapp.phone_number_id": {
      label: "Phone number ID",
      hint: "Meta shows it under API Setup. It is not the phone number. Empty it to turn WhatsApp off.",
      expected: "Write the ID that Meta shows, in digits alone.",
    },
    "whatsapp.token": { label: "Access token", hint: "A permanent one, of a system user." },
    "whatsapp.app_secret": { label: "App secret", hint: "Under App settings, Basic." },
    "whatsapp.verify_token": { label: "Verify token", hint: "You choose it, and give the same to Meta." },
    "whatsapp.template": {
      label: "Template for late replies",
      hint: "An approved one with no variables. It is sent when you answer after 24 hours.",
      expected: "Write the template's name as Meta shows it, in lower case, digits and _.",
    },
    "whatsapp.reminder_template": {
      label: "Template for reminders",
      hint: "An approved one with no variables and two quick replies: go on, and stop reminders.",
      expected: "Write the template's name as Meta shows it, in lower case, digits and _.",
    },
    "whatsapp.template_language": {
      label: "Language of the templates",
      hint: "Meta's code, such as en_GB. Left empty, the conversation's.",
      expected: "Write a code such as en or en_GB.",
    },
    "whatsapp.new_after_hours": { label: "Hours of silence before a new conversation", example: "24" },
    "webhook.url": { label: "Address to tell (webhook)", hint: "Empty it to stop." },
    "webhook.secret": {
      label: "Signing secret",
      hint: "Each request is signed with it, so that the other program can tell that it is yours. Make one, and give it to that program.",
    },
    "endpoints.*.url": { label: "Address of “*”", hint: "Empty it to remove the service." },
    "endpoints.*.secret": { label: "Signing secret of “*”" },
    model: { label: "Model", hint: "Written as in SENDA_MODEL.", example: "The server's" },
    daily_model_calls: {
      label: "Most model calls in a day",
      example: "No limit",
      expected: "Write a whole number, with no dots or commas.",
    },
    "whatsapp.token_env": {
      label: "Variable of WhatsApp's access token",
      expected: "Write a variable's name, such as SHOP_SECRET, and never the secret.",
    },
    "whatsapp.app_secret_env": {
      label: "Variable of WhatsApp's app secret",
      expected: "Write a variable's name, such as SHOP_SECRET, and never the secret.",
    },
    "whatsapp.verify_token_env": {
      label: "Variable of WhatsApp's verify token",
      expected: "Write a variable's name, such as SHOP_SECRET, and never the secret.",
    },
    "webhook.secret_env": {
      label: "Variable of the webhook's secret",
      expected: "Write a variable's name, such as SHOP_SECRET, and never the secret.",
    },
    "catalogue.secret_env": {
      label: "Variable of the feed's key",
      expected: "Write a variable's name, such as SHOP_SECRET, and never the secret.",
    },
    "endpoints.*.secret_env": {
      label: "Variable of the secret of “*”",
      expected: "Write a variable's name, such as SHOP_SECRET, and never the secret.",
    },
    example: { label: "An example, whose files the editors of every business may copy" },
  },
  es: {
    name: {
      label: "Nombre",
      hint: "Los clientes lo ven en el chat y como remitente del correo. Si queda vacío, es el nombre del flujo.",
    },
    language: {
      label: "Idioma en que empieza el chat",
      hint: "Se usa cuando el flujo no habla el del cliente.",
      example: "El primero del flujo",
    },
    country: {
      label: "País",
      hint: "Para los teléfonos que se dan sin código de país.",
      example: "El de la zona horaria",
    },
    origins: {
      label: "Sitios que pueden mostrar el chat",
      hint: "Uno por línea. Con y sin www son dos sitios. Un * permite cualquiera.",
      example: "https://www.tienda.example",
    },
    timezone: { label: "Zona horaria", example: "Sin elegir (UTC)" },
    "hours.*": { label: "*" },
    closed: { label: "Feriados y otros días cerrados" },
    "theme.accent": { label: "Color", example: "#1c6b4a", expected: "Elige un color, o escríbelo como #2f6b3a." },
    "theme.logo": {
      label: "Logo",
      hint: "PNG, JPEG o WebP, de hasta 5 MB. Queda mejor si es cuadrado.",
      example: "O la dirección de una imagen",
      expected: "Sube una imagen, o escribe una dirección que empiece con https://.",
    },
    "theme.font": { label: "Tipo de letra", hint: "Uno que tu sitio o el dispositivo ya tengan, como Georgia." },
    "theme.radius": {
      label: "Redondez de las esquinas",
      hint: "En píxeles. Con 0 son rectas.",
      example: "18",
      expected: "Escribe un número entero, sin puntos ni comas.",
    },
    "theme.scheme": { label: "Claro u oscuro", example: "Habitual (como el dispositivo)" },
    "theme.position": { label: "Esquina del botón del chat", example: "Habitual (derecha)" },
    "notify.email": {
      label: "Correos del equipo",
      hint: "Uno por línea. Reciben el aviso de cada cliente que espera.",
    },
    "notify.reply_to": {
      label: "Correo para las respuestas",
      hint: "Adonde llega lo que respondan a tus correos. Si queda vacío, el primero del equipo.",
    },
    "notify.monthly_report": {
      label: "Quién recibe el informe mensual",
      hint: "Un correo por línea. Si queda vacío, los del equipo.",
    },
    "notify.remind_after_minutes": {
      label: "Minutos hasta recordárselo al equipo",
      hint: "Mientras un cliente siga sin respuesta.",
      example: "30",
    },
    "notify.customer_after_minutes": {
      label: "Minutos hasta enviar una respuesta por correo",
      hint: "Si el cliente no la vio y dejó su correo.",
      example: "2",
    },
    "emergency_text.*": { label: "Texto de emergencia en *" },
    "catalogue.currency": { label: "Moneda", hint: "Para los precios que no la indican.", example: "Sin elegir" },
    "catalogue.shop_url": {
      label: "Dirección de tu tienda en línea",
      hint: "Para los enlaces a los productos.",
      example: "https://tienda.example",
    },
    "catalogue.cart_url": {
      label: "Enlace que llena el carrito",
      hint: "Shopify y WooCommerce no lo necesitan. Para otras, escríbelo como https://tienda.example/carrito?add={{ sku }}&n={{ quantity }}",
    },
    "catalogue.url": {
      label: "Dirección del stock y los precios",
      hint: "Un feed de productos, o tu tienda de Shopify o WooCommerce. Así el stock y los precios se actualizan solos.",
    },
    "catalogue.secret": { label: "Clave de esa dirección", hint: "Solo si la pide." },
    "catalogue.every_minutes": { label: "Minutos entre actualizaciones", example: "60" },
    retention_days: {
      label: "Días que se guarda una conversación",
      hint: "Desde su último mensaje. Después se borra para siempre.",
      example: "Para siempre",
      expected: "Escribe un número entero, sin puntos ni comas.",
    },
    "review.after_idle_minutes": {
      label: "Minutos de silencio antes de revisarla",
      hint: "Entonces se mira si algo en ella necesita a una persona.",
      example: "30",
    },
    "whatsapp.phone_number_id": {
      label: "Identificador del número",
      hint: "Meta lo muestra en Configuración de la API. No es el teléfono. Vacíalo para desconectar WhatsApp.",
      expected: "Escribe el identificador que muestra Meta, solo con dígitos.",
    },
    "whatsapp.token": { label: "Clave de acceso (token)", hint: "Una permanente, de un usuario del sistema." },
    "whatsapp.app_secret": { label: "Clave secreta de la app", hint: "En Configuración de la app, Básica." },
    "whatsapp.verify_token": {
      label: "Clave de verificación (token)",
      hint: "La eliges tú, y le das la misma a Meta.",
    },
    "whatsapp.template": {
      label: "Plantilla para respuestas tardías",
      hint: "Una aprobada y sin variables. Se envía cuando respondes después de 24 horas.",
      expected: "Escribe el nombre de la plantilla como lo muestra Meta: minúsculas, dígitos y _.",
    },
    "whatsapp.reminder_template": {
      label: "Plantilla para recordatorios",
      hint: "Una aprobada, sin variables y con dos respuestas rápidas: seguir, y no recibir más.",
      expected: "Escribe el nombre de la plantilla como lo muestra Meta: minúsculas, dígitos y _.",
    },
    "whatsapp.template_language": {
      label: "Idioma de las plantillas",
      hint: "El código de Meta, como es_AR. Si queda vacío, el de la conversación.",
      expected: "Escribe un código como es o es_AR.",
    },
    "whatsapp.new_after_hours": { label: "Horas de silencio para empezar de nuevo", example: "24" },
    "webhook.url": { label: "Dirección a la que avisar (webhook)", hint: "Vacíala para dejar de avisar." },
    "webhook.secret": {
      label: "Clave de firma",
      hint: "Cada aviso va firmado con ella, para que el otro programa compruebe que es tuyo. Crea una y dásela a ese programa.",
    },
    "endpoints.*.url": { label: "Dirección de «*»", hint: "Vacíala para quitar el servicio." },
    "endpoints.*.secret": { label: "Clave de firma de «*»" },
    model: { label: "Modelo", hint: "Escrito como en SENDA_MODEL.", example: "El del servidor" },
    daily_model_calls: {
      label: "Máximo de llamadas al modelo por día",
      example: "Sin límite",
      expected: "Escribe un número entero, sin puntos ni comas.",
    },
    "whatsapp.token_env": {
      label: "Variable de la clave de acceso de WhatsApp",
      expected: "Escribe el nombre de una variable, como SHOP_SECRET, y nunca la clave.",
    },
    "whatsapp.app_secret_env": {
      label: "Variable de la clave de la app de WhatsApp",
      expected: "Escribe el nombre de una variable, como SHOP_SECRET, y nunca la clave.",
    },
    "whatsapp.verify_token_env": {
      label: "Variable de la verificación de WhatsApp",
      expected: "Escribe el nombre de una variable, como SHOP_SECRET, y nunca la clave.",
    },
    "webhook.secret_env": {
      label: "Variable de la clave del webhook",
      expected: "Escribe el nombre de una variable, como SHOP_SECRET, y nunca la clave.",
    },
    "catalogue.secret_env": {
      label: "Variable de la clave del feed",
      expected: "Escribe el nombre de una variable, como SHOP_SECRET, y nunca la clave.",
    },
    "endpoints.*.secret_env": {
      label: "Variable de la clave de «*»",
      expected: "Escribe el nombre de una variable, como SHOP_SECRET, y nunca la clave.",
    },
    example: { label: "Es un ejemplo, y los editores de todos los negocios pueden copiar sus archivos" },
  },
});
