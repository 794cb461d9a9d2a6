import { CornerDownRight, Plus } from "lucide-react";
import type { Way } from "#edit";
import { Button } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { useStepStrings } from "./strings.ts";
import { useWayActions } from "./way-actions.tsx";

/** The `data-loose` of a way that leads to no step: "stranding" if a customer would be stuck there. */
export function looseMarkOf({ to, optional }: Way) {
  if (to !== undefined) return undefined;
  return optional ? "" : "stranding";
}

export function useLooseWords(): (way: Way) => string {
  const t = useStepStrings();
  return ({ kind, key, optional }) => {
    if (kind === "unsure") return t.toAPerson;
    if (key === "=unsure" && optional) return t.askedAgain;
    return kind === "next" && optional ? t.ends : t.nowhere;
  };
}

export function WayTarget({ way }: { way: Way }) {
  const t = useStepStrings();
  const { words } = useEditing();
  const looseWords = useLooseWords();
  const { insert, redirect } = useWayActions();
  return (
    <div className="step-target" data-loose={looseMarkOf(way)}>
      <Button icon={CornerDownRight} data-action="redirect" onClick={() => redirect(way)}>
        <span className="visually-hidden">{words.way(way)}: </span>
        <span>{way.to === undefined ? looseWords(way) : words.step(way.to)}</span>
      </Button>
      <Button icon={Plus} aria-label={t.insertAt(words.way(way))} data-action="insert" onClick={() => insert(way)} />
    </div>
  );
}
