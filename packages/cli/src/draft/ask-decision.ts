import { type ModelDraftDecision, proposedRuleText } from "#drafter";
import type { ModelDraftView } from "#protocol";

type Ask = (question: string) => Promise<string | undefined>;

/** The verdicts on the rules that have none, asked one by one. Undefined when the person gives none. */
async function askVerdicts(ask: Ask, { hash, rules }: ModelDraftView): Promise<ModelDraftDecision | undefined> {
  const [confirm, reject]: [string[], string[]] = [[], []];
  for (const rule of rules.filter(({ verdict }) => !verdict)) {
    const answer =
      (await ask(`\n${proposedRuleText(rule)}\nKeep this rule? [y]es, [n]o, or Enter to decide later:`)) ?? "";
    if (/^y(es)?$/i.test(answer)) confirm.push(rule.id);
    if (/^no?$/i.test(answer)) reject.push(rule.id);
  }
  return confirm.length + reject.length > 0 ? { action: "rules", hash: hash ?? "", confirm, reject } : undefined;
}

/** Asks at the terminal what to do with a waiting draft. Undefined when the person leaves it for later. */
export async function askDecision(ask: Ask, draft: ModelDraftView): Promise<ModelDraftDecision | undefined> {
  const verdicts = await askVerdicts(ask, draft);
  if (verdicts) return verdicts;
  const hash = draft.hash ?? "";
  const mayApprove = draft.rules.every(({ verdict }) => verdict);
  for (;;) {
    const answer = (
      await ask(`\n${mayApprove ? "[a]pprove, ask" : "Ask"} for [c]hanges, [r]eject, or decide [l]ater?`)
    )?.toLowerCase();
    const chose = (word: string) => answer === word || answer === word[0];
    if (answer === undefined || chose("later")) return undefined;
    if (mayApprove && chose("approve")) return { action: "approve", hash } as const;
    if (chose("reject")) return { action: "reject" } as const;
    const text = chose("changes") && (await ask("What should change?"));
    if (text) return { action: "changes", hash, text } as const;
  }
}
