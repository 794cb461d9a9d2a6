import { defineStrings, wordsFor } from "../kit/index.ts";

export const useStrings = defineStrings({
  en: {
    inbox: "Inbox",
    inboxLead: "Conversations that wait for a person, urgent first.",
    inboxEmpty: "Nobody is waiting",
    inboxEmptyHint: "Hand-offs and flagged conversations appear here as they happen.",
    sessions: "Conversations",
    sessionsLead: "Every conversation that customers have had with the assistant.",
    sessionsEmpty: "No conversations yet",
    openChat: "Open the chat",
    orDemo: "and start one, or fill this page with generated ones:",
    noMatch: "Nothing matches",
    noMatchHint: "Try other words, or clear the filters.",
    search: "Search words or an id",
    status: "Status",
    anyStatus: "Any status",
    step: "Step",
    anyStep: "Any step",
    clear: "Clear",
    exportCsv: "Export CSV",
    head: ["Conversation", "Needs a person for", "Status", "Updated"],
    nothingSaid: "Nothing said yet",
    turns: (count: number) => (count === 1 ? "1 turn" : `${count} turns`),
    urgent: "Urgent",
    generated: "Generated",
    generatedHint: "Made by senda demo, not by a customer",
    statuses: {
      active: "In progress",
      completed: "Completed",
      handed_off: "Handed off",
      with_staff: "With staff",
      waiting_approval: "Awaits approval",
    },
    flags: {
      handoff: "Hand-off",
      unread: "Unread text",
    },
    reasons: {
      customer_request: "Asked for a person",
      not_understood: "Not understood",
      dead_end: "No way on",
      product_unavailable: "Product unavailable",
    },
  },
  es: {
    inbox: "Bandeja",
    inboxLead: "Conversaciones que esperan a una persona, las urgentes primero.",
    inboxEmpty: "Nadie está esperando",
    inboxEmptyHint: "Las conversaciones derivadas o señaladas aparecen aquí al momento.",
    sessions: "Conversaciones",
    sessionsLead: "Todas las conversaciones de los clientes con el asistente.",
    sessionsEmpty: "Aún no hay conversaciones",
    openChat: "Abre el chat",
    orDemo: "y empieza una, o llena esta página con conversaciones generadas:",
    noMatch: "Nada coincide",
    noMatchHint: "Prueba con otras palabras o quita los filtros.",
    search: "Buscar palabras o un id",
    status: "Estado",
    anyStatus: "Cualquier estado",
    step: "Paso",
    anyStep: "Cualquier paso",
    clear: "Quitar filtros",
    exportCsv: "Exportar CSV",
    head: ["Conversación", "Requiere atención por", "Estado", "Actualizada"],
    nothingSaid: "Aún no ha dicho nada",
    turns: (count: number) => (count === 1 ? "1 turno" : `${count} turnos`),
    urgent: "Urgente",
    generated: "Generada",
    generatedHint: "Creada por senda demo, no por un cliente",
    statuses: {
      active: "En curso",
      completed: "Completada",
      handed_off: "Derivada",
      with_staff: "Con el equipo",
      waiting_approval: "Espera aprobación",
    },
    flags: {
      handoff: "Derivación",
      unread: "Texto sin leer",
    },
    reasons: {
      customer_request: "Pidió una persona",
      not_understood: "No se le entendió",
      dead_end: "Sin salida",
      product_unavailable: "Producto no disponible",
    },
  },
});

export function useFlagWords() {
  const { flags } = useStrings();
  return (kind: string) => wordsFor(flags, kind);
}

/** A reason that a flow's author named stays as they wrote it. */
export function useReasonWords() {
  const { reasons } = useStrings();
  return (reason: string) => wordsFor(reasons, reason);
}
