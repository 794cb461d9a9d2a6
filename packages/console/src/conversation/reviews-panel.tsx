import { ScanSearch } from "lucide-react";
import type { Review, ReviewFinding } from "#protocol";
import { useTurnErrorWords } from "../health/use-turn-error-words.ts";
import { useFlagLabel, useReasonLabel } from "../inbox/strings.ts";
import { Badge, Button, Panel, TechnicalDetail, Time, type Tone, useAction } from "../kit/index.ts";
import { useSession } from "./open-session.ts";
import { useConversationStrings } from "./strings.ts";
import { turnAnchor } from "./transcript-turn.tsx";
import { type Verdict, verdictOf } from "./verdict.ts";

const TONES: Record<Verdict | ReviewFinding["severity"], Tone> = {
  none: "neutral",
  not_reviewed: "warn",
  flagged: "danger",
  minor: "info",
  outdated: "neutral",
  fine: "good",
  low: "neutral",
  medium: "warn",
  high: "danger",
};

export function ReviewsPanel() {
  const t = useConversationStrings();
  const { session, post } = useSession();
  const reviewNow = useAction(() => post("reviews"));
  const [latest, ...earlier] = session.reviews.toReversed();

  return (
    <Panel
      title={t.review}
      data-panel="reviews"
      actions={
        <Button variant="quiet" icon={ScanSearch} data-action="review" busy={reviewNow.busy} onClick={reviewNow.run}>
          {t.reviewNow}
        </Button>
      }
    >
      <div className="stack" aria-live="polite">
        <OneReview review={latest} />
        {earlier.length > 0 && (
          <details>
            <summary className="muted">{t.earlier(earlier.length)}</summary>
            {earlier.map((review) => (
              <OneReview key={`${review.turn} ${review.at}`} review={review} />
            ))}
          </details>
        )}
      </div>
    </Panel>
  );
}

function OneReview({ review }: { review?: Review }) {
  const t = useConversationStrings();
  const errorWords = useTurnErrorWords();
  const verdict = verdictOf(review, useSession().session.turns);
  return (
    <div className="stack review" data-verdict={verdict}>
      <div className="row spread">
        <Badge tone={TONES[verdict]}>{t.verdicts[verdict]}</Badge>
        <span className="small muted">{review && <Time at={review.at} />}</span>
      </div>
      {verdict === "none" && <p className="muted">{t.noReview}</p>}
      {verdict === "not_reviewed" && <p>{t.notReviewed}</p>}
      {review?.findings.map((finding) => (
        <Finding key={JSON.stringify(finding)} finding={finding} />
      ))}
      {review?.errors.map(({ code, detail }) => (
        <div key={`${code} ${detail}`} className="small muted" data-error={code}>
          {errorWords(code)}
          <TechnicalDetail>{`${code}: ${detail}`}</TechnicalDetail>
        </div>
      ))}
      {review?.model_id && <p className="small muted">{[review.model_id, review.prompt_version].join(" · ")}</p>}
    </div>
  );
}

function Finding({ finding: { kind, severity, turn, quote, note, source } }: { finding: ReviewFinding }) {
  const t = useConversationStrings();
  const flagLabel = useFlagLabel();
  const reasonLabel = useReasonLabel();
  return (
    <div className="finding stack tight" data-finding={kind} data-tone={TONES[severity]}>
      <div className="row">
        <strong>{flagLabel(kind)}</strong>
        <Badge tone={TONES[severity]}>{t.severities[severity]}</Badge>
        <button type="button" className="turn-link" onClick={() => document.getElementById(turnAnchor(turn))?.focus()}>
          {t.turn(turn)}
        </button>
      </div>
      {quote && <q dir="auto">{quote}</q>}
      {note && <p className="small muted">{source === "model" ? `${t.modelSays} ${note}` : reasonLabel(note)}</p>}
    </div>
  );
}
