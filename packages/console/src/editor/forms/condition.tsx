import { Plus, X } from "lucide-react";
import { type Dict, dictOf, isDict, joinCondition, readYaml, splitCondition, toYaml } from "#edit";
import { Button, type Option, RemoveButton, useStoredState } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import type { About } from "../editing/flow-words.ts";
import { useEditingStrings } from "../editing/strings.ts";
import { BOUNDS, isNested, readRow, type Test, type TestRow, writeRow } from "../editing/test-row.ts";
import type { Binding } from "./binding.ts";
import { readNumeral, readWord, ValueSelect } from "./boxes.tsx";
import { DraftInput } from "./draft-input.tsx";
import { useFormStrings } from "./strings.ts";
import { type Subjects, useSubjects } from "./subjects.ts";

interface Props {
  binding: Binding;
  about: About;
  /** No row may compare with an answer. */
  fixedOnly?: boolean;
}

/** Rows of subject, test and value. There is always at least one row, and every row is complete. */
export function Condition({ binding, about, fixedOnly }: Props) {
  const t = useFormStrings();
  const subjects = useSubjects(about);
  const { mode, parts } = splitCondition(binding.data);
  const write = (next: readonly Dict[], tag?: string) => binding.set(joinCondition({ mode, parts: next }), tag);
  const fresh = (skipped: number) => {
    const unused = subjects.names.filter((name) => !parts.some((part) => part.has(name)));
    return writeRow(subjects.rowFor(unused[skipped] ?? subjects.names[0] ?? ""));
  };

  function controlFor(part: Dict, at: number) {
    const own: Binding = { data: part, set: (data, tag) => write(parts.with(at, dictOf(data)), tag) };
    if (isNested(part)) return <Condition binding={own} about={about} fixedOnly={fixedOnly} />;
    const row = readRow(part);
    if (!row) return <AsYaml binding={own} />;
    const comparable = fixedOnly ? [] : subjects.othersFor(row);
    return (
      <Row
        row={row}
        subjects={subjects}
        comparable={comparable}
        onChange={(next, tag) => own.set(writeRow(next), tag)}
      />
    );
  }

  return (
    <div className="form-condition">
      {parts.length > 1 && (
        <ValueSelect
          name="mode"
          aria-label={t.mode}
          value={mode}
          options={Object.entries(t.modes)}
          onPick={(next) => binding.set(joinCondition({ mode: next as typeof mode, parts }))}
        />
      )}
      {parts.map((part, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row is known by its place
        <div key={at} className="form-test">
          {controlFor(part, at)}
          {parts.length > 1 && (
            <RemoveButton icon={X} label={t.removeTest} onRemove={() => write(parts.toSpliced(at, 1))} />
          )}
        </div>
      ))}
      <div className="row">
        <Button variant="quiet" icon={Plus} data-action="add-test" onClick={() => write([...parts, fresh(0)])}>
          {t.addTest}
        </Button>
        {parts.length > 1 && (
          <Button
            variant="quiet"
            icon={Plus}
            data-action="add-group"
            onClick={() => write([...parts, new Map([[mode === "all" ? "any" : "all", [fresh(0), fresh(1)]]])])}
          >
            {t.addGroup}
          </Button>
        )}
      </div>
    </div>
  );
}

interface RowProps {
  row: TestRow;
  subjects: Subjects;
  /** The fields and computed values that can stand for its value. */
  comparable: readonly string[];
  onChange(row: TestRow, tag?: string): void;
}

/** Keeps a field apart from a value of the same name, in a list that offers both. */
const fieldKey = (name: string) => `{{ ${name} }}`;

function Row({ row, subjects, comparable, onChange }: RowProps) {
  const { words } = useEditing();
  const t = useFormStrings();
  const { tests, joins } = useEditingStrings();
  const { subject, test, values, other } = row;
  const choices = subjects.choicesFor(subject);
  const keys = values.map((value) => subjects.keyOf(subject, value));
  const others = choices.filter(([key]) => !keys.includes(key));
  const set = (next: readonly string[], tag?: string) => onChange({ ...row, values: next }, tag);
  const isNumber = subjects.isNumber(row) && !values.includes("unsure");
  const join = joins[test === "has" ? "all" : "any"];
  const fields = values.length > 1 ? [] : [...new Set([...comparable, ...(other === undefined ? [] : [other])])];
  const fieldOptions = fields.map((name): Option => [fieldKey(name), `[${words.field(name)}]`]);
  /** Compares with the field that `key` stands for, and otherwise takes the values that are given. */
  function pick(key: string, fixed: readonly string[]) {
    const field = fields.find((name) => fieldKey(name) === key);
    onChange(field === undefined ? { subject, test, values: fixed } : { subject, test, values: [], other: field });
  }

  return (
    <div className="row">
      <ValueSelect
        name="subject"
        aria-label={t.subject}
        value={subject}
        options={subjects.options()}
        onPick={(name) => onChange(subjects.rowFor(name))}
      />
      <ValueSelect
        name="test"
        aria-label={t.test}
        value={test}
        options={[...new Set([...subjects.testsFor(subject), test])].map((each): Option => [each, tests[each]])}
        onPick={(next) => onChange(subjects.withTest(row, next as Test))}
      />
      {(other !== undefined || (choices.length === 0 && fields.length > 0)) && (
        <ValueSelect
          name="other"
          aria-label={t.comparedWith}
          value={other === undefined ? "" : fieldKey(other)}
          options={[...(choices.length > 0 ? choices : [["", t.fixedValue] as const]), ...fieldOptions]}
          onPick={(key) => pick(key, key ? [key] : subjects.rowFor(subject, test).values)}
        />
      )}
      {keys.map((key, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a value is known by its place
        <span key={at} className="row">
          {at > 0 && join}
          {choices.length > 0 ? (
            <ValueSelect
              name="value"
              aria-label={t.value}
              value={key}
              options={[
                ...choices.filter(([each]) => each === key || !keys.includes(each)),
                ...(keys.length > 1 ? [["", t.dropValue] as const] : []),
                ...fieldOptions,
              ]}
              onPick={(next) => pick(next, next ? values.with(at, next) : values.toSpliced(at, 1))}
            />
          ) : (
            <DraftInput
              name="value"
              aria-label={t.value}
              {...(isNumber && { type: "number", step: "any" })}
              value={key}
              read={isNumber ? readNumeral : readWord(true)}
              onWrite={(next, tag) => set(values.with(at, next), tag)}
            />
          )}
          {isNumber && subjects.unitOf(subject)}
        </span>
      ))}
      {keys.length > 0 && others.length > 1 && !BOUNDS.some((each) => each === test) && (
        <Button variant="quiet" data-action="add-value" onClick={() => set([...values, others[0]?.[0] ?? ""])}>
          {`${join}…`}
        </Button>
      )}
    </div>
  );
}

/** A part of a condition that no row can show. It goes into the draft only while it parses. */
function AsYaml({ binding }: { binding: Binding }) {
  const t = useFormStrings();
  const read = (text: string) => {
    const data = readYaml(text)?.data;
    return isDict(data) && data.size > 0 ? toYaml(data).trim() : undefined;
  };
  const value = toYaml(binding.data ?? null).trim();
  // Keyed by the condition that it was typed over, so that it never hides one that has changed since.
  const unfinished = useStoredState(`condition/${value}`, "");
  return (
    <DraftInput
      lines
      unfinished={unfinished}
      className="form-yaml"
      spellCheck={false}
      aria-label={t.asYaml}
      value={value}
      read={read}
      onWrite={(text, tag) => binding.set(readYaml(text)?.data, tag)}
    />
  );
}
