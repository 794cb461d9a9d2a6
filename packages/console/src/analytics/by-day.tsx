import type { Analytics } from "#protocol";
import { RESOLUTIONS, useStandingWords } from "../inbox/standing-words.ts";
import { Columns } from "./charts.tsx";
import { Figure, Rows } from "./figure.tsx";
import { useAnalyticsStrings } from "./strings.ts";
import { useFormats } from "./use-formats.ts";

export function Conversations({ data }: { data: Analytics }) {
  const t = useAnalyticsStrings();
  const { count, day } = useFormats();
  const { many } = useStandingWords();
  const shown = RESOLUTIONS.filter((kind) => data.resolution[kind] > 0);
  const points = data.days.map((each) => ({ name: day(each.day), values: shown.map((kind) => each.resolution[kind]) }));
  const series = shown.map((kind) => ({ name: many[kind], colour: `var(--fate-${kind})` }));
  const words = { ...t.byDay, none: "", head: [t.day, ...series.map(({ name }) => name)] };
  return (
    <Figure id="days" words={words} rows={points.map(({ name, values }) => [name, ...values.map(count)]).reverse()}>
      <Columns label={words.title} series={series} points={points} />
    </Figure>
  );
}

export function ModelUse({ data }: { data: Analytics }) {
  const t = useAnalyticsStrings();
  const { count, day } = useFormats();
  const { calls, input, output, tokens, model } = t.models;
  const cells = (use: Omit<Analytics["models"][number], "model_id">) =>
    [use.calls, use.input_tokens, use.output_tokens].map(count);
  const rows = data.days
    .filter((each) => each.calls > 0)
    .map((each) => [day(each.day), ...cells(each)])
    .reverse();
  return (
    <Figure id="models" words={{ ...t.models, head: [t.day, calls, input, output] }} rows={rows}>
      <div className="analytics-pairs">
        <Columns
          label={calls}
          series={[{ name: calls, colour: "var(--chart-good)" }]}
          points={data.days.map((each) => ({ name: day(each.day), values: [each.calls] }))}
        />
        <Columns
          label={tokens}
          series={[
            { name: input, colour: "var(--chart-info)" },
            { name: output, colour: "var(--chart-warn)" },
          ]}
          points={data.days.map((each) => ({ name: day(each.day), values: [each.input_tokens, each.output_tokens] }))}
        />
      </div>
      <Rows
        label={model}
        head={[model, calls, input, output]}
        rows={data.models.map((use) => [use.model_id, ...cells(use)])}
      />
    </Figure>
  );
}
