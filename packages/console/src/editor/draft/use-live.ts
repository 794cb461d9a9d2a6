import { useEffect } from "react";
import type { Publication, VersionList } from "#protocol";
import { useTenant } from "../../kit/index.ts";
import { useDraft } from "./use-draft.ts";
import { areSame, fetchLive, isUntouched } from "./work.ts";

/** An untouched draft follows the live version. For an edited one, gives the publication that it has yet to take in. */
export function useLive({ live, items: [latest] }: VersionList): Publication | undefined {
  const path = useTenant().base;
  const { base, changed, store } = useDraft();
  const behind = live !== base.version;
  const untouched = changed.length === 0;

  // biome-ignore lint/correctness/useExhaustiveDependencies: a discarded draft follows too
  useEffect(() => {
    if (!behind) return;
    let wanted = true;
    // The list at hand may be the older of the two, as just after publishing, so the server is asked again.
    fetchLive(path)
      .then((published) => {
        // So does one that has become the live version, as after a trial.
        const draft = store.current();
        if (wanted && (isUntouched(draft) || areSame(published.sources, draft.sources))) store.rebase(published);
      })
      // Publishing meets the same news as a 409.
      .catch(() => {});
    return () => {
      wanted = false;
    };
  }, [behind, untouched, path, store]);
  return behind && !untouched ? latest : undefined;
}
