import {
  answeredAt,
  type Data,
  dictOf,
  EXIT_KEYS,
  flagOf,
  getIn,
  isDict,
  isList,
  isSigns,
  isTests,
  listOf,
  namesOf,
  type Path,
  readYaml,
  signsOf,
  textOf,
} from "#edit";
import { labelFor, languageName, useLanguage } from "../../kit/index.ts";
import { EXAMPLES, isPicture } from "../draft/sources.ts";
import { useFieldStrings } from "../fields/strings.ts";
import { useStepStrings } from "../steps/strings.ts";
import { useEditorStrings } from "../strings.ts";
import { useContentStrings } from "./content-strings.ts";
import { useEditing } from "./editing.ts";
import type { FlowWords } from "./flow-words.ts";
import { useEditingStrings } from "./strings.ts";

const EXITS: readonly string[] = [...EXIT_KEYS, "start", "to", "then"];
const FIELD_NAMES = "ask identify approve collect report shows may_edit send into evidence depends_on field by".split(
  " ",
);
const FLAGS = "urgent safe integer append sensitive keep only_when_asked unsure may_be_negative".split(" ");
const PRODUCT_LISTS = "recommend products product_ids never_together".split(" ");
const CONDITIONS = "when only_if outcome answers facts".split(" ");
/** These keys add nothing to the rest of their line. */
const OMITTED_KEYS = "id otherwise branch".split(" ");

/** Describes any content of a draft for staff: where it is, and what it holds. A path begins with a file's name. */
export function useContentWords() {
  const { languages } = useEditing();
  const t = useContentStrings();
  const editing = useEditingStrings();
  const editor = useEditorStrings();
  const reader = useLanguage();
  const { types, formats } = useFieldStrings();
  const { results } = useStepStrings();
  const tableOf = (file: string) => /^(products|faq)(?=\.)/.exec(file)?.[0] as "products" | "faq" | undefined;

  /** An edge, a guard or a rule, from its place in a list or from the YAML that a merge knows it by. */
  const itemAt = (words: FlowWords, path: Path) =>
    typeof path.at(-1) === "number" ? words.dataAt(path) : readYaml(String(path.at(-1)))?.data;

  function conditionOf(words: FlowWords, path: Path, edge: Data | undefined): string {
    const when = getIn(edge, ["when"]);
    const asked = answeredAt(dictOf(words.dataAt(path.slice(0, 3))));
    return when ? words.condition(when, "facts", asked) : editing.ways.edge;
  }

  function labelOf(words: FlowWords, path: Path): string {
    const [file, section, name] = path.map(String) as [string, string, string];
    const [key, above] = [String(path.at(-1)), path.at(-2)];
    if (isSigns(file)) return section === "rows" && path.length === 3 ? words.row(file, key) : words.field(key);
    if (languages.includes(key)) return languageName(key, reader);
    if (tableOf(file)) {
      const [column = "", language] = key.split(".");
      return labelFor(editor.columns, column) + (language ? ` (${languageName(language, reader)})` : "");
    }
    if (file === EXAMPLES && !key.startsWith("("))
      return path.length === 2 ? words.field(key) : words.value(section, key);
    if (above === "values") return words.value(name, key);
    if (above === "table" && section === "computed")
      return words.value(textOf(words.dataAt([file, section, name, "by"])) ?? "", key);
    if (above === "edges") return conditionOf(words, path, itemAt(words, path));
    if (above === "turns") return t.turn(typeof path.at(-1) === "number" ? String(Number(key) + 1) : key);
    if (above === "facts" || above === "answers" || above === "computed") return words.field(key);
    if (key === "to") return "";
    return EXIT_KEYS.some((each) => each === key) ? labelFor(editing.ways, key) : labelFor(t.keys, key);
  }

  /** The step, fact, rule, test or row that a path is in, and how many of its keys that takes. */
  function ownerOf(words: FlowWords, path: Path, title: string | undefined): [string, number] {
    const [file, section, name] = path.map(String) as [string, string?, string?];
    const table = tableOf(file);
    if (isPicture(file)) return [`${t.picture}: ${file.replace("images/", "")}`, 1];
    if (isSigns(file))
      return [`${editing.parts.table}: ${words.field(signsOf(words.dataAt([file])).identifies || file)}`, 2];
    if (file === "catalogue.mapping.yaml") return [t.mapping, 1];
    if (file.startsWith("catalogue.")) return [t.catalogue, 1];
    if (file === EXAMPLES) return [t.examples, 1];
    if (section === undefined) return [table ? editor[table] : file, 1];
    if (table) return [`${t.owners[table]}: ${title ?? words.product(section)}`, 2];
    if (isTests(file)) return [`${editing.parts.test}: ${section}`, 2];
    if (name === undefined) return ["", 1];
    if (section === "nodes") return [`${editing.parts.node}: ${words.step(name)}`, 3];
    if (section === "fields") return [`${editing.parts.field}: ${words.field(name)}`, 3];
    if (section === "computed") return [`${editing.parts.computed}: ${words.field(name)}`, 3];
    if (section !== "guards" && section !== "safety") return ["", 1];
    const item = itemAt(words, path.slice(0, 3));
    return [`${t.owners[section]}: ${section === "guards" ? conditionOf(words, [], item) : words.products(item)}`, 3];
  }

  function placeOf(words: FlowWords, path: Path, title?: string): string {
    const [owner, used] = ownerOf(words, path, title);
    const labels = path.map((key, at) =>
      at < used || (key === "edges" && at < path.length - 1) ? "" : labelOf(words, path.slice(0, at + 1)),
    );
    return [owner, ...labels].filter(Boolean).join(" › ");
  }

  /** Of a table's cell, its row, one of its signs or the whole of it. */
  function tableLinesOf(words: FlowWords, path: Path, data: Data): string[] {
    const [file = "", part, , sign] = path.map(String);
    if (sign !== undefined) return [words.cell(sign, textOf(data) ?? "")];
    if (part === undefined) return [...signsOf(data).rows.keys()].map((row) => words.row(file, row));
    if (part !== "rows") return namesOf(data).map((name) => words.field(name));
    return [...dictOf(data)].map(([name, cell]) => `${words.field(name)}: ${words.cell(name, textOf(cell) ?? "")}`);
  }

  function linesOf(words: FlowWords, path: Path, data: Data): string[] {
    if (isSigns(String(path[0]))) return tableLinesOf(words, path, data);
    // The name of a step, a fact or an option is no key of the format, whatever it is.
    const isName =
      /^(values|table)$/.test(String(path.at(-2))) ||
      (path.length === 3 && /^(nodes|fields|computed)$/.test(String(path[1])));
    const key = isName || path[0] === EXAMPLES || tableOf(String(path[0])) ? "" : String(path.at(-1));
    const within = (name: string | number, item: Data) => linesOf(words, [...path, name], item);
    if (PRODUCT_LISTS.includes(key)) return [words.products(data)];
    if (key === "where") return [words.condition(data, "products")];
    if (CONDITIONS.includes(key) && isDict(data)) return [words.condition(data)];
    if (FIELD_NAMES.includes(key))
      return [
        namesOf(data)
          .map((name) => words.field(name))
          .join(", "),
      ];
    if (key === "edges")
      return listOf(data).map((edge, at) => {
        const rest = new Map([...dictOf(edge)].filter(([name]) => name !== "when" && name !== "example_message"));
        return `${conditionOf(words, path, edge)}: ${within(at, rest).join(" · ")}`;
      });
    if (isList(data)) return data.flatMap((item, at) => (isDict(item) ? within(at, item) : linesOf(words, path, item)));
    if (isDict(data))
      return [...data].flatMap(([name, item]) => {
        if (OMITTED_KEYS.includes(name) || (name === "handoff" && path[1] === "nodes")) return [];
        const [label, lines] = [key === "values" ? "" : labelOf(words, [...path, name]), within(name, item)];
        return name === "edges" ? lines : [label, lines.join(" · ")].filter(Boolean).join(": ");
      });
    const [text, flag] = [data ?? "", FLAGS.includes(key) ? flagOf(data) : undefined];
    if (flag !== undefined) return [t.flags[`${flag}`]];
    if (EXITS.includes(key)) return [t.leadsTo(words.step(text))];
    if (key === "wait" || key === "feedback_after") return [words.duration(text)];
    if (key === "is") return [words.formulas.shown(text)];
    if (key === "current_node") return [words.step(text)];
    if (key === "languages") return [languageName(text, reader)];
    if (key === "type") return [labelFor(types, text)];
    if (key === "format") return [labelFor(formats, text)];
    return [key === "result" ? labelFor(results, text) : words.filled(text)];
  }

  return { placeOf, linesOf };
}
