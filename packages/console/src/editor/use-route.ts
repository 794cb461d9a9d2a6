import { useSearchParams } from "wouter";
import { STAGES, type Stage } from "./launch/stages.ts";
import { VIEWS, type View } from "./view-groups.ts";

/** What the editor has open. It is in the address, so it outlives a reload, and Back closes a panel or returns to a step of Launch. */
export interface Route {
  readonly view: View;
  /** The step of Launch. */
  readonly stage?: Stage;
  readonly step?: string;
  readonly field?: string;
  /** The file of a table. With `row`, only that row and the `other` are shown. */
  readonly table?: string;
  readonly row?: string;
  readonly other?: string;
  readonly sign?: string;
  /** An unanswered question, for whose group an FAQ is being written. */
  readonly write?: string;
  readonly panel?: "start" | "preview";
}

const NAMES = ["step", "field", "table", "row", "other", "sign", "write"] as const;

export function useEditorRoute() {
  const [query, setQuery] = useSearchParams();
  const place: Route = {
    view: VIEWS.find((id) => id === query.get("view")) ?? "flow",
    ...Object.fromEntries(NAMES.map((key) => [key, query.get(key) ?? undefined])),
    stage: STAGES.find((id) => id === query.get("stage")),
    panel: (["start", "preview"] as const).find((id) => id === query.get("panel")),
  };
  const isOpen = ({ step, field, panel }: Route) => (step ?? field ?? panel) !== undefined;
  function go(next: Route): void {
    const given = Object.entries(next).filter(([, value]) => value !== undefined);
    const leavesStage = place.stage !== undefined && place.stage !== next.stage;
    setQuery(Object.fromEntries(given), { replace: !leavesStage && (isOpen(place) || !isOpen(next)) });
  }
  return [place, go] as const;
}
