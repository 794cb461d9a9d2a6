import { randomUUID } from "node:crypto";
import { type Attributes, type Span, SpanStatusCode, trace } from "@opentelemetry/api";

const tracer = trace.getTracer("senda");

/** Runs `work` in a span. An error's message may quote a customer, so the span only says that there was one. */
export function traced<T>(name: string, attributes: Attributes, work: (span: Span) => T | Promise<T>): Promise<T> {
  return tracer.startActiveSpan(name, { attributes }, async (span) => {
    try {
      return await work(span);
    } catch (error) {
      span.setStatus({ code: SpanStatusCode.ERROR });
      throw error;
    } finally {
      span.end();
    }
  });
}

/** The id of the trace under way. With tracing off, one that still ties a turn to its log line. */
export const traceId = () => trace.getActiveSpan()?.spanContext().traceId ?? randomUUID().replaceAll("-", "");
