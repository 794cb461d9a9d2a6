import { useState } from "react";
import { Link } from "wouter";
import type { Analytics } from "#protocol";
import { PublishedMap, useNodeWords, useTenant, withQuery } from "../kit/index.ts";
import { Figure } from "./figure.tsx";
import { useStrings } from "./strings.ts";
import { useFormats } from "./use-formats.ts";

const MOST_LISTED = 7;

export function DropOff({ data }: { data: Analytics }) {
  const t = useStrings();
  const { count, share } = useFormats();
  const { home, may } = useTenant();
  const nodeWords = useNodeWords();
  const [selected, select] = useState<string>();
  const nodes = data.drop_off.filter(({ dropped }) => dropped > 0);
  const sessionsAt = (node: string) => withQuery(`${home}/sessions`, { node, status: "active" });
  const rows = nodes.map(({ node, reached, dropped }) => [
    may("ops") ? (
      <Link key={node} href={sessionsAt(node)}>
        {nodeWords(node)}
      </Link>
    ) : (
      nodeWords(node)
    ),
    count(reached),
    count(dropped),
    share(dropped, reached),
  ]);
  return (
    <Figure id="drop-off" words={t.dropOff} rows={rows}>
      <div className="analytics-drop-off">
        <PublishedMap
          counts={Object.fromEntries(nodes.map(({ node, dropped }) => [node, dropped]))}
          selected={selected}
        />
        <div className="stack tight">
          <ol className="plain-list">
            {nodes.slice(0, MOST_LISTED).map(({ node, reached, dropped }) => (
              <li key={node}>
                <button type="button" aria-pressed={node === selected} onClick={() => select(node)}>
                  <strong data-node={node}>{nodeWords(node)}</strong>
                  <span className="small muted">
                    {t.dropOff.left(count(dropped), count(reached), share(dropped, reached))}
                  </span>
                </button>
              </li>
            ))}
          </ol>
          {nodes.length > MOST_LISTED && <p className="small muted">{t.more(nodes.length - MOST_LISTED)}</p>}
          {selected && may("ops") && <Link href={sessionsAt(selected)}>{t.dropOff.open}</Link>}
        </div>
      </div>
    </Figure>
  );
}
