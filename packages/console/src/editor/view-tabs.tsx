import { type ReactNode, useState } from "react";
import { namedTablesOf } from "#edit";
import { Badge, Tabs } from "../kit/index.ts";
import { useEditing } from "./editing/editing.ts";
import { routeOf, useFindings } from "./editing/findings.ts";
import { useEditorStrings } from "./strings.ts";
import { GROUPS, type Group, groupOf, type View, viewsOf } from "./view-groups.ts";

interface Props {
  view: View;
  onChange(view: View): void;
  children: ReactNode;
}

/** A row of groups, and under it the views of the open one. A group opens at the view that it was left on. */
export function ViewTabs({ view, onChange, children }: Props) {
  const t = useEditorStrings();
  const hasTables = namedTablesOf(useEditing().project).size > 0;
  const group = groupOf(view);
  const [leftOn, setLeftOn] = useState<Partial<Record<Group, View>>>({});
  if (leftOn[group] !== view) setLeftOn({ ...leftOn, [group]: view });
  const shownIn = (each: Group) => viewsOf(each).filter((id) => id !== "signs" || id === view || hasTables);

  function open(next: Group) {
    const shown = shownIn(next);
    onChange(shown.find((id) => id === leftOn[next]) ?? shown[0] ?? view);
  }

  return (
    <Tabs
      label={t.title}
      tabs={GROUPS.map((id) => ({ id, label: <Label text={t[id]} views={viewsOf(id)} /> }))}
      value={group}
      onChange={open}
    >
      <Tabs
        label={t[group]}
        tabs={shownIn(group).map((id) => ({ id, label: <Label text={t[id]} views={[id]} /> }))}
        value={view}
        onChange={onChange}
      >
        {children}
      </Tabs>
    </Tabs>
  );
}

/** A tab's name, and how many findings can be mended in its views. */
function Label({ text, views }: { text: string; views: readonly View[] }) {
  const t = useEditorStrings();
  const own = useFindings().findings.filter((finding) => views.includes(routeOf(finding)?.view ?? "yaml"));
  const errors = own.filter(({ severity }) => severity === "error").length;
  return (
    <>
      {text}
      {own.length > 0 && (
        <Badge tone={errors > 0 ? "danger" : "warn"} role="img" aria-label={t.tally(errors, own.length - errors)}>
          {own.length}
        </Badge>
      )}
    </>
  );
}
