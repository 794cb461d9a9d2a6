import type { KeyboardEvent } from "react";

const MOVES: Readonly<Record<string, [rows: number, columns: number]>> = {
  Enter: [1, 0],
  ArrowDown: [1, 0],
  ArrowUp: [-1, 0],
  ArrowRight: [0, 1],
  ArrowLeft: [0, -1],
};

/** The keys of a spreadsheet. A cell that is entered by key has all its text selected, so that typing replaces it. */
export function moveInGrid(event: KeyboardEvent<HTMLTableSectionElement | HTMLTableElement>): void {
  const { key, currentTarget: body } = event;
  const from = event.target as HTMLElement;
  const cell = from.closest<HTMLTableCellElement>("td, th");
  if (!cell || event.nativeEvent.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "F2" && from instanceof HTMLTextAreaElement) from.selectionStart = from.value.length;
  const [rows, columns] = MOVES[key] ?? [0, 0];
  let to: HTMLElement | null | undefined;
  if (key === "Tab") {
    const boxes = [...body.querySelectorAll<HTMLElement>("textarea, input")];
    to = boxes.includes(from) ? boxes[boxes.indexOf(from) + (event.shiftKey ? -1 : 1)] : undefined;
  } else if ((rows || columns) && !event.shiftKey && leaves(from, key, rows + columns)) {
    const row = body.rows[[...body.rows].indexOf(cell.parentElement as HTMLTableRowElement) + rows];
    to = row?.cells[cell.cellIndex + columns]?.querySelector<HTMLElement>("textarea, input, button") ?? from;
  }
  if (!to) return;
  event.preventDefault();
  to.focus();
  if (to instanceof HTMLTextAreaElement) to.select();
}

/** An arrow moves the caret for as long as there is text that way. */
function leaves(from: HTMLElement, key: string, way: number): boolean {
  if (!(from instanceof HTMLTextAreaElement)) return key !== "Enter" || from instanceof HTMLInputElement;
  return key === "Enter" || (way < 0 ? from.selectionStart === 0 : from.selectionEnd === from.value.length);
}
