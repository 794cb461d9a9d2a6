import { useEffect, useState } from "react";
import type { CatalogueRequest, CatalogueView } from "#protocol";
import { api, useLanguage, useTenant } from "../../kit/index.ts";
import { useDraft } from "../draft/use-draft.ts";

export type Request = Omit<CatalogueRequest, "sources" | "language">;

/** The draft's products as they would be after `request`. It is asked again when the draft changes, in this tab or another. */
export function useCatalogue(request: Request | undefined) {
  const { base } = useTenant();
  const language = useLanguage();
  const { sources } = useDraft();
  const [tries, setTries] = useState(0);
  const [state, setState] = useState<{ view?: CatalogueView; error?: unknown; stale: boolean }>({ stale: true });
  // biome-ignore lint/correctness/useExhaustiveDependencies: `tries` is there to ask again
  useEffect(() => {
    const life = new AbortController();
    setState(({ view }) => ({ view, stale: true }));
    if (request) {
      api<CatalogueView>("POST", `${base}/draft/catalogue`, { sources, language, ...request }, life.signal).then(
        (view) => setState({ view, stale: false }),
        (error) => life.signal.aborted || setState({ error, stale: true }),
      );
    }
    return () => life.abort();
  }, [base, sources, language, request, tries]);
  return { ...state, retry: () => setTries(tries + 1) };
}
