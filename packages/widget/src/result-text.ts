import type { Message } from "#protocol";
import { webAddress, wordsOf } from "#text";
import type { Strings } from "./strings.ts";

/** A recommendation or a report as plain text, to paste into a note or a message. */
export function resultText({ products = [], because = [], report = [] }: Message, strings: Strings): string {
  const line = (label: string, text?: string) => text && `${label}: ${text}`;
  const cards = products
    .filter((card) => !card.withdrawn)
    .map(({ name, price, quantity, summary, usage, warnings, url }) => [
      name,
      price,
      wordsOf(summary ?? ""),
      line(strings.card_quantity, quantity?.toString()),
      line(strings.card_usage, wordsOf(usage ?? "")),
      line(strings.card_warnings, wordsOf(warnings ?? "")),
      webAddress(url),
    ]);
  const reasons = because.length > 0 ? [strings.why, ...because.map(({ label, text }) => line(label, text))] : [];
  const findings = report.map(({ label, text, quote }) => [line(label, text), quote && `“${quote}”`]);
  return [...cards, reasons, ...findings]
    .map((lines) => lines.filter(Boolean).join("\n"))
    .filter(Boolean)
    .join("\n\n");
}
