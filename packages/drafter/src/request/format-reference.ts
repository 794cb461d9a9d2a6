import { PHRASES } from "#engine";
import { schemaOf } from "#flow";

interface Schema {
  readonly description?: string;
  readonly enum?: readonly unknown[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly required?: readonly string[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly definitions?: Readonly<Record<string, Schema>>;
  readonly items?: Schema;
}

let flows: Schema | undefined;
const flowSchema = () => (flows ??= schemaOf("flows") as Schema);

export const topKeys = () => Object.keys(flowSchema().properties ?? {});

/** Every key of the format, in the words of the schemas that check it. So a new key needs no change here. */
export function formatReference(): string {
  const { definitions = {}, ...top } = flowSchema();
  const parts = { "The top of the flow": top, ...definitions, faq: (schemaOf("faq") as Schema).items ?? {} };
  const sections = Object.entries(parts)
    .filter(([, { properties }]) => properties)
    .map(([name, part]) => [`## ${name}`, part.description, ...keysOf(part, "")].join("\n"));
  return ["# Every key", ...sections, `## The names of phrases\n${Object.keys(PHRASES).join(" ")}`].join("\n\n");
}

function keysOf({ properties = {}, additionalProperties: others, required = [] }: Schema, indent: string): string[] {
  const own = Object.entries(properties).flatMap(([key, part]) => {
    const notes = [
      required.includes(key) && "required",
      part.enum && [...new Set(part.enum.map(String))].join(" | "),
      part.maximum !== undefined && `${part.minimum} to ${part.maximum}`,
    ].filter(Boolean);
    const head = `${indent}- ${key}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`;
    return [`${head}: ${part.description ?? "A condition."}`, ...keysOf(part, `${indent}  `)];
  });
  const free = typeof others === "object" ? keysOf(others, `${indent}  `) : [];
  return [...own, ...(free.length > 0 ? [`${indent}- under a field's name:`, ...free] : [])];
}
