import { useEffect, useState } from "react";
import type { CatalogueRequest, CatalogueView } from "#protocol";
import { api, useLanguage, useTenant } from "../../kit/index.ts";
import type { Sources } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";

export const AS_IT_IS = {};

export type Request = Omit<CatalogueRequest, "sources" | "language">;

/** The products of the draft, or `of` other files, as they would be after `request`. It is asked again when those change. */
export function useCatalogue(request: Request | undefined, of?: Sources) {
  const { base } = useTenant();
  const language = useLanguage();
  const draft = useDraft();
  const sources = of ?? draft.sources;
  const [tries, setTries] = useState(0);
  const [state, setState] = useState<{ view?: CatalogueView; error?: unknown; stale: boolean }>({ stale: true });
  useEffect(() => {
    const life = new AbortController();
    setState(({ view }) => ({ view, stale: true }));
    if (request) {
      api<CatalogueView>("POST", `${base}/draft/catalogue`, { sources, language, ...request }, life.signal).then(
        (view) => setState({ view, stale: false }),
        (error) => life.signal.aborted || setState(({ view }) => ({ view: of && view, error, stale: true })),
      );
    }
    addEventListener("online", () => setTries(tries + 1), life);
    return () => life.abort();
  }, [base, sources, of, language, request, tries]);
  return { ...state, retry: () => setTries(tries + 1) };
}
