import { z } from "zod";
import { ADMIN_TENANT, operations, under } from "./operation.ts";

/** The keys of a tenant's hashes on the servers that it has left. */
export const CarriedKeys = z.object({ format: z.literal(1), keys: z.array(z.string()).max(100) });

/** Vouches for a link that a server which the tenant has left had signed: one that stops reminders, or a card's. */
export const CarriedLink = z.object({
  format: z.literal(1),
  card: z.object({ id: z.string(), turn: z.int(), card: z.int() }).optional(),
});
export type CarriedLink = z.infer<typeof CarriedLink>;

/** The codes with which an import is refused. */
export type ImportFault =
  "not_an_export" | "export_is_backup" | "export_too_new" | "export_damaged" | "export_not_own" | "export_name_taken";

export const ShopList = z.object({
  items: z.array(
    z.object({
      name: z.string().describe("The tenant's id."),
      title: z.string(),
      state: z
        .enum(["active", "suspended", "importing", "erasing", "stopped", "no_folder"])
        .describe(
          "A `stopped` tenant has files with errors, or damaged documents. One with `no_folder` is stored, and its folder is not on this server.",
        ),
      is_live: z.boolean().describe("Whether it has published a flow."),
      owners: z.array(z.string()),
    }),
  ),
});
export type ShopList = z.infer<typeof ShopList>;

export const ImportedTenant = z.object({
  tenant: z.string(),
  sessions: z.int(),
  secrets: z.array(z.string()).describe("The dotted keys of the settings' secrets that must be typed again."),
});
export type ImportedTenant = z.infer<typeof ImportedTenant>;

const SERVER = under("/v1/admin", "admin");
const { get, post, remove } = ADMIN_TENANT;

export const LEAVING_OPERATIONS = operations({
  listTenants: SERVER.get("/tenants", "List the server's tenants", { answer: ShopList }),
  importTenant: SERVER.post("/imports", "Make a tenant from another server's export", {
    upload: "application/gzip",
    status: 201,
    answer: ImportedTenant,
  }),
  exportTenant: get("/export-all", "Download all that is the tenant's, for another server", {
    answer: "application/gzip",
  }),
  suspendTenant: post("/suspend", "Turn the tenant's customers away, and keep all its data", { status: 204 }),
  resumeTenant: post("/resume", "End a suspension", { status: 204 }),
  eraseTenant: remove("", "Erase the tenant for good. It answers 202 if that is still under way", {
    query: z.object({ confirm: z.string().describe("The tenant's id again.") }),
    status: 204,
  }),
});
