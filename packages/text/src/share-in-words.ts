/** A likelihood from 0 to 1, in whole percent. It is never rounded into a certainty or an impossibility. */
export function shareInWords(share: number, language: string): string {
  const percent = (value: number) => value.toLocaleString(language, { style: "percent" });
  if (share > 0.99) return `> ${percent(0.99)}`;
  return share < 0.01 ? `< ${percent(0.01)}` : percent(share);
}
