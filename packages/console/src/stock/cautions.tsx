import type { ReactNode } from "react";
import type { Cautions, ExportChanges } from "#protocol";
import { Checkbox, labelFor, Notice, Table, Time } from "../kit/index.ts";
import { useStockStrings } from "./strings.ts";
import { useProductName } from "./use-stock.ts";

export const firstIds = (ids: readonly string[], nameOf = (id: string) => id) =>
  ids
    .slice(0, 20)
    .map((id) => nameOf(id))
    .join(", ") + (ids.length > 20 ? ` (+${ids.length - 20})` : "");

/** The names of the losses that are on the screen. The server refuses any other that has come about since. */
export const lossNames = (cautions: Cautions | null | undefined) =>
  cautions
    ? [
        ...cautions.lost.map(({ name }) => name),
        ...cautions.reactivated,
        ...(cautions.ended_trial ? [cautions.ended_trial.name] : []),
      ]
    : [];

export const needsConsent = (cautions: Cautions | null | undefined) => lossNames(cautions).length > 0;

/** In a form both can be left out, and the box is read from the form's data as "accept". */
interface ConsentProps {
  accepted?: boolean;
  onAccept?(accepted: boolean): void;
}

/** A warning that must be ticked before the action can go ahead. */
export function Consent({
  accepted,
  onAccept,
  title,
  children,
}: ConsentProps & { title?: string; children: ReactNode }) {
  const t = useStockStrings();
  return (
    <Notice tone="danger" className="stack tight" data-part="cautions">
      <h3>{title ?? t.lostTitle}</h3>
      {children}
      <Checkbox name="accept" required checked={accepted} onCheck={onAccept}>
        <strong>{t.accept}</strong>
      </Checkbox>
    </Notice>
  );
}

interface CautionProps extends ConsentProps {
  cautions: Cautions | null | undefined;
  /** For products that are not live yet. */
  nameOf?(id: string): string;
}

export function CautionList({ cautions, nameOf: given, ...consent }: CautionProps) {
  const t = useStockStrings();
  const live = useProductName(!given && Boolean(cautions));
  const nameOf = given ?? live;
  if (!cautions) return null;
  const { lost, reactivated, unruled, ended_trial: trial } = cautions;
  return (
    <>
      {needsConsent(cautions) && (
        <Consent {...consent} title={lost.length + reactivated.length > 0 ? t.lostTitle : t.trialTitle}>
          {lost.map(({ kind, name, label, about, never_together, products, answers }) => (
            <div key={name} data-lost={kind}>
              <p>
                {t.lost[never_together ? "never_together" : kind](`“${label}”`)} {kind === "safety" && about}
              </p>
              {products.length > 0 && <p className="small">{`${t.products}: ${firstIds(products, nameOf)}`}</p>}
              {answers.length > 0 && <p className="small">{`${t.answers}: ${answers.join(" · ")}`}</p>}
            </div>
          ))}
          {reactivated.length > 0 && (
            <p data-lost="reactivated">{`${t.reactivated}: ${reactivated.map((id) => nameOf(id)).join(", ")}`}</p>
          )}
          {trial && (
            <p data-lost="trial">
              {t.endsTrial(trial.share, trial.by)} <Time at={trial.at} show="full" />
            </p>
          )}
        </Consent>
      )}
      {unruled.length > 0 && (
        <Notice tone="warn" data-part="unruled">{`${t.unruled}: ${firstIds(unruled, nameOf)}`}</Notice>
      )}
    </>
  );
}

interface CellProps {
  cells: ExportChanges["cells"];
  heading(column: string): string;
  nameOf?(id: string): string;
}

export function ChangedCells({ cells, heading, nameOf }: CellProps) {
  const t = useStockStrings();
  if (cells.length === 0) return null;
  return (
    <div className="changed-cells">
      <Table label={t.changedCells} head={t.cellHead}>
        {cells.map(({ id, column, before, after }) => (
          <tr key={`${id}/${column}`} data-cell={`${id}/${column}`}>
            <td>{nameOf?.(id) ?? id}</td>
            <td>{heading(column)}</td>
            <td>{labelFor(t.flags, before) || "—"}</td>
            <td>{labelFor(t.flags, after) || "—"}</td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
