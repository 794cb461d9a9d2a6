import type { Analytics } from "#protocol";
import { FatesBar } from "./fates.tsx";
import { Figure } from "./figure.tsx";
import { useAnalyticsStrings } from "./strings.ts";
import { useFormats } from "./use-formats.ts";

/** How often each table of signs named a candidate, and how often it ended unsure. */
export function Tables({ data: { tables } }: { data: Analytics }) {
  const words = useAnalyticsStrings().tables;
  const { count, share } = useFormats();
  if (tables.length === 0) return null;
  const items = tables.map((table) => ({ ...table, total: table.identified + table.unsure }));
  const rows = items.map(({ name, identified, unsure, total }) => [
    name,
    count(identified),
    count(unsure),
    share(unsure, total),
  ]);
  return (
    <Figure id="tables" words={{ ...words, none: "" }} rows={rows}>
      <ul className="plain-list stack tight">
        {items.map(({ node, name, unsure, total }) => (
          <li key={node} data-table={node} data-unsure={unsure}>
            <span className="row spread small">
              <span dir="auto">{name}</span>
              <span className="muted">{words.unsureIn(count(unsure), count(total), share(unsure, total))}</span>
            </span>
            <FatesBar parts={[["abandoned", unsure]]} total={total} />
          </li>
        ))}
      </ul>
    </Figure>
  );
}
