import { PackageSearch, ShieldCheck, Upload } from "lucide-react";
import { useMemo, useState } from "react";
import type { CatalogueView as View } from "#protocol";
import {
  Badge,
  Button,
  Checkbox,
  Empty,
  Failure,
  Loading,
  Notice,
  Panel,
  Select,
  Table,
  useListSearch,
} from "../../kit/index.ts";
import { useFeed } from "../../stock/feed.tsx";
import { FLOW } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";
import { ClassifyDialog } from "./classify-dialog.tsx";
import { useMappingStrings } from "./mapping-strings.ts";
import { CatalogueFindings, Unclassified } from "./notices.tsx";
import { LackingDetails } from "./shop-details.tsx";
import { useCatalogueStrings } from "./strings.ts";
import { UploadDialog } from "./upload-dialog.tsx";
import { NO_CHANGE, useCatalogue } from "./use-catalogue.ts";
import { usePendingState } from "./use-pending-upload.ts";

const TONES = { safe: "good", ruled: "info", unclassified: "warn" } as const;

export function CatalogueView() {
  const t = useCatalogueStrings();
  const { view, error, stale, retry } = useCatalogue(NO_CHANGE);
  const proposal = useFeed()?.proposal;
  const [pending] = usePendingState();
  const [dialog, setDialog] = useState<"upload" | "feed" | undefined>(pending ? "upload" : undefined);
  const upload = (
    <Button icon={Upload} data-action="upload" onClick={() => setDialog("upload")}>
      {t.upload}
    </Button>
  );
  return (
    <div className="stack" aria-busy={stale}>
      {proposal && (
        <Notice className="row spread" data-part="proposal">
          {t.proposal(proposal.added, proposal.changed)}
          <Button onClick={() => setDialog("feed")}>{t.review}</Button>
        </Notice>
      )}
      {view && <LackingDetails unset={view.unset} />}
      {view && <Unclassified {...view} />}
      {view && <CatalogueFindings findings={view.findings} />}
      <Panel flush>
        {view?.products?.length ? (
          <Products products={view.products} rules={view.rules} stale={stale} upload={upload} />
        ) : (
          <>
            <div className="row end product-bar">{upload}</div>
            {error ? <Failure error={error} onRetry={retry} /> : !view && <Loading />}
            {!error && view && (
              <Empty icon={PackageSearch} title={view.products ? t.empty : t.flowBroken}>
                {t.fileHint}
              </Empty>
            )}
          </>
        )}
      </Panel>
      {dialog && <UploadDialog fromFeed={dialog === "feed"} onClose={() => setDialog(undefined)} />}
    </div>
  );
}

interface Props {
  products: NonNullable<View["products"]>;
  rules: View["rules"];
  stale: boolean;
  upload: React.ReactNode;
}

/** Only their codes tell the products with such a name apart. */
function namesOfSeveral(products: Props["products"]): Set<string> {
  const [seen, shared] = [new Set<string>(), new Set<string>()];
  for (const { name } of products) (seen.has(name) ? shared : seen).add(name);
  return shared;
}

function Products({ products, rules, stale, upload }: Props) {
  const t = useCatalogueStrings();
  const [filter, setFilter] = useState({ safety: "all", category: "" });
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const hasFlow = FLOW in useDraft().sources;
  const [classifying, setClassifying] = useState(false);
  const categories = useMemo(() => [...new Set(products.flatMap(({ category }) => category ?? []))].sort(), [products]);
  const { meanings } = useMappingStrings();
  const sharedNames = useMemo(() => namesOfSeveral(products), [products]);
  const listed = useMemo(
    () =>
      products.filter(
        ({ safety, category }) => ["all", safety].includes(filter.safety) && ["", category].includes(filter.category),
      ),
    [products, filter],
  );
  const texts = useMemo(
    () => listed.map(({ id, name, category, tags }) => [id, name, category, ...tags].join("\n")),
    [listed],
  );
  const { found, shown, box, pager } = useListSearch(listed, texts);
  const ids = found.map(({ id }) => id);
  // Only what the filters show is classified, whatever was ticked under others.
  const chosen = ids.filter((id) => ticked.has(id));
  const tick = (id: string, on: boolean) =>
    setTicked(new Set(on ? [...ticked, id] : [...ticked].filter((each) => each !== id)));

  return (
    <>
      <div className="row product-bar catalogue-filters">
        {box}
        <Select
          name="safety"
          aria-label={t.show}
          value={filter.safety}
          options={Object.entries(t.safeties)}
          onPick={(safety) => setFilter({ ...filter, safety })}
        />
        <Select
          name="category"
          aria-label={t.category}
          value={filter.category}
          options={["", ...categories].map((name) => [name, name || t.anyCategory])}
          onPick={(category) => setFilter({ ...filter, category })}
        />
        {upload}
      </div>
      {ids.length === 0 ? (
        <Empty icon={PackageSearch} title={t.none} />
      ) : (
        <>
          <div className="row spread product-bar">
            <div className="row">
              <Checkbox
                name="all"
                checked={chosen.length === ids.length}
                onCheck={(on) => setTicked(new Set(on ? ids : []))}
              >
                {t.selectAll(ids.length)}
              </Checkbox>
              <Button
                variant="primary"
                icon={ShieldCheck}
                data-action="classify"
                disabled={stale || chosen.length === 0 || !hasFlow}
                onClick={() => setClassifying(true)}
              >
                {t.classify(chosen.length)}
              </Button>
            </div>
            {pager}
          </div>
          <Table label={t.safeties.all} head={t.head}>
            {shown.map(({ id, name, category, tags, price, active, in_stock, safety }) => (
              <tr key={id} data-product={id} data-safety={safety}>
                <td>
                  <input
                    type="checkbox"
                    aria-label={name}
                    checked={ticked.has(id)}
                    onChange={({ target }) => tick(id, target.checked)}
                  />
                </td>
                <td className="product-name">
                  <strong>{name}</strong> {!active && <Badge>{t.inactive}</Badge>}{" "}
                  {!in_stock && <Badge>{t.soldOut}</Badge>}
                  {sharedNames.has(name) && <p className="small muted">{`${meanings.id}: ${id}`}</p>}
                </td>
                <td className="product-name">
                  {category}
                  <p className="small muted">{tags.join(", ")}</p>
                </td>
                <td className="nowrap">{price}</td>
                <td>
                  <Badge tone={TONES[safety]}>{t.safeties[safety]}</Badge>
                </td>
              </tr>
            ))}
          </Table>
        </>
      )}
      {classifying && (
        <ClassifyDialog
          ids={chosen}
          rules={rules}
          onDone={() => setTicked(new Set())}
          onClose={() => setClassifying(false)}
        />
      )}
    </>
  );
}
