import { z } from "zod";

/** A first flow in few words. It can name no product but these, and a small model is held to a small flow. */
export function planSchema(productIds: readonly string[], small: boolean) {
  const text = (most: number) => (small ? z.string().min(1).max(most) : z.string());
  const products = z.array(productIds.length > 0 ? z.enum(productIds) : z.string()).max(Math.min(productIds.length, 3));
  const answer = z.strictObject({
    label: text(40),
    example: text(100),
    outcome: z.union([
      z.strictObject({ advice: text(160), products }),
      z.strictObject({ ask: text(40) }),
      z.strictObject({ hand_off: text(160) }),
      ...(small
        ? []
        : [z.strictObject({ try: z.array(z.string()).min(1).max(8), fixed: z.string(), hand_off: z.string() })]),
    ]),
  });
  const answers = z
    .array(answer)
    .min(2)
    .max(small ? 4 : 12);
  return z.strictObject({
    name: text(60),
    language: text(5),
    greeting: text(120),
    questions: z
      .array(z.strictObject({ topic: text(40), text: text(120), answers }))
      .min(1)
      .max(small ? 3 : 30),
    unsure: z.strictObject({ example: text(60), hand_off: text(120) }),
    emergencies: z
      .array(z.strictObject({ label: text(60), example: text(100), hand_off: text(160) }))
      .max(small ? 1 : 5),
  });
}

export type Plan = z.infer<ReturnType<typeof planSchema>>;

export const isPlan = (reply: unknown): reply is Plan =>
  typeof reply === "object" && reply !== null && "questions" in reply;
