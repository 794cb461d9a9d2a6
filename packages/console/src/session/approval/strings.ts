import { defineStrings } from "../../kit/index.ts";

export const useStrings = defineStrings({
  en: {
    title: (label: string) => `Your decision: ${label}`,
    lead: "The conversation waits for you. If any of this changes, it has to be decided again.",
    changed: "The customer changed something, so this is a new version. Read it again.",
    reason: "The model's reason",
    note: "Note",
    noteHint: "For staff. The customer never sees it.",
    approve: "Approve",
    reject: "Reject",
    decided: "Decided. The conversation goes on.",
    report: "Report",
    downloadAs: (format: string) => `Download as ${format}`,
  },
  es: {
    title: (label: string) => `Tu decisión: ${label}`,
    lead: "La conversación te espera. Si algo de esto cambia, hay que decidir de nuevo.",
    changed: "El cliente cambió algo, así que esta es otra versión. Hay que leerla de nuevo.",
    reason: "Razón del modelo",
    note: "Nota",
    noteHint: "Para el equipo. El cliente nunca la ve.",
    approve: "Aprobar",
    reject: "Rechazar",
    decided: "Decidido. La conversación sigue.",
    report: "Informe",
    downloadAs: (format: string) => `Descargar como ${format}`,
  },
});
