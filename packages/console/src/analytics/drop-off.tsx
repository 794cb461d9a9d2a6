import { useState } from "react";
import { Link } from "wouter";
import type { Analytics } from "#protocol";
import { useStandingWords } from "../inbox/standing-words.ts";
import { PublishedMap, Select, useNodeLabel } from "../kit/index.ts";
import { Figure } from "./figure.tsx";
import { useAnalyticsStrings } from "./strings.ts";
import { useFormats } from "./use-formats.ts";
import { useListLink } from "./use-list-link.ts";

const MAX_LISTED = 7;
const RESULTS = ["abandoned", "resolved", "unresolved", "handed_off"] as const;
type Result = (typeof RESULTS)[number];

/** The nodes at which conversations had this result, the most frequent first. */
function placesOf({ drop_off, ended }: Analytics, result: Result) {
  const reached = new Map(drop_off.map(({ node, reached }) => [node, reached]));
  return ended
    .filter(({ resolution }) => resolution === result)
    .map(({ node, sessions }) => ({ node, reached: reached.get(node) ?? sessions, here: sessions }));
}

export function DropOff({ data }: { data: Analytics }) {
  const t = useAnalyticsStrings();
  const { count, share } = useFormats();
  const { many } = useStandingWords();
  const listOf = useListLink(data);
  const nodeLabel = useNodeLabel();
  const [selected, select] = useState<string>();
  const [chosen, choose] = useState<Result>();
  const results = RESULTS.filter((each) => placesOf(data, each).length > 0);
  const result = results.find((each) => each === chosen) ?? results[0] ?? "abandoned";
  const nodes = placesOf(data, result);
  const linkTo = (node: string, text: string) => {
    const href = listOf({ resolution: result, ended_at: node });
    return href && <Link href={href}>{text}</Link>;
  };
  const rows = nodes.map(({ node, reached, here }) => [
    linkTo(node, nodeLabel(node)) ?? nodeLabel(node),
    count(reached),
    count(here),
    share(here, reached),
  ]);
  return (
    <Figure id="drop-off" words={{ ...t.dropOff, head: t.dropOff.head(many[result]) }} rows={rows}>
      <div className="analytics-drop-off" data-shown={result}>
        <PublishedMap counts={Object.fromEntries(nodes.map(({ node, here }) => [node, here]))} selected={selected} />
        <div className="stack tight">
          <Select
            name="fate"
            aria-label={t.dropOff.title}
            value={result}
            options={results.map((each) => [each, many[each]])}
            onPick={(picked) => {
              choose(picked as Result);
              select(placesOf(data, picked as Result)[0]?.node);
            }}
          />
          <ol className="plain-list">
            {nodes.slice(0, MAX_LISTED).map(({ node, reached, here }) => (
              <li key={node}>
                <button type="button" aria-pressed={node === selected} onClick={() => select(node)}>
                  <strong data-node={node}>{nodeLabel(node)}</strong>
                  <span className="small muted">
                    {t.dropOff.left(count(here), count(reached), share(here, reached))}
                  </span>
                </button>
              </li>
            ))}
          </ol>
          {nodes.length > MAX_LISTED && <p className="small muted">{t.more(nodes.length - MAX_LISTED)}</p>}
          {selected && linkTo(selected, t.dropOff.open)}
        </div>
      </div>
    </Figure>
  );
}
