import "../accounts/accounts.css";
import { Download, Pause, Play, Plus, Store, Trash2, Upload, UserPlus } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import type { ImportedTenant, ShopList } from "#protocol";
import { InviteDialog } from "../accounts/invite-dialog.tsx";
import { Badge, Button, Empty, Loaded, Page, Panel, Table, type Tone, useApi } from "../kit/index.ts";
import { ImportedShop, ImportShop, NewShop } from "./add-dialogs.tsx";
import { EraseShop, ExportShop, ResumeShop, SuspendShop } from "./shop-dialogs.tsx";
import { useShopStrings } from "./strings.ts";

type Shop = ShopList["items"][number];

const ACTIONS = [
  { id: "export", icon: Download, Dialog: ExportShop, states: ["active", "suspended", "stopped", "no_folder"] },
  { id: "suspend", icon: Pause, Dialog: SuspendShop, states: ["active"] },
  { id: "resume", icon: Play, Dialog: ResumeShop, states: ["suspended"] },
  {
    id: "erase",
    icon: Trash2,
    Dialog: EraseShop,
    states: ["active", "suspended", "stopped", "no_folder", "importing"],
  },
] as const;
type Action = (typeof ACTIONS)[number];

const TONES = {
  active: "good",
  unpublished: "info",
  suspended: "warn",
  importing: "warn",
  erasing: "danger",
  stopped: "danger",
  no_folder: "warn",
} satisfies Record<string, Tone>;

type Open =
  | { is: "new" | "import" }
  | { is: "imported"; imported: ImportedTenant }
  | { is: "invite"; name: string }
  | { is: "action"; action: Action; shop: Shop };

const isUnderWay = ({ state }: Shop) => state === "erasing" || state === "importing";

export function ShopsPage() {
  const t = useShopStrings();
  const shops = useApi<ShopList>("/tenants", { refreshInterval: (list) => (list?.items.some(isUnderWay) ? 2_000 : 0) });
  const all = shops.data?.items ?? [];
  const [open, setOpen] = useState<Open>();
  // A form closes itself after it has opened the next step, which must stay.
  const onClose = () => setOpen((now) => (now === open ? undefined : now));
  const invite = (name: string) => setOpen({ is: "invite", name });

  return (
    <Page
      title={t.shops}
      help="shops"
      lead={t.lead}
      actions={
        <>
          <Button icon={Upload} data-action="import" onClick={() => setOpen({ is: "import" })}>
            {t.import}
          </Button>
          <Button variant="primary" icon={Plus} data-action="new" onClick={() => setOpen({ is: "new" })}>
            {t.new}
          </Button>
        </>
      }
    >
      <Panel flush className="people">
        <Loaded query={shops}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty icon={Store} title={t.none} />
            ) : (
              <Table label={t.shops} head={t.head}>
                {items.map((shop) => (
                  <ShopRow key={shop.name} shop={shop} onOpen={setOpen} />
                ))}
              </Table>
            )
          }
        </Loaded>
      </Panel>
      {open?.is === "new" && <NewShop taken={all.map(({ name }) => name)} onMade={invite} onClose={onClose} />}
      {open?.is === "import" && (
        <ImportShop onMade={(imported) => setOpen({ is: "imported", imported })} onClose={onClose} />
      )}
      {open?.is === "imported" && (
        <ImportedShop
          imported={open.imported}
          title={all.find(({ name }) => name === open.imported.tenant)?.title ?? open.imported.tenant}
          onMade={invite}
          onClose={onClose}
        />
      )}
      {open?.is === "invite" && (
        <InviteDialog base={`/tenants/${encodeURIComponent(open.name)}`} roles={["owner"]} onClose={onClose} />
      )}
      {open?.is === "action" && <open.action.Dialog shop={open.shop} onClose={onClose} />}
    </Page>
  );
}

function ShopRow({ shop, onOpen }: { shop: Shop; onOpen(open: Open): void }) {
  const t = useShopStrings();
  const { name, title, state, is_live, owners } = shop;
  const shown = state === "active" && !is_live ? "unpublished" : state;
  const isServed = state === "active" || state === "suspended";
  return (
    <tr data-shop={name} data-state={state}>
      <th scope="row">
        <strong>{isServed ? <Link href={`/${encodeURIComponent(name)}`}>{title}</Link> : title}</strong>
        <div className="small muted">{name}</div>
      </th>
      <td>
        <Badge tone={TONES[shown]}>{t.states[shown]}</Badge>
      </td>
      <td>
        {owners.join(", ")}
        {owners.length === 0 && isServed && (
          <Button variant="quiet" icon={UserPlus} data-action="invite" onClick={() => onOpen({ is: "invite", name })}>
            {t.invite}
          </Button>
        )}
      </td>
      <td className="actions">
        {ACTIONS.filter(({ states }) => states.some((each) => each === state)).map((action) => (
          <Button
            key={action.id}
            variant="quiet"
            icon={action.icon}
            aria-label={t.titles[action.id](title)}
            data-action={action.id}
            onClick={() => onOpen({ is: "action", action, shop })}
          />
        ))}
      </td>
    </tr>
  );
}
