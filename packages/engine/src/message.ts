import type { Value } from "./facts.ts";

export interface Card {
  readonly id: string;
  readonly name: string;
  readonly summary?: string;
  readonly usage?: string;
  readonly warnings?: string;
  readonly price?: string;
  readonly url?: string;
  readonly image?: string;
}

export interface Message {
  readonly role: "customer" | "bot" | "staff";
  readonly kind: "text" | "products" | "faq" | "notice";
  readonly text: string;
  readonly markup?: string;
  readonly code?: string;
  readonly field?: string;
  readonly faq_id?: string;
  readonly products?: readonly Card[];
  readonly product_ids?: readonly string[];
  readonly because?: readonly { readonly field: string; readonly label: string; readonly text: string }[];
  readonly report?: readonly {
    readonly field: string;
    readonly label: string;
    readonly value: Value;
    readonly text: string;
    readonly quote?: string;
  }[];
  readonly urgent?: boolean;
}
