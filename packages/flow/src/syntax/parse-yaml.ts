import { Composer, type CST, Lexer, Parser, type YAMLError } from "yaml";
import { LIMITS } from "../limits.ts";
import type { Report } from "../report.ts";
import type { Item } from "./item.ts";
import type { Locate } from "./locator.ts";
import { CURLY_QUOTES, TOO_DEEP, USE_QUOTES, yamlItems } from "./yaml-items.ts";

/** Past these, errors are mostly echoes of the first ones. */
const MOST_ERRORS = 10;

export function parseYaml(text: string, locate: Locate, report: Report): Item | undefined {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  // Fed piece by piece, to stop before the composer, which recurses, meets a very deep file.
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (parser.stack.length > LIMITS.depth + 2) return report.add("syntax", locate(parser.offset), TOO_DEEP);
    if (tokens.at(-1)?.type === "error") break;
  }
  tokens.push(...parser.end());

  // The failsafe schema leaves every scalar as typed. The library's check of duplicate keys is quadratic.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false, merge: false });
  const [document, ...others] = composer.compose(tokens, true, text.length);
  const extra = others.find(({ contents }) => contents && contents.range[1] > contents.range[0]);
  if (extra) {
    return report.add("syntax", locate(extra.range[0]), "A second document starts here.", 'Remove the "---" line.');
  }
  if (document && document.errors.length > 0) return reportErrors(document.errors, text, locate, report);
  return yamlItems(document?.contents ?? null, locate, report);
}

function reportErrors(errors: readonly YAMLError[], text: string, locate: Locate, report: Report): undefined {
  const lines = text.split("\n");
  const tab = errors.find(({ pos }) => /^ *\t/.test(lines[locate(pos[0]).line - 1] ?? ""));
  if (tab) return report.add("syntax", locate(...tab.pos), "This line is indented with a tab.", "Indent with spaces.");

  let lastLine = -1;
  for (const error of errors.toSorted((a, b) => a.pos[0] - b.pos[0]).slice(0, MOST_ERRORS)) {
    const at = locate(...error.pos);
    if (at.line > lastLine + 1) report.add("syntax", at, ...explain(error, lines[at.line - 1] ?? ""));
    lastLine = at.line;
  }
}

function explain({ code, message }: YAMLError, line: string): [message: string, hint?: string] {
  if (/[:[,-] *[“‘„]/.test(line)) return CURLY_QUOTES;
  if (/: +\{\{/.test(line)) return ["A text that starts with {{ is read as a map.", USE_QUOTES];
  if (/^\s*[–—•] /.test(line)) return ["This list item starts with a long dash or a bullet.", 'Use a plain "-".'];
  if (/^(<{7}|={7}|>{7})/.test(line)) return ["This line is left from a merge conflict."];
  if (code === "BLOCK_AS_IMPLICIT_KEY") {
    return line.split(/:(?: |$)/).length > 2
      ? ['This text has ": " in it, which starts a new key.', USE_QUOTES]
      : ["The next line is indented more than this one.", "Keys of one block must start in the same column."];
  }
  if (/Missing closing .quote/.test(message)) return ["A quote was opened and is not closed by here."];
  if (/end with a [\]}]/.test(message)) return [`A bracket was opened and has no ${message.at(-1)} by here.`];
  if (code === "BAD_INDENT") return ["This line is not lined up with the others of its block."];
  if (code === "BAD_DQ_ESCAPE") return ["A backslash has a meaning inside double quotes.", "Use single quotes."];
  if (code === "BAD_SCALAR_START") return ["A text cannot start with this character.", USE_QUOTES];
  if (code === "MULTILINE_IMPLICIT_KEY" || /^Implicit map keys/.test(message)) {
    return ['This line should read "key: value".', "Check its indentation, the colon and the space after it."];
  }
  return [`This is not valid YAML: ${message.slice(0, 120)}.`, "Check the indentation and the quotes."];
}
