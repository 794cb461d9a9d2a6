/** A key, or "-" for a list's item. */
export type Path = readonly string[];

interface Level {
  readonly key: string;
  readonly column: number;
}

const TOKEN =
  /#.*|-(?=\s|$)|[{}[\],]|("(?:\\.|[^"\\])*"|'[^']*'|[^\s{}[\],"'#](?:[^{}[\],:#]|:(?!\s|$)|(?<!\s)#)*)(:(?=\s|$))?/g;

/**
 * Reads the nesting of YAML from its indentation and brackets alone, so it works on a line that is half typed, where
 * a parser gives up. Calls `onKey` for each key, and tells where the text ends.
 */
export function scan(text: string, onKey?: (path: Path, line: number) => void): { path: Path; atKey: boolean } {
  const levels: Level[] = [];
  const brackets: { depth: number; list: boolean }[] = [];
  let atKey = true;
  const path = () => levels.map(({ key }) => key);
  const leave = (column: number, item: boolean) => {
    // A list may stand in the same column as its key.
    const isOver = ({ key, column: at }: Level) => at > column || (at === column && (!item || key === "-"));
    while (levels.length > 0 && isOver(levels.at(-1) as Level)) levels.pop();
  };

  const lines = text.split("\n");
  for (const [number, line] of lines.entries()) {
    if (number < lines.length - 1 && /^\s*(#|$)/.test(line)) continue;
    const indent = line.search(/\S|$/);
    // A bracket that was never closed ends with its block.
    if (indent <= (levels[(brackets[0]?.depth ?? 0) - 1]?.column ?? -1)) brackets.length = 0;
    if (brackets.length === 0) {
      leave(indent, /^\s*-(\s|$)/.test(line));
      atKey = true;
    }
    let prose = false;
    for (const { 0: token, 1: word, 2: colon, index: column } of line.matchAll(TOKEN)) {
      const inner = brackets.at(-1);
      if (prose) break;
      if (word !== undefined && colon) {
        levels.push({ key: word.trim().replace(/^["']|["']$/g, ""), column });
        onKey?.(path(), number + 1);
        atKey = false;
      } else if (word !== undefined) prose = !inner && !word.startsWith("&");
      else if (token === "-" && !inner) levels.push({ key: "-", column });
      else if (token === "{" || token === "[") {
        brackets.push({ depth: levels.length, list: token === "[" });
        if (token === "[") levels.push({ key: "-", column });
        atKey = token === "{";
      } else if (inner && token === ",") {
        levels.length = inner.depth + (inner.list ? 1 : 0);
        atKey = !inner.list;
      } else if (inner && (token === "}" || token === "]")) {
        levels.length = inner.depth;
        brackets.pop();
        atKey = false;
      }
    }
  }
  return { path: path(), atKey };
}
