import { Parser } from "htmlparser2";
import type { Locate } from "../syntax/locator.ts";
import type { Rows } from "./csv-rows.ts";
import { headingOf, Row } from "./row.ts";

const ROOTS = ["rss", "feed", "rdf"];
const ITEMS = ["item", "entry"];
const ATOM: Readonly<Record<string, string>> = { summary: "description" };

/**
 * The items of an RSS or Atom feed. The parser reads no DTD, so an entity that the file declares stays as it is written.
 * It forgives any mistake, so a file is known to be whole only by its root's closing tag.
 */
export function xmlRows(text: string, locate: Locate, { take }: Rows): "whole" | "cut" | "foreign" {
  let state: ReturnType<typeof xmlRows> = "foreign";
  let item: { line: number; depth: number; cells: Map<string, string> } | undefined;
  let [depth, cell] = [0, ""];
  const local = (name: string) => headingOf(name.replace(/^.*:/, ""));
  const parser: Parser = new Parser(
    {
      onopentag(name, { href = "" }) {
        if (depth++ === 0 && ROOTS.includes(local(name))) state = "cut";
        if (ITEMS.includes(name)) item = { line: locate(parser.startIndex).line, depth, cells: new Map() };
        else cell = item && depth === item.depth + 1 ? href : `${cell} `;
      },
      ontext(piece) {
        if (item) cell += piece;
      },
      onclosetag(name, isImplied) {
        const heading = Object.hasOwn(ATOM, name) ? (ATOM[name] as string) : local(name);
        // Only an item's own children: its `shipping` has a `price` too.
        if (item && depth === item.depth + 1 && cell.trim()) {
          const earlier = item.cells.get(heading);
          if (earlier && heading === "product type") item.cells.set(heading, `${earlier},${cell}`);
          else if (!earlier || name.includes(":")) item.cells.set(heading, cell);
        }
        if (item && depth === item.depth) {
          if (!isImplied) take(new Row(item.line, item.cells));
          item = undefined;
        }
        if (--depth === 0 && state === "cut" && !isImplied) state = "whole";
      },
    },
    { xmlMode: true },
  );
  parser.end(text);
  return state;
}
