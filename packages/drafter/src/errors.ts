import { type Cause, renderCauses } from "#findings";

type Code = "bad_input" | "unknown_draft" | "draft_busy" | "draft_changed" | "draft_not_waiting" | "rules_undecided";

export class ModelDraftRefused extends Error {
  override readonly name = "ModelDraftRefused";
  readonly code: Code;
  /** The message as data, for a reader of another language. */
  readonly causes: readonly Cause[] | undefined;

  constructor(code: Code, why: string | readonly Cause[]) {
    super(typeof why === "string" ? why : renderCauses(why));
    this.code = code;
    this.causes = typeof why === "string" ? undefined : why;
  }
}

/** The model's reply makes no draft. Each line goes back to it as a finding. */
export class UnusableReply extends Error {
  readonly findings: readonly string[];

  constructor(...findings: string[]) {
    super(findings.join("\n"));
    this.findings = findings;
  }
}

export const badInput = (why: string | readonly Cause[]) => new ModelDraftRefused("bad_input", why);

export const busy = () =>
  new ModelDraftRefused(
    "draft_busy",
    "Another process is at work on this draft. If it was killed, try again in a minute.",
  );
