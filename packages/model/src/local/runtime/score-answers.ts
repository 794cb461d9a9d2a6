/** The logits of `candidates` as the token that follows `path`. */
type NextLogits<T> = (path: readonly T[], candidates: readonly T[]) => Promise<readonly number[]>;

/** A branch this unlikely cannot win, so its answers share its probability and cost no further step. */
const HOPELESS = Math.log(0.01);

/**
 * The log-probability of each answer when only these answers may be written. The model is consulted only where
 * answers part ways, which for most sets is once, and a long answer is not punished for its length.
 */
export async function scoreAnswers<T>(answers: readonly (readonly T[])[], next: NextLogits<T>): Promise<number[]> {
  const scores = answers.map(() => 0);
  async function descend(members: readonly number[], path: readonly T[], score: number): Promise<void> {
    const branches = new Map<T, number[]>();
    for (const member of members) {
      const token = answers[member]?.[path.length];
      if (token !== undefined) branches.set(token, [...(branches.get(token) ?? []), member]);
    }
    for (const member of members) scores[member] = score - Math.log(members.length);
    if (members.length === 1 || score < HOPELESS) return;
    const shares = branches.size > 1 ? logSoftmax(await next(path, [...branches.keys()])) : [0];
    for (const [index, [token, rest]] of [...branches].entries()) {
      await descend(rest, [...path, token], score + (shares[index] ?? 0));
    }
  }
  await descend([...answers.keys()], [], 0);
  return scores;
}

export function logSoftmax(logits: readonly number[]): number[] {
  const peak = Math.max(...logits);
  const total = peak + Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit - peak), 0));
  return logits.map((logit) => logit - total);
}
