import { defineStrings } from "../kit/index.ts";
import { useHealthStrings } from "./strings.ts";

const useStrings = defineStrings({
  en: {
    other: "Part of a reply could not be used.",
    codes: {
      model_off: "No model was available.",
      model_loading: "The model was still loading.",
      model_busy: "The model was busy.",
      model_paused: "The model was paused after several failures.",
      model_too_small: "The model is too small for this work.",
      budget_unknown: "The budget of model calls could not be checked.",
      too_long: "The text was too long for the model.",
      abridged: "The conversation was too long to be read whole.",
      faqs_unread: "The FAQs could not be looked through.",
      quote_not_found: "The model quoted words that nobody wrote.",
      no_evidence: "There was nothing to assess.",
      call_failed: "A call to another system failed.",
      unknown_endpoint: "A service that the flow calls is not in Settings.",
    },
  },
  es: {
    other: "Parte de una respuesta no se pudo usar.",
    codes: {
      model_off: "No había un modelo disponible.",
      model_loading: "El modelo todavía se estaba cargando.",
      model_busy: "El modelo estaba ocupado.",
      model_paused: "El modelo estaba en pausa tras varios fallos.",
      model_too_small: "El modelo es demasiado pequeño para esta tarea.",
      budget_unknown: "No se pudo comprobar el cupo de llamadas al modelo.",
      too_long: "El texto era demasiado largo para el modelo.",
      abridged: "La conversación era demasiado larga para leerla entera.",
      faqs_unread: "No se pudo buscar en las preguntas frecuentes.",
      quote_not_found: "El modelo citó palabras que nadie escribió.",
      no_evidence: "No había nada que evaluar.",
      call_failed: "Falló una consulta a otro sistema.",
      unknown_endpoint: "Un servicio que consulta el flujo no está en Ajustes.",
    },
  },
});

/** Words for the code of an error in a turn or a review. The many ways in which a reply can be unsound read as one. */
export function useTurnErrorWords(): (code: string) => string {
  const { other, codes } = useStrings();
  const known: Record<string, string> = { ...useHealthStrings().model, ...codes };
  return (code) => known[code] ?? other;
}
