import { useState } from "react";
import { flagOf, isSigns, type Part, removeNode, stepKindOf, waysOf } from "#edit";
import { RemoveButton } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { FindingList } from "../editing/finding-list.tsx";
import { useFindings } from "../editing/findings.ts";
import { LockableForm } from "../editing/locked.tsx";
import { RemoveDialog } from "../editing/remove-dialog.tsx";
import { useEditingStrings } from "../editing/strings.ts";
import { Disclosure } from "../forms/disclosure.tsx";
import { FileAndName } from "../forms/file-and-name.tsx";
import { PictureBox } from "../forms/picture-box.tsx";
import { useFormStrings } from "../forms/strings.ts";
import { TextBox } from "../forms/text-box.tsx";
import { SidePanel } from "../side-panel.tsx";
import { useEditorRoute } from "../use-route.ts";
import { KindIcon } from "./kind-icon.tsx";
import { FORMS } from "./step-forms.tsx";
import { useStepStrings } from "./strings.ts";
import { EndingBox } from "./time-boxes.tsx";
import { WaysBox } from "./ways-box.tsx";

/** The table itself shows them all. */
const MOST_OF_TABLE = 3;

export function StepPanel({ id, node, onClose }: { id: string; node: Part; onClose(): void }) {
  const t = useStepStrings();
  const { kinds } = useEditingStrings();
  const forms = useFormStrings();
  const { project, words, locked, at } = useEditing();
  const { findings } = useFindings();
  const [, go] = useEditorRoute();
  const [removing, setRemoving] = useState(false);
  const kind = stepKindOf(node.data);
  const { Main, More, canEnd } = kind === "unknown" ? {} : FORMS[kind];
  const box = (...keys: string[]) => ({ binding: at(...node.path, ...keys), name: keys.at(-1) ?? "" });
  const own = findings.filter(({ step }) => step === id);
  const isEnding = canEnd && waysOf(project, id).every(({ to }) => to === undefined);

  return (
    <SidePanel
      name="step"
      title={
        <>
          <KindIcon kind={kind} urgent={flagOf(node.data.get("urgent"))} /> {kinds[kind]}
        </>
      }
      actions={<RemoveButton label={t.remove} disabled={locked} onRemove={() => setRemoving(true)} />}
      onClose={onClose}
    >
      <FindingList here findings={own.filter(({ file }) => !isSigns(file))} />
      <FindingList findings={own.filter(({ file }) => isSigns(file)).slice(0, MOST_OF_TABLE)} />
      <LockableForm>
        {kind !== "unknown" && Main && <Main node={node} kind={kind} box={box} />}
        {kind !== "handoff" && <WaysBox id={id} node={node} />}
        {(isEnding || node.data.has("result") || node.data.has("feedback_after")) && <EndingBox node={node} />}
        {kind !== "branch" && <PictureBox binding={box("image").binding} />}
        {node.data.has("image") && <TextBox {...box("alt")} label={t.alt} />}
        <Disclosure name="step" summary={forms.moreOptions}>
          {kind !== "unknown" && More && <More node={node} kind={kind} box={box} />}
          <FileAndName path={node.path} onRenamed={(step) => go({ view: "flow", step })} />
        </Disclosure>
      </LockableForm>
      {removing && (
        <RemoveDialog
          title={words.step(id)}
          name={id}
          remove={(now) => removeNode(now, id)}
          onRemoved={onClose}
          onClose={() => setRemoving(false)}
        />
      )}
    </SidePanel>
  );
}
