import type { MappingView } from "#protocol";
import { Badge, Table, useLanguage } from "../../kit/index.ts";
import { useMappingStrings } from "./mapping-strings.ts";

type Sample = MappingView["samples"][number];

/** A few products, as a mapping reads them. */
export function SampleProducts({ samples, count }: Pick<MappingView, "samples" | "count">) {
  const t = useMappingStrings();
  const language = useLanguage();
  // With no thousands mark, 12500 cannot be taken for twelve and a half.
  const figures = (amount: number) => amount.toLocaleString(language, { useGrouping: false });
  const labelled = (cells: Pick<Sample, "id" | "category" | "tags" | "url">) =>
    (["id", "category", "tags", "url"] as const)
      .flatMap((key) => (cells[key] ? `${t.meanings[key]}: ${cells[key]}` : []))
      .join(" · ");
  const offer = ({ amount, in_stock }: Sample["variants"][number], currency: Sample["currency"]) => (
    <>
      <td className="nowrap" data-amount={amount}>
        {amount === null ? t.noPrice : `${figures(amount)} ${currency ?? ""}`}
      </td>
      <td data-in-stock={in_stock}>{in_stock ? t.means.in_stock : <Badge>{t.means.sold_out}</Badge>}</td>
    </>
  );
  return (
    <div className="stack tight">
      <strong role="status">{t.samples(count)}</strong>
      <Table label={t.samples(count)} head={t.head}>
        {samples.flatMap(({ id, category, tags, url, ...sample }) => [
          <tr key={id} data-sample={id}>
            <td className="sample-name">
              <strong>{sample.name}</strong> {!sample.active && <Badge>{t.means.inactive}</Badge>}
              <p className="small muted">{labelled({ id, category, tags, url })}</p>
            </td>
            {offer(sample, sample.currency)}
          </tr>,
          ...sample.variants.map((variant, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: variants may have one name, and never move
            <tr key={`${id}\n${at}`} className="small">
              <td className="sample-name">↳ {variant.name}</td>
              {offer(variant, sample.currency)}
            </tr>
          )),
        ])}
      </Table>
    </div>
  );
}
