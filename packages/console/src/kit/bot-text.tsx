import "./styles/bot-text.css";
import { Lexer, type MarkedToken, type Token } from "marked";
import { createElement, Fragment, type ReactNode } from "react";
import type { Message } from "#protocol";

const SAFE_LINK = /^(https?:\/\/|tel:|mailto:)/i;

/** A bot's message, with its bold, lists and links. Everything else in it, HTML too, stays text. */
export function BotText({ message }: { message: Pick<Message, "text" | "markup"> }) {
  return <div className="bot-text">{draw(new Lexer({ gfm: false }).lex(message.markup ?? message.text))}</div>;
}

const draw = (tokens: Token[]) => createElement(Fragment, null, ...(tokens as MarkedToken[]).map(drawToken));

const literal = (raw: string) => raw.replace(/\\([\\*[\]().-])/g, "$1");

function drawToken(token: MarkedToken): ReactNode {
  switch (token.type) {
    case "space":
      return null;
    case "escape":
      return token.text;
    case "text":
      return token.tokens ? draw(token.tokens) : token.raw;
    case "paragraph":
      return <p>{draw(token.tokens)}</p>;
    case "strong":
      return <strong>{draw(token.tokens)}</strong>;
    case "list":
      return token.ordered ? <ol start={token.start || 1}>{draw(token.items)}</ol> : <ul>{draw(token.items)}</ul>;
    case "list_item":
      return <li>{draw(token.tokens)}</li>;
    case "link":
      if (token.raw.startsWith("<")) return literal(token.raw);
      if (!SAFE_LINK.test(token.href)) return draw(token.tokens);
      return (
        <a href={token.href} target="_blank" rel="noreferrer">
          {draw(token.tokens)}
        </a>
      );
    default:
      return literal(token.raw);
  }
}
