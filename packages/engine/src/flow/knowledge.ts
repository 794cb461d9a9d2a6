import type { Flow } from "./flow.ts";
import type { Text } from "./text.ts";

export interface Product {
  readonly id: string;
  readonly active: boolean;
  readonly name: Text;
  /** Every other column that has a value: summary, usage, warnings, url, image, price and the shop's own. */
  readonly columns: ReadonlyMap<string, Text>;
}

export interface Faq {
  readonly id: string;
  readonly question: Text;
  readonly answer: Text;
  readonly examples: readonly string[];
}

export interface Knowledge {
  readonly products: ReadonlyMap<string, Product>;
  readonly faqs: ReadonlyMap<string, Faq>;
}

/** A flow with its knowledge, named by the hash of their files. It never changes, so it may key a cache. */
export interface Version {
  readonly id: string;
  readonly flow: Flow;
  readonly knowledge: Knowledge;
}

/** What a conversation runs on. */
export interface Context {
  /** The version that the conversation began with. */
  readonly version: Version;
  /** The version that is published now, which the product gate also obeys. */
  readonly live: Version;
  readonly emergencyText?: Text | undefined;
}
