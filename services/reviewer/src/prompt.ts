import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { z } from "zod";
import type { GenerateRequest } from "#model";
import { ReviewFinding } from "#protocol";

/** Stored with each review. A change to the prompt's files or to `Reply` takes a new number. */
export const PROMPT_VERSION = "review-1";
export const SCHEMA_VERSION = "review-1";

export const Reply = z.strictObject({
  needs_human: z.boolean(),
  findings: z
    .array(
      z.strictObject({
        kind: z.enum(["frustration", "misunderstood", "wrong_answer", "unanswered", "safety", "other"]),
        severity: ReviewFinding.shape.severity,
        turn: z.number(),
        quote: z.string().max(200),
        note: z.string().max(200),
      }),
    )
    .max(3),
});
export type Reply = z.infer<typeof Reply>;

const read = (ending: string) => readFileSync(new URL(`./prompts/${PROMPT_VERSION}${ending}`, import.meta.url), "utf8");
const system = read(".md").trim();
const examples = z
  .array(z.object({ chat: z.string(), reply: Reply }))
  .parse(parse(read(".examples.yaml")))
  .flatMap(({ chat, reply }): GenerateRequest["messages"] => [
    { role: "user", content: chat },
    { role: "assistant", content: JSON.stringify(reply) },
  ]);
const { $schema: _, ...schema } = z.toJSONSchema(Reply);

/** All but the last message is the same for every conversation, so a model can cache it. */
export function requestFor(tenant: string, chat: string, timeoutMs: number): GenerateRequest {
  const messages = [...examples, { role: "user", content: chat } as const];
  return { tenant, system, messages, schema, name: "review", maxTokens: 400, timeoutMs };
}
