import type { SetUp } from "#protocol";
import { useApi, useLanguage, useTenant, withQuery } from "../../kit/index.ts";

export const useSetUp = () => useApi<SetUp>(withQuery(`${useTenant().base}/set-up`, { language: useLanguage() }));
