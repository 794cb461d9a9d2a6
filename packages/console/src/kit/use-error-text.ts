import { type Cause, renderCauses } from "#findings";
import { ApiError } from "./api.ts";
import { useLanguage } from "./language.ts";
import { PROBLEMS_IN_SPANISH } from "./problems-in-spanish.ts";
import { useKitStrings } from "./strings.ts";

/** A known error in the reader's language. In English, any other keeps the server's detail. */
export function useErrorText(): (error: unknown) => string {
  const t = useKitStrings();
  const language = useLanguage();
  return (error) => {
    if (!(error instanceof ApiError)) return `${t.statuses.other} ${error instanceof Error ? error.message : ""}`;
    if (error.body.causes) return renderCauses(error.body.causes as Cause[], language);
    if (error.body.unpublished) return t.unpublished;
    const errors: Record<string, string> = t.errors;
    const statuses: Record<number, string> = t.statuses;
    const known = errors[error.code];
    if (known) return known;
    const general = statuses[error.status] ?? t.statuses.other;
    // A detail that names its language is a stock phrase.
    const isReadable = language === "en" || language === error.body.language?.split("-")[0];
    return isReadable ? `${general} ${error.message}` : (PROBLEMS_IN_SPANISH[error.code] ?? general);
  };
}
