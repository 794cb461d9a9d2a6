/** The map's own words. Those that a customer also sees come from the engine's phrases. */
export const WORDS = {
  and: { en: "and", es: "y", pt: "e" },
  or: { en: "or", es: "o", pt: "ou" },
  not: { en: "anything but", es: "todo menos", pt: "tudo menos" },
  gt: { en: "more than", es: "más de", pt: "mais de" },
  gte: { en: "at least", es: "al menos", pt: "pelo menos" },
  lt: { en: "less than", es: "menos de", pt: "menos de" },
  lte: { en: "at most", es: "como máximo", pt: "no máximo" },
  exactly: { en: "exactly", es: "exactamente", pt: "exatamente" },
  of: { en: "of", es: "de", pt: "de" },
  includes: { en: "includes", es: "incluye", pt: "inclui" },
  known: { en: "known", es: "se sabe", pt: "se sabe" },
  unknown: { en: "not known", es: "no se sabe", pt: "não se sabe" },
  otherwise: { en: "Otherwise", es: "En otro caso", pt: "Caso contrário" },
  inactive: { en: "inactive", es: "inactivo", pt: "inativo" },
  collects: { en: "Asks for", es: "Pide", pt: "Pede" },
  legend: { en: "Legend", es: "Referencias", pt: "Legenda" },
  order: {
    en: "1, 2, 3: tried in this order, and the first that fits is taken",
    es: "1, 2, 3: se prueban en este orden, y vale la primera que se cumple",
    pt: "1, 2, 3: testadas nesta ordem, e vale a primeira que se cumpre",
  },
  outcome: {
    en: "⇒ what the flow concludes on the way",
    es: "⇒ lo que el flujo concluye en el camino",
    pt: "⇒ o que o fluxo conclui no caminho",
  },
} as const;
