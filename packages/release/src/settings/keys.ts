import { type Data, dictOf, getIn, isDict, namesOf, type Path, setIn, textOf } from "#edit";

/** Stands in the text for a secret that is kept beside it, encrypted. */
export const STORED = "stored";

/** Lists the addresses that an owner gave. */
export const PUBLIC_ONLY = "public_only";

export const dotted = (path: Path) => path.filter((part) => typeof part === "string").join(".");

/** Where a secret is marked as stored, where its variable is named instead, and where it is sent. */
export interface SecretPlace {
  readonly key: string;
  readonly stored: Path;
  readonly variable: Path;
  readonly destination: Path;
}

const endpointsIn = (data: Data): Path[] => [
  ["webhook"],
  ["catalogue"],
  ...[...dictOf(getIn(data, ["endpoints"])).keys()].map((name) => ["endpoints", name]),
];

export function secretPlacesIn(data: Data): SecretPlace[] {
  const place = (parent: Path, name: string, destination: string) => ({
    key: dotted([...parent, name]),
    stored: [...parent, name],
    variable: [...parent, `${name}_env`],
    destination: [...parent, destination],
  });
  return [
    ...endpointsIn(data).map((parent) => place(parent, "secret", "url")),
    ...["token", "app_secret", "verify_token"].map((name) => place(["whatsapp"], name, "phone_number_id")),
  ].filter(({ stored }) => isDict(getIn(data, stored.slice(0, -1))));
}

export const storedSecretsIn = (data: Data) => secretPlacesIn(data).filter(({ stored }) => getIn(data, stored));

/** The addresses that the server calls. */
export const calledIn = (data: Data) =>
  endpointsIn(data).flatMap((parent) => {
    const address = textOf(getIn(data, [...parent, "url"]));
    return address ? { key: dotted([...parent, "url"]), address } : [];
  });

/** Those, and the sites that it would fetch a picture or a catalogue from. */
export const addressesIn = (data: Data) => [
  ...calledIn(data),
  ...[["catalogue", "shop_url"], ["origins"]].flatMap((path) =>
    namesOf(getIn(data, path)).map((address) => ({ key: dotted(path), address })),
  ),
];

export const publicOnlyIn = (data: Data) => namesOf(getIn(data, [PUBLIC_ONLY]));

/** Lists those of `addresses` that the settings hold. */
export function withPublicOnly(data: Data, addresses: readonly string[]): Data {
  const held = new Set(addressesIn(data).map(({ address }) => address));
  const listed = [...new Set(addresses)].filter((address) => held.has(address));
  return setIn(data, [PUBLIC_ONLY], listed.length > 0 ? listed : undefined);
}
