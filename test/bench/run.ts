import { readdirSync } from "node:fs";
import type { Ratio } from "./measure.ts";

/** These need a model, data, or ten minutes, and run only when named. */
const ON_REQUEST = ["assess", "drafts", "heads", "identify", "local-prefix", "reviewer", "soak", "typed"];

const all = readdirSync(new URL(".", import.meta.url)).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const named = process.argv.slice(2);
const unknown = named.filter((name) => !all.includes(name));
if (unknown.length > 0) throw new Error(`No benchmark is called ${unknown.join(", ")}. There are: ${all.join(", ")}.`);

const figure = (value: number) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
console.log("| Work | Measured | Against | Ratio | Target | |\n|---|---|---|---|---|---|");
for (const name of named.length > 0 ? named : all.filter((each) => !ON_REQUEST.includes(each))) {
  const ratios: Ratio[] = (await (await import(`./${name}.bench.ts`)).default?.()) ?? [];
  for (const { name: work, unit, value, against, atMost = Infinity, atLeast = 0 } of ratios) {
    const ratio = value / against;
    const held = ratio <= atMost && ratio >= atLeast;
    const target = atLeast > 0 ? `≥ ${atLeast}` : atMost < Infinity ? `≤ ${figure(atMost)}` : "none";
    console.log(
      `| ${work} | ${figure(value)} ${unit} | ${figure(against)} ${unit} | ${ratio.toFixed(2)} | ${target} | ${held ? "" : "MISSED"} |`,
    );
    if (!held) process.exitCode = 1;
  }
}
