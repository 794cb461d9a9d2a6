import type { Analytics } from "#protocol";
import { FatesBar, FatesKey } from "./fates.tsx";
import { Figure } from "./figure.tsx";
import { useAnalyticsStrings } from "./strings.ts";
import { useFormats } from "./use-formats.ts";

const MAX_DRAWN = 10;

type Item = Analytics["advice"][keyof Analytics["advice"]][number];

const idOf = (item: Item) =>
  "id" in item ? item.id : [...item.identified.map(({ value }) => value), item.ending].join("/");

/** Each bar is all who were advised: those for whom it worked, those for whom it did not, and those yet to say. */
export function Advice({ data, by }: { data: Analytics; by: keyof Analytics["advice"] }) {
  const t = useAnalyticsStrings();
  const { count, share } = useFormats();
  const { [by]: words, columns, workedFor, noAnswer, advised: advisedTimes, key } = t.advice;
  const items: readonly Item[] = data.advice[by];
  const rows = items.map(({ name, advised, answered, worked, did_not }) => [
    name,
    ...[advised, answered, worked, did_not].map(count),
    answered > 0 ? share(worked, answered) : "–",
  ]);
  return (
    <Figure id={`advice-${by}`} words={{ ...words, head: [words.subject, ...columns] }} rows={rows}>
      <ul className="plain-list stack tight">
        {items.slice(0, MAX_DRAWN).map((item) => {
          const { name, advised, answered, worked, did_not } = item;
          return (
            <li
              key={idOf(item)}
              data-advice={idOf(item)}
              data-advised={advised}
              data-worked={worked}
              data-did-not={did_not}
            >
              <span className="row spread small">
                <span dir="auto">{name}</span>
                <span className="muted">
                  {answered > 0 ? workedFor(count(worked), count(answered), share(worked, answered)) : noAnswer} ·{" "}
                  {advisedTimes(count(advised))}
                </span>
              </span>
              <FatesBar parts={Object.entries({ resolved: worked, unresolved: did_not })} total={advised} />
            </li>
          );
        })}
      </ul>
      {items.length > MAX_DRAWN && <p className="small muted">{t.more(items.length - MAX_DRAWN)}</p>}
      <FatesKey labels={Object.entries(key)} />
    </Figure>
  );
}
