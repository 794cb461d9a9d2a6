import type { Route } from "./route.ts";

/** Every route under a tenant: one line for each table. */
export const ROUTES: readonly Route[] = [
  // tables
];
