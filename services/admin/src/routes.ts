import { ACCOUNT_ROUTES } from "./accounts/routes.ts";
import { ANALYTICS_ROUTES } from "./analytics/routes.ts";
import { DRAFT_ROUTES } from "./editor/draft-routes.ts";
import { EDITOR_ROUTES } from "./editor/routes.ts";
import { SET_UP_ROUTES } from "./editor/set-up-routes.ts";
import { GOLDEN_ROUTES } from "./golden/routes.ts";
import { HEALTH_ROUTE } from "./health.ts";
import { APPROVAL_ROUTES } from "./inbox/approval-routes.ts";
import { INBOX_ROUTES } from "./inbox/routes.ts";
import { STAFF_TURN_ROUTES } from "./inbox/staff-turn-routes.ts";
import { TEAM_ROUTES } from "./inbox/team-routes.ts";
import { INVITATION_ROUTES } from "./invitations/routes.ts";
import { LEAD_ROUTES } from "./leads/routes.ts";
import { LEARNING_ROUTES } from "./learning/routes.ts";
import { MAP_ROUTE, PICTURE_ROUTE } from "./map-route.ts";
import { MODEL_DRAFT_ROUTES } from "./model-drafts/routes.ts";
import type { Route, ServerRoute } from "./route.ts";
import { LOGO_ROUTES } from "./settings/logo-routes.ts";
import { SETTINGS_ROUTES } from "./settings/routes.ts";
import { TEST_ROUTES } from "./settings/test-routes.ts";
import { STOCK_ROUTES } from "./stock/routes.ts";
import { CREATE_TENANT_ROUTE } from "./tenants/create-route.ts";
import { LEAVING_ROUTES, SHOP_ROUTES } from "./tenants/leaving-routes.ts";
import { TOKEN_ROUTES } from "./tokens/routes.ts";
import { UNANSWERED_ROUTES } from "./unanswered/routes.ts";

export const ROUTES: readonly Route[] = [
  ...INBOX_ROUTES,
  ...STAFF_TURN_ROUTES,
  ...TEAM_ROUTES,
  ...APPROVAL_ROUTES,
  ...GOLDEN_ROUTES,
  ...ACCOUNT_ROUTES,
  ...INVITATION_ROUTES,
  ...TOKEN_ROUTES,
  ...SETTINGS_ROUTES,
  ...LOGO_ROUTES,
  ...TEST_ROUTES,
  ...LEAVING_ROUTES,
  HEALTH_ROUTE,
  MAP_ROUTE,
  PICTURE_ROUTE,
  ...ANALYTICS_ROUTES,
  ...LEAD_ROUTES,
  ...EDITOR_ROUTES,
  ...DRAFT_ROUTES,
  ...SET_UP_ROUTES,
  ...STOCK_ROUTES,
  ...LEARNING_ROUTES,
  ...UNANSWERED_ROUTES,
  ...MODEL_DRAFT_ROUTES,
];

export const SERVER_ROUTES: readonly ServerRoute[] = [CREATE_TENANT_ROUTE, ...SHOP_ROUTES];
