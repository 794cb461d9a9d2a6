import { parseDocument } from "yaml";
import { type Data, readWithin } from "#edit";
import { UnusableReply } from "../errors.ts";

/** A piece of YAML from the model, which may use the anchors of `file`. */
export function readEntry(name: string, yaml: string, file = ""): Data {
  const value = readWithin(file, yaml);
  if (value !== undefined) return value;
  const why = parseDocument(yaml).errors[0]?.message ?? "";
  throw new UnusableReply(`The YAML given for "${name}" cannot be read. ${why}`.trim());
}
