import { defineStrings, plural } from "../../kit/index.ts";

const anyOf = (names: readonly string[], language: string) =>
  new Intl.ListFormat(language, { type: "disjunction" }).format(names);

export const useLaunchStrings = defineStrings({
  en: {
    steps: "Steps to a live chat",
    position: (at: number, of: number) => `Step ${at} of ${of}`,
    stages: {
      products: {
        name: "Products",
        title: "What do you sell?",
        lead: "The chat recommends only your products. Bring them now or later. A guide that sells nothing needs none.",
      },
      flow: {
        name: "Questions",
        title: "What does your best seller ask?",
        lead: "The flow is those questions, and the advice that each answer leads to. Your products stay, however you begin.",
      },
      safety: {
        name: "Safety",
        title: "Who must not be sold what?",
        lead: "Say when a product is not to be recommended, and what to do in an emergency. The chat always obeys this.",
      },
      trial: {
        name: "Trial",
        title: "Talk to it as a customer would",
        lead: "Nobody else sees this conversation, and it is not kept.",
      },
      settings: {
        name: "Settings",
        title: "Make it your shop's",
        lead: "Its name, your site, your hours and who is told when a customer needs a person. These apply once saved.",
      },
      publish: {
        name: "Publish",
        title: "Open it to your customers",
        lead: "It is checked and tested before it is published. You can change it afterwards, whenever you like.",
      },
    },
    done: "Done",
    back: "Back",
    next: (name: string) => `Next: ${name}`,
    later: "Later",
    needsFlow: "This step needs the chat's questions first.",
    toFlow: "Go to the questions",
    toProducts: "Bring my products",
    toSettings: "Go to the settings",
    toMend: "To mend before publishing",
    notLive: "Customers cannot see the chat yet.",
    resume: "Go on with the launch",

    list: "Your list of products",
    listHint: "Your shop's export, or any spreadsheet with names and prices.",
    upload: "Upload a file",
    byHand: "Type them in",
    productCount: (count: number) => `You have ${plural(count, "product")}:`,
    seeProducts: "See them",

    starters: {
      description: "From a description",
      example: "From an example",
      diagram: "From a diagram",
      blank: "From nothing",
    },
    starterHints: {
      description: "Tell how you advise. The assistant drafts it, and you approve it.",
      example: "Take a working flow and change it.",
      diagram: "A Mermaid or draw.io file.",
      blank: "Add steps one by one on the canvas.",
    },
    begin: "Begin",
    beginAgain: "Begin again",
    replaces: "This takes the place of the draft's flow and its tests. You can undo it.",
    name: "Name of the chat",
    language: "Its language",
    greeting: "Greeting",
    stepCount: (count: number) => (count > 1 ? `${count} steps` : "No questions yet: everyone goes to a person."),
    editFlow: "See and change the questions",
    samples: "The example's products are made up. Replace them with yours before customers see them.",
    useOwn: "Use my products",
    match: "Which of your products are these?",
    matchLead:
      "Each counts as an error until you answer. Yours takes its place, with its safety rules. For one that you do not sell, the customer goes to a person. Then read the advice, the FAQs and any doses: they were written for other products.",
    choose: "Choose mine",
    openStep: "Choose in its step",
    notSold: "I don't sell it",
    sellNone: "I sell none of these",
    inPlaceOf: (name: string) => `Your product in place of “${name}”`,

    warnings: "Products' warnings",
    warningsLead: "Customers read these with the recommendation. Copy them from the label.",
    noWarning: "No warning",
    writeWarnings: "Write or change warnings",
    checkNumbers: "Read each emergency below, and see that its telephone numbers are those of your country.",
    emergencyByOwner: "The emergency text, with the numbers to call, is set by an owner.",

    noModel: "This server has no model to read typed messages, so answer with the buttons. Its operator can add one.",

    settingsByOwner: "The shop's name, site, hours, mail and colour are set by an owner. You can go on meanwhile.",
    ask: (owners: readonly string[]) => `Ask ${anyOf(owners, "en")}.`,
    askOperator: "Ask the operator of the server.",
    proposeSite: (site: string) => `Your products are on ${site}. Will the chat be shown there?`,
    allowSite: "Yes, allow that site",
    proposeZone: (zone: string) =>
      `Is your shop in the time zone ${zone}? It decides your days and months, and the country of phone numbers.`,
    useZone: "Yes, use that zone",

    unsaved: "You typed settings that are not saved yet, so they do not apply.",
    seeUnsaved: "See them",
    live: "Your chat is live.",
    unpublished: "Your chat is live, without your latest changes.",
    noSite: "No site is allowed yet, so the chat will not appear on yours. Its own page works all the same.",
    noMail: {
      no_address:
        "Nobody gets a mail when a customer needs a person, even in an emergency. Give an address, which also gets the monthly report.",
      no_server:
        "This server sends no mail, so watch the inbox for customers who need a person. There is no monthly mail either. Its operator can set that up.",
    },
    mailMe: (address: string) => `Use ${address}`,
    embed: "Put the chat on your site",
    embedLead: "Paste this line once, where every page of the site has it, such as in the footer.",
    onSites: (sites: readonly string[]) => `It appears only on: ${sites.join(", ")}`,
    onAnySite: "Any site may show it.",
    sendLine: "Mail it to whoever runs my site",
    where: "Where do I paste it?",
    platforms: [
      ["Shopify:", "edit your theme's code, open theme.liquid and paste it just before </body>."],
      ["WordPress and WooCommerce:", "add a Custom HTML block to the footer, and paste it there."],
      ["Others:", "look in the site's settings for custom or external code."],
    ],
    hosted: "Or share its own page",
    hostedLead: "It needs no site. Put this link in your social profiles or your messages.",
    openChat: "Open the chat",
  },
  es: {
    steps: "Pasos hasta publicar el chat",
    position: (at, of) => `Paso ${at} de ${of}`,
    stages: {
      products: {
        name: "Productos",
        title: "¿Qué vendes?",
        lead: "El chat solo recomienda tus productos. Cárgalos ahora o más tarde. Una guía que no vende nada no los necesita.",
      },
      flow: {
        name: "Preguntas",
        title: "¿Qué pregunta quien mejor atiende?",
        lead: "El flujo son esas preguntas, y el consejo al que lleva cada respuesta. Empieces como empieces, tus productos se conservan.",
      },
      safety: {
        name: "Seguridad",
        title: "¿Qué no se le puede vender a quién?",
        lead: "Indica cuándo no hay que recomendar un producto, y qué hacer en una emergencia. El chat lo cumple siempre.",
      },
      trial: {
        name: "Prueba",
        title: "Conversa como lo haría un cliente",
        lead: "Nadie más ve esta conversación, y no se guarda.",
      },
      settings: {
        name: "Ajustes",
        title: "Hazlo de tu tienda",
        lead: "Su nombre, tu sitio, tu horario y a quién avisar cuando un cliente necesita a una persona. Se aplican al guardar.",
      },
      publish: {
        name: "Publicar",
        title: "Ábrelo a tus clientes",
        lead: "Antes de publicarse, se revisa y se prueba. Después puedes cambiarlo cuando quieras.",
      },
    },
    done: "Hecho",
    back: "Atrás",
    next: (name) => `Siguiente: ${name}`,
    later: "Más tarde",
    needsFlow: "Para este paso hacen falta antes las preguntas del chat.",
    toFlow: "Ir a las preguntas",
    toProducts: "Cargar mis productos",
    toSettings: "Ir a los ajustes",
    toMend: "Para corregir antes de publicar",
    notLive: "Los clientes todavía no ven el chat.",
    resume: "Seguir con la puesta en marcha",

    list: "Tu lista de productos",
    listHint: "La exportación de tu tienda, o cualquier hoja de cálculo con nombres y precios.",
    upload: "Subir un archivo",
    byHand: "Escribirlos",
    productCount: (count) => `Tienes ${plural(count, "producto")}:`,
    seeProducts: "Verlos",

    starters: {
      description: "Desde una descripción",
      example: "Desde un ejemplo",
      diagram: "Desde un diagrama",
      blank: "Desde cero",
    },
    starterHints: {
      description: "Cuenta cómo asesoras. El asistente lo redacta, y tú lo apruebas.",
      example: "Toma un flujo que funciona y cámbialo.",
      diagram: "Un archivo de Mermaid o draw.io.",
      blank: "Agrega los pasos uno por uno en el lienzo.",
    },
    begin: "Empezar",
    beginAgain: "Empezar de nuevo",
    replaces: "Esto reemplaza el flujo del borrador y sus pruebas. Se puede deshacer.",
    name: "Nombre del chat",
    language: "Su idioma",
    greeting: "Saludo",
    stepCount: (count) => (count > 1 ? `${count} pasos` : "Todavía no hay preguntas: todos pasan a una persona."),
    editFlow: "Ver y cambiar las preguntas",
    samples: "Los productos del ejemplo son inventados. Cámbialos por los tuyos antes de que los vean los clientes.",
    useOwn: "Usar mis productos",
    match: "¿Cuáles de tus productos son estos?",
    matchLead:
      "Cada uno cuenta como error hasta que respondas. El tuyo ocupa su lugar, con sus reglas de seguridad. Si no lo vendes, el cliente pasa a una persona. Después lee los consejos, las preguntas frecuentes y las dosis: se escribieron para otros productos.",
    choose: "Elegir el mío",
    openStep: "Elegir en su paso",
    notSold: "No lo vendo",
    sellNone: "No vendo ninguno de estos",
    inPlaceOf: (name) => `Tu producto en lugar de «${name}»`,

    warnings: "Advertencias de los productos",
    warningsLead: "Los clientes las leen con la recomendación. Cópialas de la etiqueta.",
    noWarning: "Sin advertencia",
    writeWarnings: "Escribir o cambiar advertencias",
    checkNumbers: "Lee cada emergencia de abajo, y comprueba que sus teléfonos sean los de tu país.",
    emergencyByOwner: "El texto de emergencia, con los números a los que llamar, lo pone un propietario.",

    noModel:
      "Este servidor no tiene un modelo que lea lo que se escribe, así que responde con los botones. Quien lo administra puede agregar uno.",

    settingsByOwner:
      "El nombre, el sitio, el horario, el correo y el color de la tienda los pone un propietario. Mientras tanto, puedes seguir.",
    ask: (owners) => `Pídeselo a ${anyOf(owners, "es")}.`,
    askOperator: "Pídeselo a quien administra el servidor.",
    proposeSite: (site) => `Tus productos están en ${site}. ¿El chat se va a mostrar ahí?`,
    allowSite: "Sí, permitir ese sitio",
    proposeZone: (zone) =>
      `¿Tu tienda está en la zona horaria ${zone}? De ella dependen tus días y meses, y el país de los teléfonos.`,
    useZone: "Sí, usar esa zona",

    unsaved: "Escribiste ajustes que todavía no guardaste, así que no se aplican.",
    seeUnsaved: "Verlos",
    live: "Tu chat está publicado.",
    unpublished: "Tu chat está publicado, sin tus últimos cambios.",
    noSite:
      "Todavía no hay ningún sitio permitido, así que el chat no aparecerá en el tuyo. Su propia página funciona igual.",
    noMail: {
      no_address:
        "Nadie recibe un correo cuando un cliente necesita a una persona, ni en una emergencia. Indica una dirección, que también recibirá el informe del mes.",
      no_server:
        "Este servidor no envía correo, así que mira la bandeja por si un cliente necesita a una persona. Tampoco llega el informe del mes. Quien lo administra puede configurarlo.",
    },
    mailMe: (address) => `Usar ${address}`,
    embed: "Pon el chat en tu sitio",
    embedLead: "Pega esta línea una sola vez, donde la tengan todas las páginas del sitio; por ejemplo, en el pie.",
    onSites: (sites) => `Solo aparece en: ${sites.join(", ")}`,
    onAnySite: "Cualquier sitio puede mostrarlo.",
    sendLine: "Enviarla a quien lleva mi sitio",
    where: "¿Dónde la pego?",
    platforms: [
      ["Shopify:", "edita el código de tu tema, abre theme.liquid y pégala justo antes de </body>."],
      ["WordPress y WooCommerce:", "agrega al pie un bloque de HTML personalizado, y pégala ahí."],
      ["Otros:", "busca en la configuración del sitio los códigos externos o personalizados."],
    ],
    hosted: "O comparte su propia página",
    hostedLead: "No necesita ningún sitio. Pon este enlace en tus redes o en tus mensajes.",
    openChat: "Abrir el chat",
  },
});
