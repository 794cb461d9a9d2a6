import type { ModelDraftView, ProposedRule } from "#protocol";
import { useModelDraftStrings } from "./strings.ts";

export function Warnings({ products }: Pick<ProposedRule, "products">) {
  const warned = products.filter(({ warnings }) => warnings);
  if (warned.length === 0) return null;
  return (
    <ul className="drafts-list">
      {warned.map(({ id, name, warnings }) => (
        <li key={id} data-product={id}>
          <strong>{name}:</strong> {warnings}
        </li>
      ))}
    </ul>
  );
}

export function UncoveredWarnings({ count, products }: ModelDraftView["uncovered"]) {
  const t = useModelDraftStrings();
  if (count === 0) return null;
  const recommended = products.filter((product) => product.recommended);
  return (
    <section className="stack tight" data-part="uncovered">
      <h3>{t.uncovered}</h3>
      <p className="muted small">{t.uncoveredLead}</p>
      <Warnings products={recommended} />
      {recommended.length < products.length && (
        <details>
          <summary>{t.notRecommended}</summary>
          <Warnings products={products.slice(recommended.length)} />
        </details>
      )}
      {count > products.length && <p className="muted">{t.andMore(count - products.length)}</p>}
    </section>
  );
}
