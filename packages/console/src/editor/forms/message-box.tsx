import type { ComponentProps } from "react";
import { MONTH, namedTablesOf } from "#edit";
import type { Option } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { InsertSelect } from "./boxes.tsx";
import { useNumberOptions } from "./subjects.ts";
import { TextBox } from "./text-box.tsx";
import { useInsertion } from "./use-insertion.ts";

/** A text for the customer, into which a number, what a table found or the month can be put. */
export function MessageBox(props: ComponentProps<typeof TextBox>) {
  const { project, words } = useEditing();
  const others = [...namedTablesOf(project).values(), MONTH].map((name): Option => [name, words.field(name)]);
  const names = new Map([...useNumberOptions(), ...others].map(([name, label]) => [name, label]));
  const { frame, insert } = useInsertion();
  return (
    <div className="stack tight" {...frame}>
      <TextBox {...props} />
      <div className="row form-inserts">
        <InsertSelect options={[...names]} onPick={(name) => insert(`{{ ${name} }}`)} />
      </div>
    </div>
  );
}
