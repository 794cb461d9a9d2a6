import { useState, useSyncExternalStore } from "react";
import { useTenant } from "../../kit/index.ts";
import type { RowAt, Sheet } from "./use-table.ts";

interface Typed extends RowAt {
  readonly column: string;
  readonly text: string;
}

const listeners = new Set<() => void>();
const held = new Map<string, readonly Typed[]>();
const underWay = new WeakSet<Typed>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function cellsOf(key: string): readonly Typed[] {
  try {
    if (!held.has(key)) held.set(key, JSON.parse(sessionStorage.getItem(key) ?? "{}").cells ?? []);
  } catch {
    held.set(key, []);
  }
  return held.get(key) as Typed[];
}

function update(key: string, change: (cells: readonly Typed[]) => readonly Typed[]): void {
  const cells = change(cellsOf(key));
  held.set(key, cells);
  try {
    sessionStorage.setItem(key, JSON.stringify({ format: 1, cells }));
  } catch {}
  for (const listener of listeners) listener();
}

/** Saves cells. Until the draft has one, this tab holds what was typed in it, through a reload too. */
export function useUnsaved(sheet: Sheet) {
  const { tenant, me } = useTenant();
  const key = `senda/cells/${tenant}/${me}/${sheet.file}`;
  const cells = useSyncExternalStore(subscribe, () => cellsOf(key));
  const [error, setError] = useState<unknown>();
  const failed = cells.filter((cell) => !underWay.has(cell));

  async function save(typed: Typed): Promise<void> {
    const { id, column, text } = typed;
    underWay.add(typed);
    update(key, (all) => [...all.filter((cell) => cell.id !== id || cell.column !== column), typed]);
    try {
      await sheet.edit(typed, { [column]: text });
      update(key, (all) => all.filter((cell) => cell !== typed));
    } catch (failure) {
      underWay.delete(typed);
      setError(failure);
      update(key, (all) => [...all]);
    }
  }

  return {
    failed,
    error,
    save,
    at: (id: string, column: string) => cells.find((cell) => cell.id === id && cell.column === column),
    retry: () => Promise.all(failed.map(save)),
    drop: () => update(key, (all) => all.filter((cell) => !failed.includes(cell))),
  };
}

export type Unsaved = ReturnType<typeof useUnsaved>;
