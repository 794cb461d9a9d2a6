import { Upload } from "lucide-react";
import { useState } from "react";
import { Button, Notice, Panel } from "../../kit/index.ts";
import { ShopAddress } from "../catalogue/shop-address.tsx";
import { UploadDialog } from "../catalogue/upload-dialog.tsx";
import { usePendingUpload } from "../catalogue/use-pending-upload.ts";
import { useEditorRoute } from "../use-route.ts";
import { useSamples } from "./samples.ts";
import { StageFindings } from "./stage-findings.tsx";
import { useLaunchStrings } from "./strings.ts";
import { stageOf } from "./use-progress.ts";

const NAMED = 4;

export function ProductsStage() {
  const t = useLaunchStrings();
  const { own } = useSamples();
  const [, go] = useEditorRoute();
  const { pending, choose, forget } = usePendingUpload();
  const [isOpen, setOpen] = useState(false);
  const names = own.slice(0, NAMED).map(({ name }) => name);

  return (
    <>
      {own.length > 0 && (
        <Notice tone="good" role="status" className="row spread" data-products={own.length}>
          <span>
            <strong>{t.productCount(own.length)}</strong> {names.join(", ")}
            {own.length > NAMED && "…"}
          </span>
          <Button onClick={() => go({ view: "catalogue" })}>{t.seeProducts}</Button>
        </Notice>
      )}
      <StageFindings only={(finding) => stageOf(finding) === "products"} />
      <div className="launch-pair">
        <Panel>
          <div className="stack tight">
            <strong>{t.list}</strong>
            <p className="muted small">{t.listHint}</p>
            <div className="row">
              <Button icon={Upload} data-action="upload" onClick={() => setOpen(true)}>
                {t.upload}
              </Button>
              <Button variant="quiet" data-action="type-products" onClick={() => go({ view: "products" })}>
                {t.byHand}
              </Button>
            </div>
          </div>
        </Panel>
        <Panel>
          <ShopAddress onStart={forget} onFile={(file) => choose(file, true)} />
        </Panel>
      </div>
      {(isOpen || pending) && <UploadDialog fromFeed={false} onClose={() => setOpen(false)} />}
    </>
  );
}
