import { Checkbox } from "../kit/index.ts";
import "./stock.css";
import { ChevronDown, ChevronRight, PackageSearch } from "lucide-react";
import { useMemo, useState } from "react";
import { Link } from "wouter";
import type { StockList } from "#protocol";
import { useHeading } from "../editor/tables/use-heading.ts";
import {
  api,
  Badge,
  Button,
  Empty,
  FormDialog,
  Loaded,
  Notice,
  Page,
  Panel,
  Table,
  Time,
  toast,
  useAction,
  useListSearch,
  useTenant,
  withQuery,
} from "../kit/index.ts";
import { firstIds } from "./cautions.tsx";
import { useFeed } from "./feed.tsx";
import { PriceButton, ReplacedPrice } from "./price-button.tsx";
import { useStockStrings } from "./strings.ts";
import { Switch } from "./switch.tsx";
import { type StockChange, useProductName, useStock } from "./use-stock.ts";
import { VariantRow } from "./variant-row.tsx";

type Item = StockList["items"][number];
type Change = (item: Item, stock: StockChange) => Promise<void>;

export function StockPage() {
  const t = useStockStrings();
  const { base } = useTenant();
  const { taken_at: taken, unpriced = [] } = useFeed() ?? {};
  const query = useStock();
  const nameOf = useProductName(unpriced.length > 0);
  // A switch moves only once the server has it: nobody must walk away from a recall that was not stored.
  const change: Change = async ({ id, name, variants: listed }, { variants, amount, ...stock }) => {
    await api("PUT", `${base}/stock`, { items: [{ id, ...stock, amount, variants }] });
    // The server works out how a product's stock and price follow from its variants'.
    await query.mutate(
      (list) => list && { items: list.items.map((each) => (each.id === id ? { ...each, ...stock } : each)) },
      { revalidate: listed !== undefined || amount !== undefined },
    );
    if (stock.withdrawn) toast(t.recalled(name));
  };
  return (
    <Page title={t.title} help="stock" lead={t.lead}>
      {unpriced.length > 0 && (
        <Notice tone="warn" data-part="unpriced">{`${t.unpriced}: ${firstIds(unpriced, nameOf)}`}</Notice>
      )}
      <Loaded query={query}>{({ items }) => <Shelf items={items} change={change} />}</Loaded>
      {taken && (
        <p className="small muted">
          {t.fetched}: <Time at={taken} />
        </p>
      )}
    </Page>
  );
}

const searchText = ({ id, name, category, variants = [] }: Item) =>
  [id, name, category, ...variants.map(({ sku }) => sku)].join("\n");

function Shelf({ items, change }: { items: readonly Item[]; change: Change }) {
  const t = useStockStrings();
  const [onlyRecalled, setOnlyRecalled] = useState(false);
  const [lifting, setLifting] = useState<Item>();
  const listed = useMemo(
    () => items.filter(({ withdrawn, held }) => withdrawn || held || !onlyRecalled),
    [items, onlyRecalled],
  );
  const { shown, box, pager } = useListSearch(
    listed,
    useMemo(() => listed.map(searchText), [listed]),
  );
  return (
    <Panel flush>
      <div className="row product-bar">
        {box}
        <Checkbox checked={onlyRecalled} onCheck={setOnlyRecalled}>
          {t.onlyRecalled}
        </Checkbox>
      </div>
      {shown.length === 0 ? (
        <Empty icon={PackageSearch} title={t.none} />
      ) : (
        <>
          <Table label={t.title} head={t.head}>
            {shown.map((item) => (
              <Row key={item.id} item={item} change={change} onLift={() => setLifting(item)} />
            ))}
          </Table>
          <div className="row end product-bar">{pager}</div>
        </>
      )}
      {lifting && (
        <FormDialog
          danger
          title={t.lift}
          onSubmit={() => change(lifting, { withdrawn: false })}
          onClose={() => setLifting(undefined)}
        >
          <p>{t.liftHint(lifting.name)}</p>
        </FormDialog>
      )}
    </Panel>
  );
}

function Row({ item, change, onLift }: { item: Item; change: Change; onLift(): void }) {
  const t = useStockStrings();
  const { home, may } = useTenant();
  const { run, busy } = useAction((stock: StockChange) => change(item, stock));
  const { id, name, price, active, in_stock, withdrawn, held, variants = [] } = item;
  const [showsVariants, setShowsVariants] = useState(false);
  const heading = useHeading();
  const cells = Object.entries(held ?? {}).map(([column, cell]) => `${heading(column)}: ${cell || "—"}`);
  const pricing = { name, offer: item, onSet: (amount: number | null) => change(item, { amount }) };
  return (
    <>
      <tr data-product={id} aria-busy={busy}>
        <td className="product-name">
          <strong>{name}</strong> {!active && <Badge>{t.inactive}</Badge>} {held && <Badge tone="warn">{t.held}</Badge>}
          {held && (
            <p className="small" data-held>
              {t.heldHint(cells.join("; "))}
            </p>
          )}
          <div className="row product-price">
            <span className="small muted" title={id}>
              {price ?? t.noPrice}
            </span>
            {variants.length === 0 && active && <PriceButton id={id} {...pricing} />}
          </div>
          {variants.length === 0 && <ReplacedPrice {...pricing} />}
          {variants.length > 0 && (
            <p>
              <Button
                variant="quiet"
                className="small"
                icon={showsVariants ? ChevronDown : ChevronRight}
                data-action="variants"
                aria-expanded={showsVariants}
                onClick={() => setShowsVariants(!showsVariants)}
              >
                {t.variants(variants.filter((each) => each.in_stock).length, variants.length)}
              </Button>
            </p>
          )}
          {may("ops") && (
            <Link className="small" href={withQuery(`${home}/sessions`, { product: id })}>
              {t.who}
            </Link>
          )}
        </td>
        <td>
          <Switch
            name="in_stock"
            label={`${t.head[1]}: ${name}`}
            on={in_stock}
            onFlip={() => run({ in_stock: !in_stock })}
          />
        </td>
        <td>
          <Switch
            name="withdrawn"
            label={`${t.head[2]}: ${name}`}
            on={withdrawn}
            onFlip={withdrawn ? onLift : () => run({ withdrawn: true })}
          />
        </td>
      </tr>
      {showsVariants &&
        variants.map((variant) => <VariantRow key={variant.id} item={item} variant={variant} change={change} />)}
    </>
  );
}
