import { useMemo, useState } from "react";
import type { Publication } from "#protocol";
import { Button, Dialog, Loaded, Picture, Time, toast, useApi, useTenant } from "../../kit/index.ts";
import { merge, type Side } from "../draft/merge.ts";
import { isPicture, type Published, pictureFrom } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";
import { useStrings } from "../strings.ts";
import { Diff } from "./diff.tsx";

const SIDES = ["theirs", "mine", "both"] as const;

/** Shows what someone else published under this draft, and joins the two. */
export function MergeDialog({ live, onClose }: { live: Publication; onClose(): void }) {
  const t = useStrings();
  const query = useApi<Published>(`${useTenant().base}/versions/${live.version}`);
  return (
    <Dialog wide title={t.mergeTitle} onClose={onClose}>
      <p className="muted">
        {t.origin(live.from, live.by)} · <Time at={live.at} />
      </p>
      <Loaded query={query}>{(theirs) => <Choices key={theirs.version} theirs={theirs} onClose={onClose} />}</Loaded>
    </Dialog>
  );
}

function Choices({ theirs, onClose }: { theirs: Published; onClose(): void }) {
  const t = useStrings();
  const { base, sources, store } = useDraft();
  const { conflicts, resolve } = useMemo(() => merge(base.sources, sources, theirs.sources), [base, sources, theirs]);
  const [sides, setSides] = useState<Readonly<Record<number, Side>>>({});
  const chosen = conflicts.flatMap((_, at) => sides[at] ?? []);

  function finish() {
    store.rebase(theirs, resolve(chosen));
    toast(t.merged);
    onClose();
  }

  return (
    <>
      <h3>{t.theirChanges}</h3>
      <Diff before={base.sources} after={theirs.sources} />
      {conflicts.map((conflict, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a conflict is known by its place
        <fieldset key={at} className="editor-conflict">
          <legend>{t.conflict(conflict.file)}</legend>
          {SIDES.slice(0, isPicture(conflict.file) ? 2 : 3).map((side) => (
            <div key={side}>
              <label className="check">
                <input
                  type="radio"
                  name={`conflict-${at}`}
                  value={side}
                  onChange={() => setSides({ ...sides, [at]: side })}
                />
                {t.sides[side]}
              </label>
              {side !== "both" &&
                (isPicture(conflict.file) && conflict[side] ? (
                  <Picture address={pictureFrom(conflict[side])} />
                ) : (
                  <pre className="editor-excerpt">{conflict[side] || t.nothing}</pre>
                ))}
            </div>
          ))}
        </fieldset>
      ))}
      <div className="row spread editor-decision">
        <span className="muted small">{conflicts.length > 0 ? t.chooseSides : t.noConflicts}</span>
        <div className="row">
          <Button onClick={onClose}>{t.cancel}</Button>
          <Button variant="primary" data-action="merge" disabled={chosen.length < conflicts.length} onClick={finish}>
            {t.merge}
          </Button>
        </div>
      </div>
    </>
  );
}
