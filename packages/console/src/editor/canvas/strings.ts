import { defineStrings } from "../../kit/index.ts";

export const useCanvasStrings = defineStrings({
  en: {
    canvas: "The flow. Arrow keys move from step to step, Enter opens one, + and − zoom, and 0 shows it all.",
    start: "Start",
    guards: "Emergencies",
    anyTime: "At any moment",
    dropped: "Customers who leave here",
    traffic: "Numbers are conversations of the last 30 days.",
    packsFor: (need: string) => `Packs for [${need}]`,
    neverWith: (products: string) => `Never with ${products}`,
    asksAfter: (time: string) => `Asks after ${time} whether it helped`,
    search: "Find a step",
    nothingFound: "No step matches.",
    asOutline: "As a list",
    asCanvas: "As a canvas",
  },
  es: {
    canvas:
      "El flujo. Las flechas van de un paso a otro, Enter abre uno, + y − acercan y alejan, y 0 lo muestra entero.",
    start: "Inicio",
    guards: "Emergencias",
    anyTime: "En cualquier momento",
    dropped: "Clientes que se van aquí",
    traffic: "Los números son conversaciones de los últimos 30 días.",
    packsFor: (need) => `Envases para [${need}]`,
    neverWith: (products) => `Nunca con ${products}`,
    asksAfter: (time) => `Pregunta si sirvió tras ${time}`,
    search: "Buscar un paso",
    nothingFound: "Ningún paso coincide.",
    asOutline: "Como lista",
    asCanvas: "Como lienzo",
  },
});
