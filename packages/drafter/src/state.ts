import { createHash } from "node:crypto";
import type { Words } from "#findings";
import { hashSources, type Sources } from "#flow";
import type { ModelDraftView, ProposedRule, TeachStep } from "#protocol";

/** A file that the person gave. A table of products or FAQs joins the tenant's own; notes only inform the model. A `source` is one of the tenant's own files that is not published yet. */
export interface Attachment {
  readonly name: string;
  readonly kind: "notes" | "products" | "faq" | "source";
  readonly text: string;
}

/** One call of the model for examples. */
export interface Lesson extends TeachStep {
  /** Stands for what its list means. Examples outlive a redraft only while that stays the same. */
  readonly key: string;
  /** Absent until the model has answered. */
  readonly texts?: readonly string[];
}

export type RuleInBrief = Pick<ProposedRule, "id" | "basis" | "products">;

/** A stored draft may lack any of the optional keys. */
export interface GraphState
  extends Pick<
      ModelDraftView,
      "tenant" | "description" | "status" | "changes" | "findings" | "repairs" | "notice" | "tests" | "approved_by"
    >,
    Partial<Pick<ModelDraftView, "editor" | "rules" | "uncovered" | "left_out" | "teaching">> {
  /** The person's verdict on each safety rule that was ever proposed, by its id. */
  readonly verdicts?: Readonly<Record<string, ProposedRule["verdict"]>>;
  /** The rules of this reply, and those of earlier ones that it has withdrawn. */
  readonly proposed?: readonly RuleInBrief[];
  /** Findings on where `after` goes against those verdicts. */
  readonly objections?: readonly string[];
  /** What the model that gave `reply` was not shown. */
  readonly unseen?: readonly Words[];
  readonly lessons?: readonly Lesson[];
  readonly mode: "new" | "change";
  readonly attachments: readonly Attachment[];
  readonly before: Sources;
  readonly after: Sources | null;
  /** The model's reply that made `after`. */
  readonly reply: unknown;
  /** The model's latest reply as it wrote it, usable or not. */
  readonly said: string | null;
  /** Whether the model is to answer `findings`, and not the person. */
  readonly repairing: boolean;
  /** The `hashOf` that the person approved. */
  readonly approved: string | null;
  /** The losses of protection that they accepted with it. */
  readonly accepted?: readonly string[];
}

/** Covers the old files too, since the same new text over different old files is a different change. */
export function hashOf({ before, after }: Pick<GraphState, "before" | "after">): string | null {
  return (
    after &&
    createHash("sha256")
      .update(`${hashSources(before)}${hashSources(after)}`)
      .digest("hex")
      .slice(0, 12)
  );
}

export const sameSources = (a: Sources, b: Sources) => hashSources(a) === hashSources(b);

export const changedNames = (before: Sources, after: Sources) =>
  [...new Set([...Object.keys(after), ...Object.keys(before)])].filter((name) => before[name] !== after[name]).sort();
