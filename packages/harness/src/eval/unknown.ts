import { closest, distance } from "fastest-levenshtein";

/** The fault in a name that is none of those `known`, with the one that may be meant. */
export function* unknown(what: string, name: string, known: Iterable<string>): Generator<string> {
  const names = [...known];
  if (names.includes(name)) return;
  const near = names.length > 0 ? closest(name.toLowerCase(), names) : undefined;
  const choices = names.length > 0 && names.length <= 20 ? ` Use one of: ${names.join(", ")}.` : "";
  const isNear = near !== undefined && distance(name.toLowerCase(), near) <= 2;
  yield `No ${what} is called "${name}".${isNear ? ` Did you mean "${near}"?` : choices}`;
}
