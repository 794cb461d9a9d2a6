import { z } from "zod";
import { StringMap, Strings } from "./chat.ts";

/** A feed has made a product less safe. It is withheld until the live version has caught up. */
export const Hold = z.object({
  /** By column, what the feed now says. */
  cells: StringMap,
  /** Each `only_if` that this brings it under, as JSON. */
  conditions: Strings,
});
export type Hold = z.infer<typeof Hold>;

/** A lower price that holds for a time. Its dates are ISO 8601 days or times; with no zone, they are in the shop's. */
export const DatedSale = z.object({ amount: z.number(), from: z.string().optional(), until: z.string().optional() });
export type DatedSale = z.infer<typeof DatedSale>;

/** The stock and price of a product, or of one variant. */
const ShelfOffer = z.object({
  in_stock: z.boolean().optional(),
  amount: z.number().optional(),
  sale: DatedSale.optional(),
  /** The live version's price when `amount` was set. A version with another price is newer, and wins. */
  over: z.number().optional(),
  /** The trial version's price at that time, so that promoting the trial does not count as a new price. */
  over_trial: z.number().optional(),
  /** Marks a price that staff set. It holds the feed's price that this replaced, or nothing for the published one. */
  replaced: z.object({ amount: z.number().optional(), sale: DatedSale.optional() }).optional(),
});
export type ShelfOffer = z.infer<typeof ShelfOffer>;

const ShelfItem = ShelfOffer.extend({
  id: z.string(),
  withdrawn: z.boolean().optional(),
  held: Hold.optional(),
  variants: z.array(ShelfOffer.extend({ id: z.string() })).optional(),
});
export type ShelfItem = z.infer<typeof ShelfItem>;

/** What has changed of a tenant's products with no publication. */
export const StoredShelf = z.object({ format: z.literal(1), revision: z.int(), items: z.array(ShelfItem) });
export type StoredShelf = z.infer<typeof StoredShelf>;

export const FeedFault = z.object({
  code: z.enum(["unreachable", "no_secret", "too_large", "unreadable", "shrunk", "unmatched"]),
  detail: z.string(),
  cause: z
    .object({ code: z.string(), params: z.record(z.string(), z.unknown()) })
    .optional()
    .describe("The finding that `detail` words in English."),
});
export type FeedFault = z.infer<typeof FeedFault>;

/** How the last fetch of a tenant's feed went, and the lease on the next. */
export const FeedState = z.object({
  format: z.literal(1),
  holder: z.string().optional(),
  until: z.number(),
  /** A hash of the address, so that a new one is fetched at once. */
  source: z.string().optional(),
  checked_at: z.string().optional(),
  fault: FeedFault.optional(),
  /** The last feed that was applied. */
  taken: z
    .object({
      at: z.string(),
      ids: Strings,
      /** Hashes of its text, and of the live export that it was compared with. */
      hash: z.string(),
      against: z.string(),
      added: z.int(),
      changed: z.int(),
      unpriced: Strings.optional(),
    })
    .optional(),
});
export type FeedState = z.infer<typeof FeedState>;

/** The last feed that was taken, for an editor to import. */
export const FeedFile = z.object({ format: z.literal(1), text: z.string() });
export type FeedFile = z.infer<typeof FeedFile>;

/** A card whose link was followed. */
export const Sale = z.object({
  format: z.literal(1),
  product_id: z.string(),
  node: z.string(),
  /** `order` is a keyed hash of the shop's id for it. */
  orders: z.array(z.object({ order: z.string(), amount: z.number(), currency: z.string() })).readonly(),
});
export type Sale = z.infer<typeof Sale>;

/** Which card an order was counted for, as a keyed hash of its `ref`. */
export const Order = z.object({ format: z.literal(1), sale: z.string() });
