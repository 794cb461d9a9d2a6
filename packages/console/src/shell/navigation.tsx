import { Store } from "lucide-react";
import { Link, useLocation } from "wouter";
import type { Me } from "#protocol";
import type { Waiting } from "../inbox/use-waiting.ts";
import { Badge, Select, useTenant } from "../kit/index.ts";
import { useShopStrings } from "../shops/strings.ts";
import { sectionsOf } from "./sections.ts";
import { useShellStrings } from "./strings.ts";

/** The menu has three parts: attending to customers, making the chat, and running the business. */
const ATTENDING: readonly string[] = ["inbox", "sessions", "leads"];
const RUNNING: readonly string[] = ["settings", "accounts", "log"];
const partOf = ({ id }: { id: string }) => (ATTENDING.includes(id) ? 0 : RUNNING.includes(id) ? 2 : 1);

export function Navigation({ tenants, waiting }: Pick<Me, "tenants"> & { waiting?: Waiting }) {
  const t = useShellStrings();
  const { shops } = useShopStrings();
  const open = useTenant();
  const [path, navigate] = useLocation();
  const section = path.split("/")[2];

  function switchTo(tenant: string) {
    const next = tenants.find((membership) => membership.tenant === tenant);
    navigate(next && sectionsOf(next).some(({ id }) => id === section) ? `/${tenant}/${section}` : `/${tenant}`);
  }

  return (
    <>
      {tenants.length > 1 ? (
        <Select
          name="tenant"
          aria-label={t.tenant}
          value={open.tenant}
          options={tenants.map(({ tenant, name }) => [tenant, name])}
          onPick={switchTo}
        />
      ) : (
        <p className="tenant-name muted">{open.name}</p>
      )}
      <nav aria-label={t.menu}>
        {sectionsOf(open)
          .toSorted((a, b) => partOf(a) - partOf(b))
          .map(({ id, icon: Icon }) => (
            <Link
              key={id}
              data-menu-part={partOf({ id })}
              href={`${open.home}/${id}`}
              data-nav={id}
              aria-current={id === section ? "page" : undefined}
            >
              <Icon />
              {t.sections[id]}
              {id === "inbox" && waiting?.count && (
                <Badge
                  tone={waiting.items.some(({ urgent }) => urgent) ? "danger" : "warn"}
                  data-waiting={waiting.count}
                >
                  {waiting.count}
                </Badge>
              )}
            </Link>
          ))}
        {open.isOperator && (
          <Link data-menu-part={2} href="/shops" data-nav="shops" aria-current={path === "/shops" ? "page" : undefined}>
            <Store />
            {shops}
          </Link>
        )}
      </nav>
    </>
  );
}
