import "./styles/bot-text.css";
import { Copy } from "lucide-react";
import { createElement, Fragment, type ReactNode, useState } from "react";
import type { Message } from "#protocol";
import { type Block, linksIn, parseMarkup, pictureAddress, type Span } from "#text";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { useKitStrings } from "./strings.ts";
import { toast } from "./toasts.tsx";

/** A bot's message as the widget shows it. All but its markup, HTML too, stays text. */
export function BotText({ message }: { message: Pick<Message, "text" | "markup" | "image" | "alt"> }) {
  const { text, markup = text, image, alt } = message;
  return (
    <div className="bot-text">
      {image && <Picture address={image} alt={alt} />}
      {together(parseMarkup(markup).map(drawBlock))}
    </div>
  );
}

export const StaffText = ({ text }: { text: string }) => draw(linksIn(text));

const together = (parts: ReactNode[]) => createElement(Fragment, null, ...parts);
const draw = (spans: readonly Span[]) => together(spans.map(drawSpan));

function drawBlock(block: Block): ReactNode {
  if (block.tag === "pre") return <Code code={block.code} />;
  const { tag, start, items } = block;
  const children = items.map((spans) => (tag === "p" ? draw(spans) : createElement("li", null, draw(spans))));
  return createElement(tag, { start, dir: "auto" }, ...children);
}

function drawSpan(span: Span): ReactNode {
  if (typeof span === "string") return span;
  if ("bold" in span) return <strong>{draw(span.bold)}</strong>;
  if ("code" in span) return <code dir="ltr">{span.code}</code>;
  if ("src" in span) return <Picture address={span.src} alt={span.alt} />;
  return (
    <a href={span.href} target="_blank" rel="noreferrer">
      {draw(span.label)}
    </a>
  );
}

/** A text to be pasted elsewhere, with a button that copies it. */
export const Copyable = ({ text }: { text: string }) => (
  <div className="bot-text">
    <Code code={text} />
  </div>
);

function Code({ code }: { code: string }) {
  const t = useKitStrings();
  // Only over HTTPS and on localhost does a page have a clipboard.
  const copy = () => navigator.clipboard.writeText(code).then(() => toast(t.copied));
  return (
    <div className="bot-code" dir="ltr">
      <pre>{code}</pre>
      {globalThis.navigator?.clipboard && <Button variant="quiet" icon={Copy} aria-label={t.copy} onClick={copy} />}
    </div>
  );
}

/** A flow's pictures are fetched through the admin API, since the chat's routes may be served elsewhere. */
const addressHere = (address: string) =>
  address.startsWith("/v1/tenants/") ? address.replace("/v1/", "/v1/admin/") : pictureAddress(address);

export function Picture({ address, alt = "" }: { address: string; alt?: string }) {
  const t = useKitStrings();
  const [large, setLarge] = useState(false);
  const picture = <img src={addressHere(address)} alt={alt} referrerPolicy="no-referrer" />;
  return (
    <>
      <button type="button" className="bot-picture" aria-label={`${t.enlarge} ${alt}`} onClick={() => setLarge(true)}>
        {picture}
      </button>
      {large && (
        <Dialog wide title={alt || t.picture} onClose={() => setLarge(false)}>
          <div className="bot-picture-large">{picture}</div>
        </Dialog>
      )}
    </>
  );
}
