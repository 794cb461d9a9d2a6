import type { Health } from "#protocol";
import { useApi, useTenant } from "../kit/index.ts";

export const useHealth = () => useApi<Health>(`${useTenant().base}/health`, { refreshInterval: 10_000 });
