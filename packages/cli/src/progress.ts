import { Presets, SingleBar } from "cli-progress";

/** A bar on stderr. Where that is no terminal, a line now and then. */
export function progressBar(label: string, total: number, unit = ""): SingleBar {
  const format = `${label} {bar} {value}/{total}${unit}, {eta_formatted} left`;
  const bar = new SingleBar(
    { format, barsize: 24, noTTYOutput: true, notTTYSchedule: 15_000, linewrap: true },
    Presets.shades_classic,
  );
  bar.start(total, 0);
  return bar;
}
