/** A text as it is compared with another: without case, accents or uneven spacing. */
export const comparable = (text: string) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll(">", " > ").replace(/\s+/g, " ").trim();

const labelKey = (label: string) => comparable(label.replace(/['’´]|^[\s¿¡]+|[\s.!?…]+$/g, ""));

/** Whether two buttons read the same, whatever their case, accents, apostrophes and closing marks. */
export const isSameLabel = (a: string, b: string) => labelKey(a) === labelKey(b);
