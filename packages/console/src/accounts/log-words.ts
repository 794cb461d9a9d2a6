import type { LogEntry } from "#protocol";
import { useStandingWords } from "../inbox/standing-words.ts";
import { defineStrings, labelFor } from "../kit/index.ts";
import { useAccountStrings } from "./strings.ts";
import { useSettingNames } from "./use-setting-names.ts";

const useDetailStrings = defineStrings({
  en: {
    keys: {
      accepted: "Accepted",
      action: "Decision",
      approved: "Approved",
      assignee: "Assigned to",
      channel: "Channel",
      ended_at: "Ended at",
      generated: "Generated ones",
      helped: "Helped by staff",
      resolution: "Outcome",
      waits_for: "Waiting for",
      ended_trial: "Trial that ended",
      filtered: "By words or step",
      format: "Format",
      from: "From",
      hash: "Draft",
      confirm: "Confirmed",
      reject: "Rejected",
      inbox: "Inbox",
      invited_by: "Invited by",
      keys: "Settings",
      leads: "Contacts",
      lifted: "Recall lifted",
      prices: "New prices",
      prices_put_back: "Prices put back",
      lost: "Protection lost",
      month: "Month",
      needs_human: "Needs a person",
      previous: "Earlier version",
      product: "Product",
      reactivated: "On sale again",
      recalled: "Recalled",
      roles: "Roles",
      share: "Share of conversations",
      status: "Status",
      to: "To",
      updated: "Products changed",
    },
    codes: {
      true: "yes",
      false: "no",
      published: "published",
      trial: "on trial",
      unchanged: "unchanged",
      dry_run: "only checked",
      refused: "refused",
      rolled_back: "rolled back",
      promoted: "now live",
      dropped: "dropped",
      approve: "approved",
      changes: "asked for changes",
      reject: "rejected",
      continue: "went on",
      rules: "decided on safety rules",
      active: "active",
      completed: "completed",
      handed_off: "handed to a person",
      with_staff: "with staff",
      waiting_approval: "waiting for approval",
      waiting: "waiting",
      assigned: "assigned",
      open: "waiting or assigned",
      none: "none",
    },
    losses: { safety: "safety rule", guard: "emergency", closed: "closed list of products" },
  },
  es: {
    keys: {
      accepted: "Se aceptó",
      action: "Decisión",
      approved: "Aprobada",
      assignee: "Asignadas a",
      channel: "Canal",
      ended_at: "Terminaron en",
      generated: "Generadas",
      helped: "Atendidas por el equipo",
      resolution: "Resultado",
      waits_for: "Esperan a",
      ended_trial: "Prueba que terminó",
      filtered: "Por palabras o paso",
      format: "Formato",
      from: "Desde",
      hash: "Borrador",
      confirm: "Confirmadas",
      reject: "Rechazadas",
      inbox: "Bandeja",
      invited_by: "Invitación de",
      keys: "Ajustes",
      leads: "Contactos",
      lifted: "Retiro levantado",
      prices: "Precios nuevos",
      prices_put_back: "Precios restablecidos",
      lost: "Protección perdida",
      month: "Mes",
      needs_human: "Requiere una persona",
      previous: "Versión anterior",
      product: "Producto",
      reactivated: "De nuevo a la venta",
      recalled: "Retirados",
      roles: "Roles",
      share: "Parte de las conversaciones",
      status: "Estado",
      to: "Hasta",
      updated: "Productos cambiados",
    },
    codes: {
      true: "sí",
      false: "no",
      published: "publicada",
      trial: "a prueba",
      unchanged: "sin cambios",
      dry_run: "solo se comprobó",
      refused: "rechazada",
      rolled_back: "se volvió atrás",
      promoted: "quedó publicada",
      dropped: "descartada",
      approve: "aprobado",
      changes: "pidió cambios",
      reject: "rechazado",
      continue: "continuó",
      rules: "decidió las reglas de seguridad",
      active: "activa",
      completed: "terminada",
      handed_off: "derivada a una persona",
      with_staff: "con el equipo",
      waiting_approval: "espera una aprobación",
      waiting: "en espera",
      assigned: "asignada",
      open: "en espera o asignada",
      none: "ninguna",
    },
    losses: { safety: "regla de seguridad", guard: "emergencia", closed: "lista cerrada de productos" },
  },
});

/** The keys whose values are Senda's own codes. Any other value is a name or a number, and is shown as it is. */
const CODED = ["action", "status", "inbox", "channel"];

/** Gives an entry's detail in the reader's language. */
export function useDetailWords(): (detail: LogEntry["detail"]) => string {
  const t = useDetailStrings();
  const { roles, who } = useAccountStrings();
  const standing = useStandingWords();
  const settingNames = useSettingNames();
  function wordsFor(key: string, value: LogEntry["detail"][string]): string {
    const text = String(value);
    if (key === "roles") return text.replace(/\w+/g, (role) => labelFor(roles, role)).replaceAll(",", ", ") || "—";
    if (key === "lost") return text.replace(/(?<=^|; )\w+/g, (kind) => labelFor(t.losses, kind));
    if (key === "resolution") return labelFor(standing.many, text);
    if (key === "keys") return settingNames(text.split(", "));
    if (key === "share") return `${text} %`;
    if (key === "invited_by") return who(text);
    return typeof value === "boolean" || CODED.includes(key) ? labelFor(t.codes, text) : text;
  }
  return (detail) =>
    Object.entries(detail)
      .map(([key, value]) => `${labelFor(t.keys, key)}: ${wordsFor(key, value)}`)
      .join(" · ");
}
