/** In milliseconds, the longest first. */
export const TIME_UNITS = { day: 86_400_000, hour: 3_600_000, minute: 60_000, second: 1_000 } as const;

/** In the longest unit that divides it, such as "14 days". */
export function durationInWords(duration: number, language: string): string {
  const [unit, size] = Object.entries(TIME_UNITS).find(([, each]) => duration % each === 0) ?? ["millisecond", 1];
  return new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long" }).format(duration / size);
}
