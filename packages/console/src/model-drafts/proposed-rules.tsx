import { Check, X } from "lucide-react";
import type { ProposedRule } from "#protocol";
import { useEditorStrings } from "../editor/strings.ts";
import { Badge, Button, labelFor, useLanguage } from "../kit/index.ts";
import { useModelDraftStrings } from "./strings.ts";
import { Warnings } from "./uncovered-warnings.tsx";

interface Props {
  rules: readonly ProposedRule[];
  busy: boolean;
  onDecide(verdict: "confirm" | "reject", id: string): void;
}

export function ProposedRules({ rules, ...rest }: Props) {
  const t = useModelDraftStrings();
  if (rules.length === 0) return null;
  return (
    <section className="stack tight" data-part="rules">
      <h3>{t.rulesTitle}</h3>
      <p className="muted small">{t.rulesLead}</p>
      <ul className="plain-list stack tight">
        {rules.map((rule) => (
          <Rule key={rule.id} rule={rule} {...rest} />
        ))}
      </ul>
    </section>
  );
}

function Rule({ rule, busy, onDecide }: Omit<Props, "rules"> & { rule: ProposedRule }) {
  const t = useModelDraftStrings();
  const language = useLanguage();
  const { id, kind, verdict, products, product_count, where, only_if, because, basis } = rule;
  const { columns } = useEditorStrings();
  const withHeadings = (text: string) => text.replace(/\w+(?=:)/g, (column) => labelFor(columns, column));
  const more = product_count - products.length;
  const names = `${products.map(({ name }) => name).join(", ")} ${more > 0 ? t.andMore(more) : ""}`;
  return (
    <li className="stack tight drafts-rule" data-rule={id} data-kind={kind} data-verdict={verdict ?? "none"}>
      <div className="row">
        <strong id={`rule-${id}`}>{names}</strong>
        {verdict && <Badge tone={verdict === "confirmed" ? "good" : "danger"}>{t.verdicts[verdict]}</Badge>}
      </div>
      {where && <p className="muted small">{`${t.alsoLater} ${withHeadings(where[language] ?? "")}`}</p>}
      <p>{`${t.effects[kind]} ${only_if?.[language] ?? ""}`}</p>
      {because && <p className="muted small">{`${t.because}: ${because[language]}`}</p>}
      {basis ? (
        <blockquote>
          <q>{basis.quote}</q> <span className="muted small">({basis.name ?? t.fromDescription})</span>
        </blockquote>
      ) : (
        <p className="muted small">{t.noBasis}</p>
      )}
      {kind === "safe" && <Warnings products={products} />}
      <div className="row">
        <Button
          icon={Check}
          disabled={busy || verdict === "confirmed"}
          aria-describedby={`rule-${id}`}
          data-action="confirm-rule"
          onClick={() => onDecide("confirm", id)}
        >
          {t.confirmRule}
        </Button>
        <Button
          icon={X}
          disabled={busy || verdict === "rejected"}
          aria-describedby={`rule-${id}`}
          data-action="reject-rule"
          onClick={() => onDecide("reject", id)}
        >
          {t.reject}
        </Button>
      </div>
    </li>
  );
}
