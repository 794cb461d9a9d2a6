import { addOption, cellIn, cellWith, marksIn, namesOf, setCell, typeOf, valuesOf, type WrittenMark } from "#edit";
import { Button, Checkbox, Dialog } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { FindingList } from "../editing/finding-list.tsx";
import { LockableForm } from "../editing/locked.tsx";
import { hasOptions } from "../fields/new-field.tsx";
import type { Binding } from "../forms/binding.ts";
import { LinesBox } from "../forms/boxes.tsx";
import type { SignSheet } from "./sheet.ts";
import { useSignStrings } from "./strings.ts";

interface Props {
  sheet: SignSheet;
  row: string;
  sign: string;
  onClose(): void;
}

interface MarksProps {
  sign: string;
  marks: readonly WrittenMark[];
  onChange(marks: readonly WrittenMark[], tag?: string): void;
}

export function CellDialog({ sheet, row, sign, onClose }: Props) {
  const t = useSignStrings();
  const { project, words, write } = useEditing();
  const marks = marksIn(cellIn(sheet.table, row, sign));
  const Marks = valuesOf(project, sign).length > 0 ? Choices : Ranges;
  const change = (next: readonly WrittenMark[], tag?: string) =>
    write((now) => setCell(now, sheet.file, row, sign, cellWith(next)), tag);
  return (
    <Dialog title={`${sheet.nameOf(row)}: ${words.field(sign)}`} onClose={onClose}>
      <FindingList here findings={sheet.findingsAt({ row, sign })} />
      <LockableForm>
        <Marks sign={sign} marks={marks} onChange={change} />
        <div className="row end">
          <Button variant="quiet" data-action="clear-cell" onClick={() => change([])}>
            {t.clear}
          </Button>
          <Button variant="primary" data-action="done" onClick={onClose}>
            {t.done}
          </Button>
        </div>
      </LockableForm>
    </Dialog>
  );
}

const FITS = ["usual", "rare", "never"] as const;
type Fit = (typeof FITS)[number];

function Choices({ sign, marks, onChange }: MarksProps) {
  const t = useSignStrings();
  const { project, words, write } = useEditing();
  const values = valuesOf(project, sign);
  const listed = [...new Set([...values, ...marks.map(({ text }) => text)])];
  function fitOf(value: string): Fit {
    const own = marks.filter(({ text }) => text === value);
    if (own.length === 0) return "never";
    return own.every(({ isRare }) => isRare) ? "rare" : "usual";
  }
  function mark(value: string, fit: Fit) {
    const having = (wanted: Fit) => listed.filter((each) => (each === value ? fit : fitOf(each)) === wanted);
    onChange([
      ...having("usual").map((text) => ({ text, isRare: false })),
      ...having("rare").map((text) => ({ text, isRare: true })),
    ]);
  }
  return (
    <>
      <div className="sign-choices">
        {listed.map((value) => (
          <div key={value} role="radiogroup" aria-label={words.value(sign, value)} data-value={value}>
            <span dir="auto">
              {words.value(sign, value)}{" "}
              {!values.includes(value) && hasOptions(typeOf(project, sign)) && (
                <Button data-action="make-option" onClick={() => write((now) => addOption(now, sign, value).project)}>
                  {t.makeOption}
                </Button>
              )}
            </span>
            {FITS.map((fit) => (
              <Checkbox
                key={fit}
                type="radio"
                name={`fit-${value}`}
                value={fit}
                checked={fitOf(value) === fit}
                onCheck={() => mark(value, fit)}
              >
                {t.fits[fit]}
              </Checkbox>
            ))}
          </div>
        ))}
      </div>
      <p className="muted small">{t.cellHint}</p>
    </>
  );
}

function Ranges({ sign, marks, onChange }: MarksProps) {
  const t = useSignStrings();
  const unit = useEditing().words.unit(sign);
  const box = (fit: "usual" | "rare") => {
    const isRare = fit === "rare";
    const binding: Binding = {
      data: marks.flatMap((mark) => (mark.isRare === isRare ? mark.text : [])),
      set(data, tag) {
        const own = namesOf(data).map((text) => ({ text, isRare }));
        const others = marks.filter((mark) => mark.isRare !== isRare);
        onChange(isRare ? [...others, ...own] : [...own, ...others], tag);
      },
    };
    return { binding, name: fit, label: unit ? `${t.fits[fit]} (${unit})` : t.fits[fit] };
  };
  return (
    <>
      <div className="form-pair">
        <LinesBox {...box("usual")} />
        <LinesBox {...box("rare")} />
      </div>
      <p className="muted small">{t.rangesHint}</p>
    </>
  );
}
