import { type Data, dataOf, getIn, listOf, type Path, type Project, setIn, typeOf, valuesOf } from "#edit";
import type { Outdated } from "#protocol";
import {
  api,
  Button,
  ErrorNotice,
  labelFor,
  Notice,
  Table,
  useFormAction,
  useRequest,
  useTenant,
} from "../../kit/index.ts";
import type { Sources } from "../draft/sources.ts";
import { type Operation, useEditing } from "../editing/editing.ts";
import { ValueSelect } from "../forms/boxes.tsx";
import { useReleaseStrings } from "./strings.ts";
import { useExpectationWords } from "./use-expectation-words.ts";

type Item = Outdated["items"][number];

const pathOf = (project: Project, { file, name }: Item): Path => [
  file,
  listOf(project.get(file)).findIndex((test) => getIn(test, ["name"]) === name),
];

function accepted(project: Project, item: Item): Project {
  const expectations = item.changes.flatMap(({ turn, after }) =>
    Object.entries(after).map(
      ([key, value]) => [[...pathOf(project, item), "turns", turn, "expect", key], value] as const,
    ),
  );
  return expectations.reduce((next, [path, value]) => setIn(next, path, dataOf(value)), project);
}

/** Adds an answer that is known when the chat opens. `turns` is written again, so that it stays last. */
function answered(project: Project, item: Item, field: string, value: Data): Project {
  const path = pathOf(project, item);
  const turns = getIn(project, [...path, "turns"]);
  const next = setIn(setIn(project, [...path, "answers", field], value), [...path, "turns"], undefined);
  return setIn(next, [...path, "turns"], turns, true);
}

/** The golden conversations that a draft breaks, before and after in words, and what can be done about each. */
export function OutdatedTests({ sources }: { sources: Sources }) {
  const t = useReleaseStrings().outdated;
  const path = `${useTenant().base}/draft/outdated`;
  const { project, words, apply } = useEditing();
  const { last, error } = useRequest((signal) => api<Outdated>("POST", path, { sources }, signal), [path, sources]);
  const items = last?.items ?? [];
  const change = useFormAction(async (operation: Operation) => apply(operation));

  const describe = useExpectationWords();
  const asked = [...new Set(items.flatMap(({ asks }) => asks ?? []))];
  return (
    <section className="stack" data-part="outdated">
      <h3>{t.title}</h3>
      <ErrorNotice error={error ?? change.error} />
      {asked.map((field) => {
        const own = items.filter(({ asks }) => asks === field);
        const written = (value: string) => (typeOf(project, field) === "list" && value !== "unsure" ? [value] : value);
        return (
          <Notice key={field} className="row spread" data-asks={field}>
            {t.asks(words.field(field), own.length)}
            <ValueSelect
              aria-label={t.answer}
              value=""
              options={[
                ["", t.answer],
                ...[...valuesOf(project, field), "unsure"].map((value) => [value, words.value(field, value)] as const),
              ]}
              onPick={(value) =>
                change.run((now) => own.reduce((next, item) => answered(next, item, field, written(value)), now))
              }
            />
          </Notice>
        );
      })}
      {items.map((item) => (
        <div key={item.file + item.name} className="editor-card" data-test={item.name}>
          <div className="row spread">
            <strong>{item.name}</strong>
            {item.stops ? (
              <Button
                data-action="remove-test"
                onClick={() => change.run((now) => setIn(now, pathOf(now, item), undefined))}
              >
                {t.remove}
              </Button>
            ) : (
              <Button data-action="accept" onClick={() => change.run((now) => accepted(now, item))}>
                {t.accept}
              </Button>
            )}
          </div>
          {item.stops && <p className="muted">{t.stops}</p>}
          {item.changes.length > 0 && (
            <Table label={item.name} head={t.head}>
              {item.changes.flatMap(({ turn, before, after }) =>
                Object.keys(before).map((key) => (
                  <tr key={`${turn} ${key}`}>
                    <td>{turn + 1}</td>
                    <td>{labelFor(t.keys, key)}</td>
                    <td>{describe(key, before[key])}</td>
                    <td>{describe(key, after[key])}</td>
                  </tr>
                )),
              )}
            </Table>
          )}
        </div>
      ))}
    </section>
  );
}
