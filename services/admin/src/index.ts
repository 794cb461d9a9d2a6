export { Account, rolesOf, withPassword, withRoles } from "./accounts/account.ts";
export { Accounts } from "./accounts/accounts.ts";
export { hashPassword } from "./accounts/password.ts";
export { adminApi, OPERATIONS } from "./admin-api.ts";
export { writeLog } from "./audit-log.ts";
export { setUpToken } from "./auth/sign-in-api.ts";
export { consolePages } from "./console-pages.ts";
export type { AdminPorts } from "./ports.ts";
export { ROUTES, SERVER_ROUTES } from "./routes.ts";
