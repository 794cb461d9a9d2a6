import type { DraftFinding } from "#protocol";
import { RemoveButton, useAction } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { useEditorStrings } from "../strings.ts";
import { Cell } from "./cell.tsx";
import { moveInGrid } from "./move-in-grid.ts";
import type { CellEdits } from "./use-cell-edits.ts";
import { useHeading } from "./use-heading.ts";
import { useProductNote } from "./use-product-note.ts";
import type { RowAt, Sheet } from "./use-table.ts";
import type { ShownTable } from "./with-export.ts";

interface Props {
  sheet: Sheet;
  unsaved: CellEdits;
  table: ShownTable;
  shown: readonly number[];
  findings: readonly DraftFinding[];
}

export function Grid({ sheet, unsaved, table: { columns, rows, written, keys, lines }, shown, findings }: Props) {
  const t = useEditorStrings();
  const heading = useHeading();
  const { confirmLoss, products, words } = useEditing();
  const noteOn = useProductNote(sheet);
  const removal = useAction((at: RowAt) => sheet.edit(at, null));
  const isFaulty = (row: number) =>
    row < written.length &&
    findings.some(
      ({ line, severity }) => severity === "error" && line >= (lines[row] ?? 0) && line < (lines[row + 1] ?? Infinity),
    );

  return (
    <div className="editor-grid">
      <table aria-label={sheet.file}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col" title={column}>
                {heading(column)}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody key={rows.length} onKeyDown={moveInGrid}>
          {shown.map((row) => {
            const cells = rows[row] ?? [];
            const [id = ""] = cells;
            const own = written[row];
            /** The text of a cell that cannot be edited: an id from the shop's export, or a safety class, which classifying writes. */
            const fixedText = (column: string, cell = "") => {
              if (column === "id" && !own) return id;
              const classes = column === "safety" ? cell.split(/\s*,\s*/).filter(Boolean) : [];
              const isWorded = classes.some((name) => words.safetyClass(name) !== name);
              return isWorded ? classes.map((name) => words.safetyClass(name)).join(" · ") : undefined;
            };
            return (
              <tr key={keys[row]} data-id={id} data-faulty={isFaulty(row) || undefined}>
                {columns.map((column, at) => (
                  <td key={column} data-column={column}>
                    {fixedText(column, cells[at]) !== undefined ? (
                      <p className="editor-fixed">{fixedText(column, cells[at])}</p>
                    ) : (
                      <Cell
                        label={`${id}: ${heading(column)}`}
                        at={{ row, id, column }}
                        saved={cells[at] ?? ""}
                        unsaved={unsaved}
                        isActive={sheet.isOverExport ? (products.get(id)?.active ?? products.size === 0) : undefined}
                        isInherited={!own?.[at]}
                      />
                    )}
                    {noteOn(id, column, own?.[at]) && (
                      <p className="editor-note small muted">{noteOn(id, column, own?.[at])}</p>
                    )}
                  </td>
                ))}
                <td>
                  {own && (
                    <RemoveButton
                      label={`${t.remove} ${id}`}
                      tabIndex={-1}
                      onRemove={() => confirmLoss(sheet.examplesOf([id]), () => removal.run({ row, id }))}
                    />
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
