import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { SpanStatusCode } from "@opentelemetry/api";
import { type Model, type ReadRequest, type ReadResult, readExact } from "#model";
import type { Event, Stepped } from "#protocol";
import { eventOfReading } from "./event-of.ts";
import { traced } from "./traced.ts";

export interface Job {
  readonly model: Model;
  readonly request: ReadRequest;
  /** Runs the engine's step on the session as it stands. */
  readonly runTurn: (event: Event) => Stepped | Promise<Stepped>;
}

export interface Supervised {
  readonly read: ReadResult;
  readonly stepped: Stepped;
}

const Channels = Annotation.Root({
  job: Annotation<Job>,
  read: Annotation<ReadResult>,
  stepped: Annotation<Stepped>,
});

/**
 * The routes are dispatched inside run-turn, after the guards, and not by edges of this graph: a lost race and a
 * replay apply a stored reading again, and must take the same route without it.
 */
const graph = new StateGraph(Channels)
  .addNode("understand", async ({ job }) => ({ read: await understand(job) }))
  .addNode("run-turn", async ({ job, read }) => ({ stepped: await job.runTurn(eventOfReading(read.reading)) }))
  .addEdge(START, "understand")
  .addEdge("understand", "run-turn")
  .addEdge("run-turn", END)
  .compile();

/** One typed message, from words to the next snapshot. A button needs no reading, and goes straight to run-turn. */
export async function supervise(job: Job): Promise<Supervised> {
  const { read, stepped } = await graph.invoke({ job });
  return { read, stepped };
}

function understand({ model, request }: Job): Promise<ReadResult> {
  return traced(
    "understand",
    {},
    async () =>
      readExact(request) ??
      traced("model", { "gen_ai.request.model": model.id }, async (span) => {
        const read = await model.read(request);
        span.setAttributes({
          "gen_ai.usage.input_tokens": read.tokens.input,
          "gen_ai.usage.output_tokens": read.tokens.output,
          "senda.llm_calls": read.calls,
          "senda.errors": read.errors.map(({ code }) => code),
        });
        if (!read.reading) span.setStatus({ code: SpanStatusCode.ERROR });
        return read;
      }),
  );
}
