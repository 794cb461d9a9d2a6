import { labelFor } from "../../kit/index.ts";
import { useEditorStrings } from "../strings.ts";

export function useHeading(): (column: string) => string {
  const { columns } = useEditorStrings();
  return (column) => column.replace(/^[^.]+/, (base) => labelFor(columns, base)).replace(".", " · ");
}
