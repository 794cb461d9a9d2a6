import { factOf, labelsOf, localize, type Text, type Version } from "#engine";

/** The reasons that no flow names. */
const REASONS: Readonly<Record<string, Text>> = {
  customer_request: { en: "Asked for a person", es: "Pidió una persona", pt: "Pediu uma pessoa" },
  not_understood: { en: "Was not understood", es: "No se le entendió", pt: "Não foi entendido" },
  dead_end: { en: "The flow has no way on", es: "El flujo no tiene salida", pt: "O fluxo não tem saída" },
  product_unavailable: {
    en: "No product is available",
    es: "No hay producto disponible",
    pt: "Não há produto disponível",
  },
  manual_review: { en: "An assessment failed", es: "Falló una evaluación", pt: "Uma avaliação falhou" },
  follow_up: { en: "Wrote to the team", es: "Le escribió al equipo", pt: "Escreveu para a equipe" },
  approval: { en: "Awaits an approval", es: "Espera una aprobación", pt: "Aguarda uma aprovação" },
  needs_human: { en: "Flagged by a review", es: "Señalada en una revisión", pt: "Sinalizada em uma revisão" },
};

/** Why a person was called, for staff. */
export function reasonInWords(version: Version, language: string, reason: string): string {
  const stock = factOf(REASONS, reason);
  return stock ? localize(stock, language) : (factOf(labelsOf(version, language).reasons, reason) ?? reason);
}
