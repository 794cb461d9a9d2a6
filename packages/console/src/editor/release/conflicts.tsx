import { useEffect, useState } from "react";
import type { Conflict, Side } from "#protocol";
import { Button, Failure, Loading, Picture, ProblemNotice, useAction, useTenant } from "../../kit/index.ts";
import { merge, type Three } from "../draft/merge.ts";
import { isPicture, pictureFrom, type Sources } from "../draft/sources.ts";
import { useStrings } from "../strings.ts";

const SIDES = ["theirs", "mine", "both"] as const;

interface Props extends Three {
  /** What to call their side. */
  other: string;
  onMerged(sources: Sources): void;
  onClose(): void;
}

/** Asks which side is to stand wherever both changed the same thing. */
export function Conflicts({ base, mine, theirs, other, onMerged, onClose }: Props) {
  const t = useStrings();
  const path = useTenant().base;
  const [found, setFound] = useState<{ conflicts?: readonly Conflict[]; error?: unknown }>();
  const [sides, setSides] = useState<Readonly<Record<number, Side>>>({});
  const [tries, setTries] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `tries` is there to ask again
  useEffect(() => {
    let wanted = true;
    setFound(undefined);
    setSides({});
    merge(path, { base, mine, theirs }).then(
      (merged) => wanted && setFound(merged),
      (error) => wanted && setFound({ error }),
    );
    return () => {
      wanted = false;
    };
  }, [path, base, mine, theirs, tries]);
  const { conflicts, error } = found ?? {};
  const chosen = conflicts?.flatMap((_, at) => sides[at] ?? []) ?? [];
  const finish = useAction(async () => onMerged((await merge(path, { base, mine, theirs }, chosen)).sources), {
    inline: true,
  });
  if (!conflicts) return error ? <Failure error={error} onRetry={() => setTries(tries + 1)} /> : <Loading />;

  return (
    <>
      {conflicts.map((conflict, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a conflict is known by its place
        <fieldset key={at} className="editor-conflict">
          <legend>{t.conflict([conflict.file, ...conflict.path].join(" › "))}</legend>
          {SIDES.slice(0, conflict.both ? 3 : 2).map((side) => (
            <div key={side}>
              <label className="check">
                <input
                  type="radio"
                  name={`conflict-${at}`}
                  value={side}
                  onChange={() => setSides({ ...sides, [at]: side })}
                />
                {side === "theirs" ? other : t.sides[side]}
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
      <div className="stack tight editor-decision">
        <ProblemNotice error={finish.error} />
        <div className="row spread">
          <span className="muted small">{conflicts.length > 0 ? t.chooseSides : t.noConflicts}</span>
          <div className="row">
            <Button onClick={onClose}>{t.cancel}</Button>
            <Button
              variant="primary"
              data-action="merge"
              disabled={chosen.length < conflicts.length}
              busy={finish.busy}
              onClick={finish.run}
            >
              {t.merge}
            </Button>
          </div>
        </div>
      </div>
    </>
  );
}
