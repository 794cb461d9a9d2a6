import { z } from "zod";
import { operations, under } from "./operation.ts";

/** The console's own folders and pages lie beside its tenants', under /admin/. */
const RESERVED = ["assets", "help", "shops", "set-up", "invitation", "reset-password", "confirm-email"];

/** For a new tenant. A folder's name may also have capitals. */
const TenantName = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]{0,63}$/, "must be up to 64 lower-case letters, digits, - and _")
  .refine((name) => !RESERVED.includes(name), "is the name of one of the console's pages");

export const TenantState = z.enum(["active", "suspended", "importing", "erasing"]);
export type TenantState = z.infer<typeof TenantState>;

const RegisteredTenant = z.object({
  name: z.string(),
  state: TenantState,
  /** It is served with no folder. Any other tenant is served only where its folder is. */
  needs_no_files: z.boolean(),
  /** Changes with its state and its settings. */
  revision: z.string(),
});
export type RegisteredTenant = z.infer<typeof RegisteredTenant>;

/** The one document that servers follow. A tenant from files is entered when it first changes. */
export const TenantRegister = z.object({
  format: z.literal(1),
  tenants: z.array(RegisteredTenant),
  /** A hash of each name that was erased. Files of that name are not read until they are published by hand. */
  erased: z.array(z.string()),
  /** When each of those was last erased, which no publication undoes. An earlier backup must not bring it back. */
  erasures: z.array(z.object({ hash: z.string(), at: z.string() })).optional(),
});
export type TenantRegister = z.infer<typeof TenantRegister>;

export const { createTenant: CREATE_TENANT } = operations({
  createTenant: under("/v1/admin", "admin").post("/tenants", "Make a tenant, with no flow yet", {
    body: z.object({
      name: TenantName.describe("Its id, in addresses."),
      title: z.string().trim().min(1).max(100).optional().describe("The shop's name."),
    }),
    status: 201,
    answer: z.object({ name: z.string() }),
  }),
});
