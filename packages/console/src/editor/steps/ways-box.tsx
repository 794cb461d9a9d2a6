import { GitBranchPlus, Split } from "lucide-react";
import { useState } from "react";
import {
  addEdge,
  answeredAt,
  connect,
  dictOf,
  getIn,
  ownsField,
  type Part,
  setCondition,
  setOnExit,
  splitByAnswer,
  typeOf,
  unsplitAnswers,
  type Way,
  waysOf,
  withoutWayBack,
} from "#edit";
import { Button, RemoveButton } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { writeRow } from "../editing/test-row.ts";
import type { Binding } from "../forms/binding.ts";
import { LinesBox, NumberBox } from "../forms/boxes.tsx";
import { Condition } from "../forms/condition.tsx";
import { Disclosure } from "../forms/disclosure.tsx";
import { OrderButtons } from "../forms/order-buttons.tsx";
import { useFormStrings } from "../forms/strings.ts";
import { useSubjects } from "../forms/subjects.ts";
import { FieldGroup } from "../forms/text-box.tsx";
import { OutcomeBox } from "./outcome-box.tsx";
import { useStepStrings } from "./strings.ts";
import { WayTarget } from "./way-target.tsx";

/** Every way out of a step, in the order in which they are tried. */
export function WaysBox({ id, node: { data } }: { id: string; node: Part }) {
  const t = useStepStrings();
  const { project, words, edit } = useEditing();
  const subjects = useSubjects("facts");
  const [added, setAdded] = useState<string>();
  const ways = waysOf(project, id);
  const conditional = ways.filter(({ when, to }) => when && to !== undefined).length;
  const asked = answeredAt(data);
  const [subject] = asked === undefined ? subjects.names : [asked];
  const hasOneWay = data.has("identify") ? ways.some(({ when, to }) => !when && to) : data.has("next");
  const isChoice = ["enum", "boolean"].includes(typeOf(project, asked ?? "") ?? "");
  const splits = hasOneWay && isChoice && unsplitAnswers(project, id).length > 0;

  function add(about: string) {
    setAdded(String(conditional));
    edit((now) => addEdge(now, id, writeRow(subjects.rowFor(about))));
  }

  return (
    <FieldGroup label={t.ways} hint={conditional > 1 && t.waysHint} name="ways">
      <div className="form-items">
        {ways.map((way) => (
          <div key={way.key} className="step-way" data-way={way.key}>
            {way.to === undefined || way.kind === "then" ? (
              <p>{words.way(way)}</p>
            ) : (
              <Disclosure key={String(way.key === added)} name="way" summary={words.way(way)} open={way.key === added}>
                <WayDetails way={way} conditional={conditional} asks={data.has("ask")} />
              </Disclosure>
            )}
            <WayTarget way={way} />
          </div>
        ))}
      </div>
      {!ownsField(data) && subject !== undefined && (
        <div className="row">
          {splits && (
            <Button
              variant="quiet"
              icon={Split}
              data-action="split"
              onClick={() => edit((now) => splitByAnswer(now, id))}
            >
              {t.split}
            </Button>
          )}
          <Button variant="quiet" icon={GitBranchPlus} data-action="add-way" onClick={() => add(subject)}>
            {t.addWay}
          </Button>
        </div>
      )}
    </FieldGroup>
  );
}

function WayDetails({ way, conditional, asks }: { way: Way; conditional: number; asks: boolean }) {
  const t = useStepStrings();
  const forms = useFormStrings();
  const { project, edit, write, at } = useEditing();
  const { path, when, laps, kind } = way;
  const binding = (key: string): Binding => ({
    data: dictOf(getIn(project, path)).get(key),
    set: (data, tag) => write((now) => setOnExit(now, path, key, data), tag),
  });
  const own = binding("example_message");
  const examples = kind === "next" && asks && !own.data ? at(...path.slice(0, -1), "example_message") : own;
  const condition: Binding = {
    data: when,
    set: (data, tag) => write((now) => setCondition(now, way, data ?? null), tag),
  };
  return (
    <>
      {when && <Condition binding={condition} about="facts" />}
      <LinesBox binding={examples} name="examples" label={forms.examples} hint={forms.examplesHint} />
      <OutcomeBox binding={binding("outcome")} />
      {laps !== undefined && (
        <NumberBox required binding={binding("at_most")} name="at_most" label={t.atMost} range={[1, 5]} />
      )}
      <div className="row end">
        {laps !== undefined && (
          <Button variant="quiet" data-action="no-way-back" onClick={() => edit((now) => withoutWayBack(now, way))}>
            {t.noWayBack}
          </Button>
        )}
        {when && <OrderButtons path={path} index={Number(path.at(-1))} count={conditional} />}
        <RemoveButton label={t.removeWay} onRemove={() => edit((now) => connect(now, way, undefined))} />
      </div>
    </>
  );
}
