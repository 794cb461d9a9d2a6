import type { Analytics } from "#protocol";
import { useTurnErrorWords } from "../health/use-turn-error-words.ts";
import { Bars } from "./charts.tsx";
import { Figure } from "./figure.tsx";
import { useAnalyticsStrings } from "./strings.ts";
import { useFormats } from "./use-formats.ts";

type Release = Analytics["releases"][number];

const nameOf = ({ release, flow_version }: Release) => `${release} · ${flow_version.slice(0, 8)}`;

export function Releases({ data: { releases } }: { data: Analytics }) {
  const words = useAnalyticsStrings().releases;
  const { count, duration, share } = useFormats();
  const times = (latency: Release["with_model"]) =>
    latency ? `${duration(latency.p50_ms)} / ${duration(latency.p95_ms)}` : "–";
  const errorWords = useTurnErrorWords();
  function errorsOf({ errors }: Release): string {
    const totals = new Map<string, number>();
    for (const error of errors) {
      const text = errorWords(error.code).replace(/\.$/, "");
      totals.set(text, (totals.get(text) ?? 0) + error.count);
    }
    return [...totals].map(([text, total]) => `${text} (${count(total)})`).join("; ") || "–";
  }
  const rows = releases.map((each) => [
    nameOf(each),
    count(each.turns),
    times(each.without_model),
    times(each.with_model),
    `${count(each.failed)} (${share(each.failed, each.turns)})`,
    errorsOf(each),
  ]);
  const percentiles = [
    { name: words.median, colour: "var(--chart-good)" },
    { name: words.slow, colour: "var(--chart-info)" },
  ];
  return (
    <Figure id="releases" words={words} rows={rows}>
      <div className="analytics-triples">
        {(["without_model", "with_model"] as const).map((kind) => {
          const points = releases.flatMap((each) =>
            each[kind] ? [{ name: nameOf(each), values: [each[kind].p50_ms, each[kind].p95_ms] }] : [],
          );
          return (
            points.length > 0 && (
              <div key={kind} className="stack tight">
                <h3>{words[kind]}</h3>
                <Bars label={words[kind]} series={percentiles} points={points} format={duration} />
              </div>
            )
          );
        })}
        <div className="stack tight">
          <h3>{words.failed}</h3>
          {releases.some(({ failed }) => failed > 0) ? (
            <Bars
              label={words.failed}
              series={[{ name: words.failed, colour: "var(--chart-danger)" }]}
              points={releases.map((each) => ({ name: nameOf(each), values: [each.failed / each.turns] }))}
              format={(value) => share(value, 1)}
              axisAtLeast={0.1}
            />
          ) : (
            <p className="muted">{words.noErrors}</p>
          )}
        </div>
      </div>
    </Figure>
  );
}
