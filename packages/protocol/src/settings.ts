import { z } from "zod";
import { DraftFinding } from "./editor.ts";
import { ADMIN_TENANT, operations } from "./operation.ts";

export const StoredSettings = z.object({
  format: z.literal(1),
  /** The settings that are served, written as a tenant.yaml. It has no errors. */
  text: z.string(),
  /** The tenant.yaml that was last published, where `text` has changed since. */
  disk_text: z.string().optional(),
  /** What `senda pull` last wrote, and a hash of the machine and the folder. */
  pulled: z.object({ text: z.string(), place: z.string() }).optional(),
  /** Encrypted, by dotted key. */
  secrets: z.record(z.string(), z.string()).optional(),
});
export type StoredSettings = z.infer<typeof StoredSettings>;

const Scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const Value = z.union([Scalar, z.array(Scalar)]);
const orMapOf = (inner: z.ZodType) => z.union([Value, z.record(z.string(), inner)]);

const SettingsPatch = z
  .record(z.string(), orMapOf(orMapOf(Value)))
  .describe(
    "A JSON merge patch over the keys of tenant.yaml: null removes a key. A secret goes under its `_env` key without that suffix.",
  );
export type SettingsPatch = Readonly<Record<string, unknown>>;

const SettingsView = z
  .looseObject({ secrets: z.array(z.string()).describe("The dotted keys of the secrets that are stored.") })
  .describe("The keys of tenant.yaml.");
export type SettingsView = z.infer<typeof SettingsView>;

/** One of the `settings` of the problem `invalid_settings`. */
const SettingFault = z.object({
  key: z.string(),
  finding: DraftFinding.pick({ code: true, params: true, advice: true, message: true, hint: true }),
});
export type SettingFault = z.infer<typeof SettingFault>;

const { get, patch } = ADMIN_TENANT;

export const SETTINGS_OPERATIONS = operations({
  readSettings: get("/settings", "Read the tenant's settings, without their secrets", { answer: SettingsView }),
  changeSettings: patch("/settings", "Change settings on every server. If one is wrong, none is saved", {
    body: SettingsPatch,
    answer: SettingsView,
  }),
});
