import { Trash2 } from "lucide-react";
import type { DraftFinding, TableView } from "#protocol";
import { Button, useAction, wordsFor } from "../../kit/index.ts";
import { useStrings } from "../strings.ts";
import { Cell } from "./cell.tsx";
import type { Sheet } from "./use-table.ts";

export function useHeading(): (column: string) => string {
  const { columns } = useStrings();
  return (column) => column.replace(/^[^.]+/, (base) => wordsFor(columns, base)).replace(".", " · ");
}

interface Props {
  sheet: Sheet;
  table: TableView;
  /** The rows on this page. */
  shown: readonly number[];
  findings: readonly DraftFinding[];
}

export function Grid({ sheet, table: { columns, rows, lines }, shown, findings }: Props) {
  const t = useStrings();
  const heading = useHeading();
  // Rows are named by their place, so nothing is edited while places shift.
  const removal = useAction((row: number) => sheet.edit({ row, cells: null }));
  const locked = removal.busy || sheet.stale;
  const isFaulty = (row: number) =>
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
        <tbody key={rows.length}>
          {shown.map((row) => {
            const cells = rows[row] ?? [];
            return (
              <tr key={row} data-id={cells[0]} data-faulty={isFaulty(row) || undefined}>
                {columns.map((column, at) => (
                  <td key={column} data-column={column}>
                    <Cell
                      label={`${cells[0]}: ${heading(column)}`}
                      value={cells[at] ?? ""}
                      flag={column === "active"}
                      locked={locked}
                      onCommit={(text) => sheet.edit({ row, cells: { [column]: text } })}
                    />
                  </td>
                ))}
                <td>
                  <Button
                    variant="quiet"
                    icon={Trash2}
                    aria-label={`${t.remove} ${cells[0]}`}
                    disabled={locked}
                    onClick={() => removal.run(row)}
                  />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
