export type { AdminPorts } from "./ports.ts";
export { ROUTES } from "./routes.ts";
