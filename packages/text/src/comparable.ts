/** A text as it is compared with another: without case, accents or uneven spacing. */
export const comparable = (text: string) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll(">", " > ").replace(/\s+/g, " ").trim();
