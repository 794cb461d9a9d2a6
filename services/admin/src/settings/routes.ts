import { HttpProblem } from "#http";
import { SETTINGS_OPERATIONS as OPERATIONS, type SettingsPatch } from "#protocol";
import { InvalidSettings, keysIn, loadSettings, patchSettings, viewOfSettings } from "#release";
import { route, type Scope } from "../route.ts";

const LOGGED_KEYS = 30;

export const SETTINGS_ROUTES = [
  route({
    operation: OPERATIONS.readSettings,
    role: "owner",
    log: false,
    handle: async ({ ports, tenant }) => viewOfSettings(ports, tenant.name, await loadSettings(ports, tenant.name)),
  }),
  route({
    operation: OPERATIONS.changeSettings,
    role: "owner",
    // Keys alone: a value may be a secret, or an address that holds one.
    log: ({ body }) => ({ detail: { keys: keysIn(settingsIn(body)).slice(0, LOGGED_KEYS).join(", ") } }),
    handle: (call) => changeSettings(call, settingsIn(call.body)),
  }),
];

/** `secrets` comes back with a view that is sent again whole. */
const settingsIn = ({ secrets: _secrets, message_id: _id, ...patch }: SettingsPatch) => patch;

/** Saves a patch, and resolves once this server serves it. */
export async function changeSettings({ ports, tenant: { name }, actor }: Scope, patch: SettingsPatch) {
  const stored = await patchSettings(ports, name, patch, actor).catch((error) => {
    if (!(error instanceof InvalidSettings)) throw error;
    throw new HttpProblem(422, "invalid_settings", error.message, { settings: error.faults });
  });
  await ports.refresh(name);
  return viewOfSettings(ports, name, stored);
}
