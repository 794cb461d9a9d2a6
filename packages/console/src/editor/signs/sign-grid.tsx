import { CircleX, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { cellIn } from "#edit";
import { useEditing } from "../editing/editing.ts";
import { useEditorStrings } from "../strings.ts";
import { moveInGrid } from "../tables/move-in-grid.ts";
import { keyOf, type SignSheet, type Spot } from "./sheet.ts";
import { useSignStrings } from "./strings.ts";

interface Props {
  sheet: SignSheet;
  rows: readonly string[];
  /** The cell that a finding led to. It takes the focus. */
  wanted: Spot;
  onOpen(spot: Spot): void;
}

/** The grid is one stop of the Tab key, and the arrows move within it. */
export function SignGrid({ sheet, rows, wanted, onOpen }: Props) {
  const t = useSignStrings();
  const editor = useEditorStrings();
  const { words } = useEditing();
  const { table } = sheet;
  const [last, setLast] = useState<Spot>({});
  const isShown = ({ row, sign }: Spot) =>
    (row === undefined ? sign !== undefined : rows.includes(row)) && (sign === undefined || table.signs.includes(sign));
  const current = isShown(last) ? last : { row: rows[0] };
  const grid = useRef<HTMLDivElement>(null);
  const wantedKey = keyOf(wanted);
  useEffect(
    () => grid.current?.querySelector<HTMLElement>(`[data-spot="${CSS.escape(wantedKey)}"]`)?.focus(),
    [wantedKey],
  );

  function button(spot: Spot, content: ReactNode) {
    const findings = sheet.findingsAt(spot);
    const severity = findings.some((each) => each.severity === "error") ? "error" : "warning";
    const Icon = severity === "error" ? CircleX : TriangleAlert;
    return (
      <button
        type="button"
        data-spot={keyOf(spot)}
        data-problem={findings.length > 0 ? severity : undefined}
        title={findings.map(({ text }) => text).join("\n") || undefined}
        tabIndex={spot.row === current.row && spot.sign === current.sign ? 0 : -1}
        onClick={() => {
          setLast(spot);
          onOpen(spot);
        }}
      >
        {findings.length > 0 && <Icon role="img" aria-label={editor[severity]} />}
        <span dir="auto">{content}</span>
      </button>
    );
  }

  return (
    <div ref={grid} className="editor-grid sign-grid">
      <table aria-label={words.field(table.identifies)} onKeyDown={moveInGrid}>
        <thead>
          <tr>
            <th scope="col">
              <span>{words.field(table.identifies)}</span>
            </th>
            {table.signs.map((sign) => (
              <th key={sign} scope="col" data-sign={sign}>
                {button({ sign }, words.field(sign.trim()) || t.unnamed)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            const likes = sheet.likesOf(row).slice(0, 3).map(sheet.nameOf).join(", ");
            return (
              <tr key={row} data-row={row} data-alike={likes ? "" : undefined}>
                <th scope="row">
                  {button(
                    { row },
                    <>
                      {sheet.nameOf(row) || t.unnamed} {likes && <small>{t.like(likes)}</small>}
                    </>,
                  )}
                </th>
                {table.signs.map((sign) => (
                  <td key={sign} data-sign={sign}>
                    {button({ row, sign }, words.cell(sign, cellIn(table, row, sign)) || <i>{t.anything}</i>)}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
