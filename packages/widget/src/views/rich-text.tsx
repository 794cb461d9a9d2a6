import type { ComponentChildren } from "preact";
import { webAddress } from "../address.ts";
import { type Block, parseMarkup, type Span } from "../markup.ts";

export function RichText({ markup }: { markup: string }) {
  return <>{parseMarkup(markup).map(drawBlock)}</>;
}

function drawBlock({ tag, start, items }: Block) {
  if (tag === "p") return <p>{items.flat().map(drawSpan)}</p>;
  // biome-ignore lint/correctness/useJsxKeyInIterable: children are matched by position
  const children = items.map((spans) => <li>{spans.map(drawSpan)}</li>);
  return tag === "ol" ? <ol start={start}>{children}</ol> : <ul>{children}</ul>;
}

function drawSpan(span: Span): ComponentChildren {
  if (typeof span === "string") return span;
  if ("bold" in span) return <strong>{span.bold.map(drawSpan)}</strong>;
  return (
    <a href={span.href} target={webAddress(span.href) && "_blank"} rel="noopener noreferrer">
      {span.label.map(drawSpan)}
    </a>
  );
}
