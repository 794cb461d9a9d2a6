import type { GenerateRequest } from "./port.ts";

/** The schema is spelled out, since a server that enforces one does not always show it to the model. */
export function instructionsFor({ system, schema }: GenerateRequest): string {
  return `${system}\n\nReply with one JSON object and nothing else. It must fit this JSON Schema:\n${JSON.stringify(schema)}`;
}
