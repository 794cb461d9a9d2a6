import { z } from "zod";
import { AdminWrite } from "./accounts.ts";
import { ExportChanges } from "./catalogue.ts";
import { StringMap, Strings } from "./chat.ts";
import { DraftFinding, Language, Sources } from "./editor.ts";
import { LanguageQuery } from "./inbox.ts";
import { Mapping, MappingView } from "./mapping.ts";
import { ADMIN_TENANT, operations } from "./operation.ts";
import { FeedFault } from "./shelf.ts";

const Id = z.string().min(1).max(500);
const Amount = z.number().min(0).max(1e12);

const ProductView = z.object({
  id: z.string(),
  name: z.string(),
  price: z.string().nullable(),
  amount: z.number().nullable(),
  category: z.string().nullable(),
  tags: Strings,
  active: z.boolean(),
  in_stock: z.boolean(),
});

const ReplacedPrice = z
  .string()
  .nullable()
  .optional()
  .describe("Only while a price set by `PUT /stock` holds: the one that would come back, or null if there is none.");

const VariantView = ProductView.pick({ id: true, name: true, price: true, amount: true, in_stock: true }).extend({
  sku: z.string().nullable(),
  replaced_price: ReplacedPrice,
});

const StockChange = z.strictObject({
  in_stock: z.boolean().optional(),
  amount: Amount.nullable().optional().describe("Null puts back the price of the catalogue or the feed."),
});

const StockItem = ProductView.extend({
  variants: z.array(VariantView).optional().describe("Of a product that has several."),
  replaced_price: ReplacedPrice,
  withdrawn: z.boolean().describe("Recalled by staff."),
  held: StringMap.optional().describe(
    "By column, what the feed says that makes it less safe. It is withheld until that is published.",
  ),
});

const StockList = z.object({ items: z.array(StockItem).readonly() });
export type StockList = z.infer<typeof StockList>;

const FeedView = z.object({
  configured: z.boolean(),
  checked_at: z.string().nullable(),
  taken_at: z.string().nullable(),
  fault: FeedFault.nullable().describe("Why the last fetch changed nothing."),
  unpriced: Strings.describe("Products whose prices the feed left alone, since its variants or its currency differ."),
  proposal: z.object({ added: z.int(), changed: z.int() }).nullable().describe("Products that wait to be imported."),
});
export type FeedView = z.infer<typeof FeedView>;

const CatalogueRequest = z.strictObject({
  sources: Sources,
  language: Language.optional(),
  upload: z.string().optional().describe("An export's bytes, in base64."),
  from_feed: z.boolean().optional().describe("Takes the last feed as the upload."),
  mapping: Mapping.optional().describe(
    "Confirms how a table in no known format is read: the upload, or else the draft's catalogue.",
  ),
  classify: z
    .strictObject({
      ids: z.array(Id).min(1).max(20_000),
      rules: z.array(z.int().min(0)).max(100).describe("Indexes in `rules`. None declares them safe."),
    })
    .optional(),
});
export type CatalogueRequest = z.infer<typeof CatalogueRequest>;

const ShopDetails = z.strictObject({ currency: z.string().max(100), shop_url: z.string().max(2_000) }).partial();

const UnsetDetail = z.object({
  key: ShopDetails.keyof(),
  is_needed: z.boolean().describe("Without it, some cards have a bare number or no link."),
  proposal: z.string().optional().describe("From the products' own links and prices, before or after the upload."),
});

const CatalogueView = z.object({
  files: z.record(z.string(), z.string().nullable()).describe("What to change in the draft. Null removes a file."),
  changes: ExportChanges.nullable().describe("Of an upload that could be read."),
  findings: z
    .array(DraftFinding)
    .readonly()
    .describe("Those of the export, and any error that keeps the draft from running."),
  table: MappingView.nullable().describe("Of an upload in no known format."),
  unset: z
    .array(UnsetDetail)
    .optional()
    .describe("The keys of the settings' `catalogue` that cards use, and that are not set."),
  closed: z.boolean(),
  columns: Strings.describe("Those that any product has."),
  useful_columns: Strings.optional().describe("Those of them by which products are likely to be chosen."),
  variant_columns: Strings.optional().describe("Those that any variant has."),
  products: z
    .array(
      ProductView.extend({
        safety: z.enum(["safe", "ruled", "unclassified"]),
        image: z.string().optional(),
        texts: StringMap.optional().describe("Its summary, usage, warnings and link."),
        variants: z.array(VariantView).optional(),
      }),
    )
    .readonly()
    .nullable()
    .describe("Null while the draft cannot run."),
  rules: z
    .array(z.object({ at: z.int(), name: z.string().describe("Its condition, in words."), because: z.string() }))
    .readonly()
    .describe("Each different `only_if`."),
});
export type CatalogueView = z.infer<typeof CatalogueView>;

const FetchedCatalogue = z.object({
  platform: z.string(),
  text: z.string().describe("A CSV in that platform's export format, to upload as the catalogue."),
});
export type FetchedCatalogue = z.infer<typeof FetchedCatalogue>;

const { get, post, put } = ADMIN_TENANT;

export const STOCK_OPERATIONS = operations({
  listStock: get("/stock", "The products that are live or on trial, with their stock, prices and recalls", {
    query: LanguageQuery,
    answer: StockList,
  }),
  setStock: put("/stock", "Set stock, prices and recalls, with no publication", {
    body: AdminWrite.extend({
      items: z
        .array(
          StockChange.extend({
            id: Id,
            withdrawn: z.boolean().optional(),
            variants: z.record(Id, StockChange).optional().describe("By each variant's id or SKU."),
          }),
        )
        .max(20_000),
    }),
    answer: z.object({
      updated: z.int(),
      unknown: Strings.describe("Ids that are neither live nor on trial, and variants as `product/variant`."),
    }),
  }),
  readFeed: get("/feed", "How the last fetch of the product feed went", { answer: FeedView }),
  addConversion: post("/conversions", "Count an order that a card's link led to, once", {
    body: AdminWrite.extend({
      ref: z.string().max(200).describe("The link's `senda_ref`."),
      order_id: z.union([Id, z.int()]),
      amount: Amount,
      currency: z.string().regex(/^[A-Za-z]{3}$/, "must be a code such as ARS"),
    }),
    answer: z.object({ counted: z.boolean().describe("False when this order was counted before.") }),
  }),
  fetchCatalogue: post("/draft/catalogue/fetch", "The products of a Shopify or WooCommerce shop, from its address", {
    body: z.strictObject({ address: z.string().max(2_000) }),
    answer: FetchedCatalogue,
  }),
  completeShop: post("/catalogue/shop", "Give the currency and the shop's address, where the settings have none", {
    body: AdminWrite.extend(ShopDetails.shape),
    answer: ShopDetails,
  }),
  viewCatalogue: post("/draft/catalogue", "A draft's products and their safety, after any upload or classifying", {
    body: CatalogueRequest,
    answer: CatalogueView,
  }),
});
