import { connectBack, type Part, questionsBefore, setIn, waysOf, withoutWayBack } from "#edit";
import { Field, type Option } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { ValueSelect } from "../forms/boxes.tsx";
import { DurationBox } from "../forms/duration-box.tsx";
import { useStepStrings } from "./strings.ts";

const USUAL_DELAY = "14d";

/** Makes the one way out of a wait a way back, as in "test the water again tomorrow". */
export function AfterWaitBox({ id }: { id: string }) {
  const t = useStepStrings();
  const { project, words, edit } = useEditing();
  const [way, ...others] = waysOf(project, id).filter(({ kind }) => kind !== "then");
  const earlier = questionsBefore(project, id).map((step): Option => [step, t.askAgainFrom(words.step(step))]);
  if (!way || others.length > 0 || earlier.length === 0) return null;
  const pick = (to: string) =>
    edit((now) => {
      if (!way.laps) return connectBack(now, way, to);
      return to ? setIn(now, [...way.path, "to"], to) : withoutWayBack(now, way);
    });
  return (
    <Field label={t.afterWait} hint={way.laps !== undefined && t.afterWaitHint(way.laps)}>
      <ValueSelect name="back" value={(way.laps && way.to) || ""} options={[["", t.goOn], ...earlier]} onPick={pick} />
    </Field>
  );
}

/** An ending has a `result`, or asks whether it helped: at once, or after `feedback_after`. */
export function EndingBox({ node: { path, data } }: { node: Part }) {
  const t = useStepStrings();
  const { at, write } = useEditing();
  const isLater = data.has("feedback_after");
  const { "": atOnce, ...results } = t.results;
  const pick = (how: string) =>
    write((now) => {
      const timed = setIn(now, [...path, "feedback_after"], how === "later" ? USUAL_DELAY : undefined);
      return setIn(timed, [...path, "result"], how === "later" ? undefined : how || undefined);
    });
  return (
    <>
      <Field label={t.result}>
        <ValueSelect
          name="result"
          value={String(data.get("result") ?? (isLater ? "later" : ""))}
          options={[["", atOnce], ["later", t.askLater], ...Object.entries(results)]}
          onPick={pick}
        />
      </Field>
      {isLater && (
        <DurationBox
          binding={at(...path, "feedback_after")}
          name="feedback_after"
          label={t.askAfter}
          hint={t.askAfterHint}
        />
      )}
    </>
  );
}
