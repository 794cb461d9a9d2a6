import { Download, Trash2 } from "lucide-react";
import { useState } from "react";
import { Button, Panel, useTenant } from "../kit/index.ts";
import { EraseShop, ExportShop } from "./shop-dialogs.tsx";
import { useShopStrings } from "./strings.ts";

/** A fresh page, so that none of the shop's data stays in memory. The account may be gone too. */
const startAfresh = () => location.assign("/admin/");

/** The owner's export and erasure of the open tenant. */
export function LeavingPanel() {
  const t = useShopStrings();
  const { tenant, name } = useTenant();
  const [open, setOpen] = useState<"export" | "erase">();
  const dialog = { shop: { name: tenant, title: name }, onClose: () => setOpen(undefined) };
  return (
    <Panel title={t.leaving} data-panel="leaving">
      <div className="stack">
        <p className="muted">{t.leavingHint}</p>
        <div className="row">
          <Button icon={Download} data-action="export" onClick={() => setOpen("export")}>
            {t.export}
          </Button>
          <Button variant="danger" icon={Trash2} data-action="erase" onClick={() => setOpen("erase")}>
            {t.erase}
          </Button>
        </div>
      </div>
      {open === "export" && <ExportShop {...dialog} />}
      {open === "erase" && <EraseShop {...dialog} onErased={startAfresh} />}
    </Panel>
  );
}
