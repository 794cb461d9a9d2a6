import { defineStrings } from "../kit/index.ts";

export const useLeadStrings = defineStrings({
  en: {
    title: "Leads",
    lead: "Customers who asked to be contacted. Each time that this list is opened or downloaded, it is logged.",
    download: "Download",
    empty: "Nobody asked to be contacted in this period",
    emptyHint: "Customers appear here when they leave their details for a person, or ask for one on WhatsApp.",
    lagging: "The list is catching up, so somebody may be missing. Reload in a moment.",
    damaged: (count: number) => `Conversations that are damaged and cannot be read: ${count}.`,
    advised: "Advised",
    withdrawn: "withdrawn",
    attended: (by: string) => `Attended by ${by}`,
    unattended: "Not attended",
    open: "Open the conversation",
  },
  es: {
    title: "Contactos",
    lead: "Clientes que pidieron que los contacten. Cada vez que se abre o se descarga esta lista, queda en el registro.",
    download: "Descargar",
    empty: "Nadie pidió que lo contacten en este periodo",
    emptyHint: "Los clientes aparecen aquí cuando dejan sus datos para una persona, o piden una por WhatsApp.",
    lagging: "La lista se está poniendo al día, y puede faltar alguien. Recarga en un momento.",
    damaged: (count) => `Conversaciones dañadas, que no se pueden leer: ${count}.`,
    advised: "Recomendado",
    withdrawn: "retirado",
    attended: (by) => `Atendido por ${by}`,
    unattended: "Sin atender",
    open: "Abrir la conversación",
  },
});
