import { withQuery } from "../api.ts";
import { useLanguage } from "../language.ts";
import { useTenant } from "../tenant.ts";
import { useApi } from "../use-api.ts";

/** The drawing of a published version, or of the live one. */
export function useMap(version?: string) {
  const path = withQuery(`${useTenant().base}/map`, { version, language: useLanguage() });
  return useApi<string>(path, { revalidateOnFocus: false });
}
