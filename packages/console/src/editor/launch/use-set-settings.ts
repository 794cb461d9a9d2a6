import { api, refetchAll, useAction, useTenant } from "../../kit/index.ts";

/** Saves what Launch has proposed, as a merge patch of the settings. */
export function useSetSettings() {
  const { base } = useTenant();
  return useAction(async (patch: object) => {
    await api("PATCH", `${base}/settings`, patch);
    await refetchAll();
  });
}
