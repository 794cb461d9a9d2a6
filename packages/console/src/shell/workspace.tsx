import { Compass, Lock } from "lucide-react";
import { Suspense } from "react";
import { Redirect, Route, Switch, useLocation } from "wouter";
import type { Me } from "#protocol";
import { ConversationPage } from "../conversation/conversation-page.tsx";
import { HealthBanners } from "../health/banners.tsx";
import { Notifier } from "../inbox/notifications.tsx";
import { useWaiting } from "../inbox/use-waiting.ts";
import { ConversationId, Empty, Loading, Page, useTenant } from "../kit/index.ts";
import { TitleCount } from "../kit/page.tsx";
import { TenantContext } from "../kit/tenant.ts";
import { ShopsPage } from "../shops/shops-page.tsx";
import { SuspendedBanner } from "../shops/suspended-banner.tsx";
import { FeedBanner } from "../stock/feed.tsx";
import { AccountMenu } from "./account-menu.tsx";
import { Brand } from "./brand.tsx";
import { ErrorBoundary } from "./error-boundary.tsx";
import { Navigation } from "./navigation.tsx";
import { landingOf, SECTIONS, sectionsOf } from "./sections.ts";
import { useShellStrings } from "./strings.ts";
import { useUnsentCleanup } from "./use-unsent-cleanup.ts";

export function Workspace({ me }: { me: Me }) {
  const t = useShellStrings();
  const [, tenant = "", section] = useLocation()[0].split("/");
  const isShops = me.operator && tenant === "shops" && !section;
  const open = isShops ? undefined : me.tenants.find((membership) => membership.tenant === tenant);
  const shown = open ?? me.tenants[0];
  const waiting = useWaiting(shown, me.name);
  useUnsentCleanup(me);
  if (me.operator && !shown && !isShops) return <Redirect replace to="/shops" />;
  const landing = shown && !section && !isShops && landingOf(shown);
  if (landing) return <Redirect replace to={`/${shown.tenant}/${landing.id}`} />;

  return (
    <TenantContext value={shown ? { ...shown, me: me.name, email: me.email, isOperator: me.operator } : null}>
      {shown && waiting && <Notifier key={shown.tenant} {...waiting} />}
      <div className="shell">
        <a className="button skip-link" href="#main">
          {t.skip}
        </a>
        <header className="sidebar">
          <Brand />
          {shown && <Navigation tenants={me.tenants} waiting={waiting} />}
          <AccountMenu name={me.name} />
        </header>
        <main id="main" tabIndex={-1} data-section={section}>
          <ErrorBoundary key={`${tenant}/${section}`}>
            {open && <SuspendedBanner />}
            {open && <FeedBanner />}
            {open && <HealthBanners />}
            <TitleCount value={waiting?.count}>
              <Suspense fallback={<Loading />}>
                {isShops ? <ShopsPage /> : open ? <Pages section={section} /> : <NoAccess />}
              </Suspense>
            </TitleCount>
          </ErrorBoundary>
        </main>
      </div>
    </TenantContext>
  );
}

function Pages({ section }: { section?: string }) {
  const t = useShellStrings();
  const mine = sectionsOf(useTenant()).find(({ id }) => id === section);
  if (!mine && SECTIONS.some(({ id }) => id === section)) return <NoAccess />;
  if (!mine) {
    return (
      <Page title={t.notFound}>
        <Empty icon={Compass} title={t.notFoundHint} />
      </Page>
    );
  }
  return (
    <Switch>
      <Route path="/:tenant/sessions/:id">
        {({ id }) => (
          <ConversationId key={id} value={id}>
            <ConversationPage id={id} />
          </ConversationId>
        )}
      </Route>
      <Route>
        <mine.page />
      </Route>
    </Switch>
  );
}

function NoAccess() {
  const t = useShellStrings();
  return (
    <Page title={t.noAccess}>
      <Empty icon={Lock} title={t.noAccessTitle}>
        {t.noAccessHint}
      </Empty>
    </Page>
  );
}
