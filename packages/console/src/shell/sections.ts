import {
  ChartColumn,
  Contact,
  Inbox,
  MessagesSquare,
  Package,
  PencilRuler,
  ScrollText,
  Settings,
  Sparkles,
  Users,
} from "lucide-react";
import { lazy } from "react";
import { AccountsPage } from "../accounts/accounts-page.tsx";
import { LogPage } from "../accounts/log-page.tsx";
import { InboxPage, SessionsPage } from "../inbox/list-pages.tsx";
import { type Membership, may } from "../kit/tenant.ts";
import { LeadsPage } from "../leads/leads-page.tsx";
import { StockPage } from "../stock/stock-page.tsx";

const AnalyticsPage = lazy(async () => ({ default: (await import("../analytics/analytics-page.tsx")).AnalyticsPage }));
const ModelDraftsPage = lazy(async () => ({
  default: (await import("../model-drafts/model-drafts-page.tsx")).ModelDraftsPage,
}));
const SettingsPage = lazy(async () => ({ default: (await import("../settings/settings-page.tsx")).SettingsPage }));
const EditorPage = lazy(async () => ({ default: (await import("../editor/editor-page.tsx")).EditorPage }));

export const SECTIONS = [
  { id: "inbox", icon: Inbox, roles: ["ops"], page: InboxPage },
  { id: "sessions", icon: MessagesSquare, roles: ["ops"], page: SessionsPage },
  { id: "leads", icon: Contact, roles: ["owner"], page: LeadsPage },
  { id: "editor", icon: PencilRuler, roles: ["editor"], page: EditorPage },
  { id: "drafts", icon: Sparkles, roles: ["editor"], page: ModelDraftsPage },
  { id: "stock", icon: Package, roles: ["ops", "editor"], page: StockPage },
  { id: "analytics", icon: ChartColumn, roles: ["ops", "editor"], page: AnalyticsPage },
  { id: "settings", icon: Settings, roles: ["owner"], page: SettingsPage },
  { id: "accounts", icon: Users, roles: ["owner"], page: AccountsPage },
  { id: "log", icon: ScrollText, roles: ["owner"], page: LogPage },
] as const;

export const sectionsOf = (membership: Membership) =>
  SECTIONS.filter(({ roles }) => roles.some((role) => may(membership, role)));

/** The first that the account may open, or the editor while nothing is live. */
export function landingOf(membership: Membership) {
  const own = sectionsOf(membership);
  return own.find(({ id }) => id === "editor" && membership.languages.length === 0) ?? own[0];
}
