import type { Analytics } from "#protocol";
import { useNodeLabel } from "../kit/index.ts";
import { Figure } from "./figure.tsx";
import { useAnalyticsStrings } from "./strings.ts";
import { useFormats } from "./use-formats.ts";

const MAX_DRAWN = 10;
const STAGES = ["recommended", "clicked", "bought"] as const;

/** Each bar is a funnel: those who bought, within those who clicked, within those who were shown a card. */
export function Sales({ data, by }: { data: Analytics; by: keyof Analytics["sales"] }) {
  const t = useAnalyticsStrings();
  const { count, money } = useFormats();
  const nodeLabel = useNodeLabel();
  const words = t.sales[by];
  const items = data.sales[by].map((item) => (by === "by_ending" ? { ...item, name: nodeLabel(item.id) } : item));
  const revenueOf = ({ revenue }: (typeof items)[number]) => revenue.map(money).join(" · ");
  const rows = items.map((item) => [
    item.name,
    ...STAGES.map((stage) => count(item[stage])),
    revenueOf(item),
    count(item.sold_out),
  ]);
  const most = Math.max(1, items[0]?.recommended ?? 0);
  const lost = items.filter(({ sold_out }) => sold_out > 0).sort((a, b) => b.sold_out - a.sold_out);
  return (
    <Figure id={by} words={words} rows={rows}>
      <ul className="plain-list stack tight">
        {items.slice(0, MAX_DRAWN).map((item) => (
          <li key={item.id}>
            <span className="row spread small">
              <span>{item.name}</span>
              <span className="muted">
                {[STAGES.map((stage) => count(item[stage])).join(" → "), revenueOf(item)].filter(Boolean).join(" · ")}
              </span>
            </span>
            <span className="analytics-funnel" aria-hidden>
              {STAGES.map((stage) => (
                <span key={stage} data-stage={stage} style={{ width: `${(100 * item[stage]) / most}%` }} />
              ))}
            </span>
          </li>
        ))}
      </ul>
      {items.length > MAX_DRAWN && <p className="small muted">{t.more(items.length - MAX_DRAWN)}</p>}
      {lost.length > 0 && (
        <p className="small" data-part="sold-out">
          <strong>{words.head.at(-1)}:</strong>{" "}
          {lost
            .slice(0, MAX_DRAWN)
            .map(({ name, sold_out }) => `${name} (${count(sold_out)})`)
            .join(", ")}
        </p>
      )}
    </Figure>
  );
}
