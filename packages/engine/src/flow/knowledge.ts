import type { DatedSale, ShelfRead, Stock, Timing } from "#protocol";
import type { Flow } from "./flow.ts";
import type { Text } from "./text.ts";

export interface Product {
  readonly id: string;
  readonly active: boolean;
  readonly name: Text;
  /** Every other column that has a value: summary, usage, warnings, url, image, price and the shop's own. */
  readonly columns: ReadonlyMap<string, Text>;
  /** Default: true. */
  readonly inStock?: boolean;
  readonly amount?: number;
  /**
   * For a price such as 12.500, its amount by the decimals of the shop's currency, which is no part of a version. Where
   * this has none, the price is in doubt, and `amount` has served only to find a selector's candidates.
   */
  readonly amountByDecimals?: Readonly<Record<number, number | undefined>>;
  readonly currency?: string;
  /** Its page under the shop's address, from an export that gives no link. */
  readonly path?: string;
  /** What the shop sells of it, where an export says. `amount` and `inStock` above are those of the cheapest in stock. */
  readonly variants?: readonly Variant[];
}

/** One size or kind of a product. What it lacks is the product's. */
export interface Variant {
  /** Unique within its product, and the same in the next export: the shelf and the cards refer to it. */
  readonly id: string;
  /** What tells it from the others, such as "5 lb". Empty where there are no others. */
  readonly name: string;
  /** Its whole name, where the export gives each variant one. */
  readonly title?: string;
  readonly amount?: number;
  /** The engine does not read this: while the sale lasts, the shelf gives its price. */
  readonly sale?: DatedSale;
  readonly inStock: boolean;
  readonly image?: string;
  readonly url?: string;
  readonly path?: string;
  readonly sku?: string;
  /** The id by which the shop's cart takes it. */
  readonly cartId?: string;
  /** The columns in which variants may differ, such as `size` or `grams`. */
  readonly columns?: ReadonlyMap<string, string>;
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
  /** The hash of the catalogue, if there is one. */
  readonly exportHash?: string;
  /** The software that the catalogue came from, where its cart can be filled by a link. */
  readonly platform?: "shopify" | "woocommerce";
  /** The flow's own pictures in base64, by their names, such as `images/plug.png`. */
  readonly pictures?: ReadonlyMap<string, string>;
}

/** A flow with its knowledge, named by the hash of their files. It never changes, so it may key a cache. */
export interface Version {
  readonly id: string;
  readonly flow: Flow;
  readonly knowledge: Knowledge;
}

/** Stock, prices and recalls, which change with no publication. It is replaced whole, so it may key a cache. */
export interface Shelf {
  readonly items: ReadonlyMap<string, Stock>;
  /** Set only in a replay: the products that each selector took at the time. */
  readonly picks?: ShelfRead["picks"];
}

/** A link that fills a shop's cart: `start`, then each item, then `end`. */
export interface CartTemplate {
  readonly start: string;
  /** Text and the names of placeholders, by turns. */
  readonly item: readonly string[];
  /** What stands between items. With none, the link takes only one. */
  readonly separator?: string;
  readonly end: string;
}

/** What the tenant's settings supply where a product lacks it. */
export interface Shop {
  readonly url?: string;
  readonly currency?: string;
  readonly cart?: CartTemplate;
}

/** What a conversation runs on. */
export interface Context {
  /** The version that the conversation began with. */
  readonly version: Version;
  /** The version that is published now, which the product gate also obeys. */
  readonly live: Version;
  /** The version on trial beside it, which the gate obeys as well. */
  readonly trial?: Version;
  readonly emergencyText?: Text;
  readonly shelf?: Shelf;
  readonly shop?: Shop;
  /** The engine has no clock of its own. Without this, it is the first moment of 1970 and nobody can be reminded. */
  readonly timing?: Timing;
}
