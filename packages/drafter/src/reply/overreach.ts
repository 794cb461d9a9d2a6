import { parseDocument, visit } from "yaml";
import { type Field, productsAt, type Version } from "#engine";
import type { Sources } from "#flow";
import { flowFilesIn } from "../flow-text.ts";
import type { GraphState } from "../state.ts";

const ADDRESS = /(?:[a-z][a-z\d+.-]{0,20}:\/\/|\bwww\.|\bmailto:|\btel:)[^\s"'<>()[\]{},;]+/gi;

const addressesIn = (text: string) => (text.match(ADDRESS) ?? []).map((found) => found.replace(/[.:!?]+$/, ""));

/** The texts as YAML reads them, since an escape could hide an address from a search of the file. */
function textsOf(yaml: string): string[] {
  const texts: string[] = [];
  visit(parseDocument(yaml), { Scalar: (_key, { value }) => void texts.push(String(value)) });
  return texts;
}

const isUnbounded = (field?: Field) => field?.type === "number" && (field.min === undefined || field.max === undefined);

export const recommendedBy = (version?: Version) =>
  new Set([...(version?.flow.nodes.values() ?? [])].flatMap(productsAt));

/** Findings on what a person may write, and a model may not. What `old` had is a person's. */
export function overreach(state: GraphState, after: Sources, version: Version, old: Version | undefined): string[] {
  const { description, changes, attachments, before } = state;
  const given = [description, ...changes, ...attachments.map(({ text }) => text), ...Object.values(before)];
  const known = new Set(given.flatMap(addressesIn));
  const faqs = [...version.knowledge.faqs.values()].flatMap(({ question, answer }) => [question, answer]);
  const texts = [...flowFilesIn(after).flatMap((name) => textsOf(after[name] ?? "")), ...faqs.flatMap(Object.values)];
  const wasRecommended = recommendedBy(old);
  return [
    ...texts
      .flatMap(addressesIn)
      .filter((address) => !known.has(address))
      .map((address) => `The shop did not give the address ${address}. Leave it out.`),
    ...[...version.flow.fields.values()]
      .filter((field) => isUnbounded(field) && !isUnbounded(old?.flow.fields.get(field.name)))
      .map(({ name }) => `The number "${name}" needs both min and max, or a slip such as 74 for 7.4 is accepted.`),
    ...[...recommendedBy(version)]
      .filter((id) => !version.knowledge.products.get(id)?.active && !wasRecommended.has(id))
      .map((id) => `The product "${id}" is not on sale. Recommend only those that are listed.`),
  ];
}
