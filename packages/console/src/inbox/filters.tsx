import { Search, X } from "lucide-react";
import { useEffect, useState } from "react";
import { useSearchParams } from "wouter";
import { useFormats } from "../analytics/use-formats.ts";
import { ChannelFilter } from "../channels/channel-controls.tsx";
import { Badge, Button, Select, useNodeLabel } from "../kit/index.ts";
import { RESOLUTIONS, useStandingWords } from "./standing-words.ts";
import { useInboxStrings } from "./strings.ts";

/** Those that have no control of their own come from a link, such as a figure's. */
const LINKED = ["product", "status", "ended_at", "from", "to", "generated"] as const;
const KEYS = ["q", "whose", "resolution", "helped", "inbox", "channel", "node", ...LINKED] as const;
const TYPING_PAUSE = 250;

type Filter = Record<(typeof KEYS)[number], string>;

const OF_STAFF: Record<string, Partial<Filter>> = { helped: { helped: "true" }, person: { inbox: "waiting" } };

/** The filter is in the URL, so that a filtered list can be linked to. */
export function useFilter() {
  const [params, setParams] = useSearchParams();
  const filter = Object.fromEntries(KEYS.map((key) => [key, params.get(key) ?? ""])) as Filter;
  const change = (part: Partial<Filter>) =>
    setParams(
      Object.entries({ ...filter, ...part }).filter(([, value]) => value),
      { replace: true },
    );
  return { filter, change, filtered: Object.values(filter).some(Boolean) };
}

export function Filters({ nodes, inbox }: { nodes: readonly string[]; inbox: boolean }) {
  const nodeLabel = useNodeLabel();
  const t = useInboxStrings();
  const { many } = useStandingWords();
  const { period } = useFormats();
  const { filter, change, filtered } = useFilter();
  const [typed, setTyped] = useState<string>();
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => {
      change({ q: typed });
      setTyped(undefined);
    }, TYPING_PAUSE);
    return () => clearTimeout(timer);
  });

  const standings = inbox ? RESOLUTIONS : ([...RESOLUTIONS, "person", "helped"] as const);
  const hasPeriod = [filter.from, filter.to].every((day) => !Number.isNaN(Date.parse(day)));

  return (
    <search className="row filters">
      <div className="search-box">
        <Search />
        <input
          type="search"
          name="q"
          maxLength={500}
          aria-label={t.search}
          placeholder={t.search}
          value={typed ?? filter.q}
          onChange={({ target }) => setTyped(target.value)}
        />
      </div>
      {inbox && (
        <Select
          name="whose"
          aria-label={t.whose}
          value={filter.whose}
          options={Object.entries(t.views).map(([view, label]) => [view === "open" ? "" : view, label])}
          onPick={(whose) => change({ whose })}
        />
      )}
      <Select
        name="status"
        aria-label={t.status}
        value={filter.resolution || (filter.helped && "helped") || (filter.inbox && "person")}
        options={[["", t.anyStatus], ...standings.map((each) => [each, many[each]] as const)]}
        onPick={(picked) =>
          change({ resolution: "", helped: "", inbox: "", ...(OF_STAFF[picked] ?? { resolution: picked }) })
        }
      />
      <ChannelFilter value={filter.channel} onChange={(channel) => change({ channel })} />
      <Select
        name="node"
        aria-label={t.step}
        value={filter.node}
        options={[...new Set(["", filter.node, ...nodes])]
          .sort()
          .map((node) => [node, node ? nodeLabel(node) : t.anyStep])}
        onPick={(node) => change({ node })}
      />
      {filter.product && (
        <Badge tone="info" data-filter="product">
          {t.recommended(filter.product)}
        </Badge>
      )}
      {filter.ended_at && (
        <Badge tone="info" data-filter="ended_at">
          {t.endedAt(nodeLabel(filter.ended_at))}
        </Badge>
      )}
      {hasPeriod && (
        <Badge tone="info" data-filter="period">
          {t.began(period(filter.from, filter.to))}
        </Badge>
      )}
      {filtered && (
        <Button
          variant="quiet"
          icon={X}
          data-action="clear"
          onClick={() => change(Object.fromEntries(KEYS.map((key) => [key, ""])))}
        >
          {t.clear}
        </Button>
      )}
    </search>
  );
}
