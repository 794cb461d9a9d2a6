import { CST, Document, isMap, isNode, Lexer, type ParsedNode, parseDocument, type YAMLMap } from "yaml";
import { Unusable } from "../refusal.ts";

const AS_TYPED = { schema: "failsafe" } as const;
const WRITING = { lineWidth: 0, verifyAliasOrder: false } as const;

/** Rewrites only the lines of one entry of the map at `path`. An empty `yaml` removes it. */
export function setEntry(text: string, path: readonly string[], name: string, yaml: string): string {
  const given = parseDocument(yaml, AS_TYPED);
  const [error] = given.errors;
  if (error) throw new Unusable(`The YAML given for "${name}" cannot be read: ${error.message}`);
  const value = yaml.trim() ? given.contents : null;

  const document = parseDocument(text, AS_TYPED);
  if (document.errors.length > 0) throw new Unusable("The edits leave flows.yaml unreadable.");
  const map = document.getIn(path, true) as YAMLMap.Parsed | undefined;
  const old = isMap(map) ? map.items.find(({ key }) => String(key) === name) : undefined;
  if (!old && !value) throw new Unusable(`There is no "${name}" to remove.`);
  const last = isMap(map) && !map.flow ? map.items.at(-1) : undefined;
  if (!last) {
    // A map in braces, or none, has no lines of its own to rewrite.
    if (!isMap(map) && path.length > 0) document.setIn(path, document.createNode({}));
    if (value) document.setIn([...path, name], value);
    else document.deleteIn([...path, name]);
    return document.toString(WRITING);
  }

  const { key, value: held } = old ?? last;
  const [from, to] = linesOf(text, key.range[0], endOf(held ?? key));
  const indent = /^ */.exec(text.slice(from))?.[0] ?? "";
  const entry = value ? new Document(new Map([[name, value]]), AS_TYPED).toString(WRITING) : "";
  // The comments inside a rewritten entry have lost their lines, so they move above it.
  const kept = new Set(commentsOf(entry));
  const comments = old && value ? commentsOf(text.slice(from, to)).filter((comment) => !kept.has(comment)) : [];
  const lines = [...comments, entry].join("").replace(/^(?=.)/gm, indent);
  const head = text.slice(0, old ? from : to);
  return (head && !head.endsWith("\n") ? `${head}\n` : head) + lines + text.slice(to);
}

/** The whole lines on which the text from `start` to `end` stands. */
export function linesOf(text: string, start: number, end: number): [from: number, to: number] {
  const lineEnd = text.indexOf("\n", text.slice(0, end).trimEnd().length);
  return [text.lastIndexOf("\n", start - 1) + 1, lineEnd < 0 ? text.length : lineEnd + 1];
}

/** A block's own range takes in the comments after it, which belong to the next entry. */
function endOf(node: ParsedNode): number {
  const last = "items" in node && !node.flow ? node.items.at(-1) : undefined;
  if (!last) return node.range[1];
  return endOf(isNode(last) ? last : (last.value ?? last.key));
}

function commentsOf(text: string): string[] {
  const lexemes = [...new Lexer().lex(text)];
  return lexemes.flatMap((it, at) => (it.startsWith("#") && lexemes[at - 1] !== CST.SCALAR ? `${it.trimEnd()}\n` : []));
}
