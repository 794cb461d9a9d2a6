import { type Data, getIn, type Path, same } from "#edit";
import { type Words, words } from "#findings";
import { isPlainlyPrivate } from "#outbound";
import { addressesIn, calledIn, dotted, PUBLIC_ONLY, secretPlacesIn } from "./keys.ts";

export interface Fault {
  readonly key: string;
  readonly why: Words;
}

/** They spend the operator's money or keys, or open the tenant's files to the others. */
export const OPERATOR_KEYS = ["model", "daily_model_calls", "example"];

export const LEAST_FEED_MINUTES = 5;
export const FEED_MINUTES: Path = ["catalogue", "every_minutes"];

/** The addresses that are new to their keys. */
export function newAddresses(before: Data, after: Data, among = addressesIn) {
  const old = new Set(among(before).map(({ key, address }) => `${key} ${address}`));
  return among(after).filter(({ key, address }) => !old.has(`${key} ${address}`));
}

/** What of a change only an operator may make. An owner may stop using a variable, but never name one. */
export function beyondAnOwner(before: Data, after: Data): Fault[] {
  const isChanged = (path: Path) => !same(getIn(before, path), getIn(after, path));
  const variables = secretPlacesIn(after).flatMap(({ variable }) => (getIn(after, variable) ? [variable] : []));
  const reserved = [...[...OPERATOR_KEYS, PUBLIC_ONLY].map((key) => [key]), ...variables].filter(isChanged);
  const privateOnes = newAddresses(before, after, calledIn).filter(
    ({ address }) => URL.canParse(address) && isPlainlyPrivate(new URL(address)),
  );
  const isTooOften = isChanged(FEED_MINUTES) && Number(getIn(after, FEED_MINUTES)) < LEAST_FEED_MINUTES;
  return [
    ...reserved.map((path) => ({ key: dotted(path), why: words("schema/for-operator") })),
    ...privateOnes.map(({ key, address }) => ({ key, why: words("schema/private-address", { text: address }) })),
    ...(isTooOften
      ? [{ key: dotted(FEED_MINUTES), why: words("schema/feed-too-often", { minutes: LEAST_FEED_MINUTES }) }]
      : []),
  ];
}
