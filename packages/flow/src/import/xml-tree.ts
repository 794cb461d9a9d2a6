import { Parser } from "htmlparser2";
import type { Place } from "../findings/finding.ts";
import type { Report } from "../findings/report.ts";
import { LIMITS } from "../limits.ts";
import type { Locate } from "../syntax/locator.ts";

export interface Element {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: Element[];
  text: string;
  readonly at: Place;
}

/** The root element. The parser reads no DTD, so an entity that the file declares stays as it is written. */
export function xmlTree(xml: string, locate: Locate, report: Report): Element | undefined {
  const top: Element = { name: "", attributes: {}, children: [], text: "", at: locate(0) };
  const open = [top];
  let isSound = true;
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        const element = { name, attributes, children: [], text: "", at: locate(parser.startIndex, parser.endIndex) };
        open.at(-1)?.children.push(element);
        if (open.push(element) <= LIMITS.depth) return;
        report.add("syntax/too-deep", element.at, { limit: LIMITS.depth });
        isSound = false;
        parser.pause();
      },
      ontext(piece) {
        (open.at(-1) ?? top).text += piece;
      },
      onclosetag(name, isImplied) {
        const { at, children } = open.pop() ?? top;
        const closesItself = children.length === 0 && xml.startsWith("/>", parser.endIndex - 1);
        if (!isImplied || closesItself || !isSound) return;
        report.add("syntax/open-element", at, { name });
        isSound = false;
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return isSound ? top.children[0] : undefined;
}
