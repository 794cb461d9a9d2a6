import escapeHtml from "escape-html";

export type Attributes = Readonly<Record<string, string | number | undefined>>;

/** `children` are markup already; a text goes through `escapeXml` first. */
export function element(name: string, attributes: Attributes, ...children: string[]): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? "" : ` ${key}="${typeof value === "number" ? round(value) : escapeXml(value)}"`,
  );
  return `<${name}${written.join("")}${children.length > 0 ? `>${children.join("")}</${name}>` : "/>"}`;
}

/** A parser would turn a raw tab or line end in an attribute into a space, and stop at other control characters. */
export function escapeXml(text: string): string {
  return escapeHtml(text)
    .replace(/[\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD");
}

export const round = (value: number) => Math.round(value * 10) / 10;
