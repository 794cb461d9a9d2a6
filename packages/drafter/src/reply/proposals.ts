import { createHash } from "node:crypto";
import { type Data, dictOf, getIn, isDict, isList, listOf, MAIN, readYaml, rewriteYaml, setIn } from "#edit";
import type { Sources } from "#flow";
import { UnusableReply } from "../errors.ts";
import { flowFilesIn } from "../flow-text.ts";
import type { Change } from "./change.ts";
import { readEntry } from "./read-entry.ts";

/** A safety rule as the model gave it. */
export interface Proposal {
  readonly id: string;
  readonly rule: Data;
  readonly quote: string;
}

/** The same for the same rule, whatever the order of its parts and the wording of its reason. */
function idOf(rule: Data): string {
  const sorted = (data: Data): string => {
    if (isDict(data)) return `{${[...data].map(([key, item]) => `${JSON.stringify(key)}:${sorted(item)}`).sort()}}`;
    return isList(data) ? `[${data.map(sorted).sort()}]` : JSON.stringify(data);
  };
  const meaning = new Map([...dictOf(rule)].filter(([key]) => key !== "because"));
  return createHash("sha256").update(sorted(meaning)).digest("hex").slice(0, 8);
}

const rulesIn = (sources: Sources) =>
  flowFilesIn(sources).flatMap((name) => listOf(getIn(readYaml(sources[name] ?? "")?.data, ["safety"])));

/** The rules that a reply proposes. `edited` is `base` with its edits, by which no rule may come in. */
export function proposalsOf({ rules = [] }: Change, base: Sources, edited: Sources): Proposal[] {
  const [known, kept] = [new Set(rulesIn(base).map(idOf)), new Set(rulesIn(edited).map(idOf))];
  if ([...kept].some((id) => !known.has(id)))
    throw new UnusableReply(
      'An edit of "safety" may only keep, reword or drop the rules that are there. Propose a new or altered one under "rules".',
    );
  const proposals = rules.map(({ yaml, quote }, at) => {
    const [rule, ...more] = listOf(readEntry(`rules.${at}`, yaml, edited[MAIN]));
    if (!isDict(rule) || more.length > 0) throw new UnusableReply(`rules.${at} must hold exactly one safety rule.`);
    return { id: idOf(rule), rule, quote: quote.trim() };
  });
  return [...new Map(proposals.filter(({ id }) => !kept.has(id)).map((each) => [each.id, each])).values()];
}

/** The files with these rules after those that flows.yaml has. */
export function withRules(sources: Sources, proposals: readonly Proposal[]): Sources {
  if (proposals.length === 0) return sources;
  const data = readYaml(sources[MAIN] ?? "")?.data;
  const rules = [...listOf(getIn(data, ["safety"])), ...proposals.map(({ rule }) => rule)];
  const text = rewriteYaml(sources[MAIN] ?? "", setIn(data, ["safety"], rules));
  if (text === undefined) throw new UnusableReply("The rules leave flows.yaml unreadable.");
  return { ...sources, [MAIN]: text };
}
