import { release } from "./installation.ts";
import type { Settings } from "./settings.ts";

/** Starts OpenTelemetry if an OTLP endpoint is set. Gives the function that sends the last spans and stops. */
export async function startTelemetry({ variables }: Settings): Promise<(() => Promise<void>) | undefined> {
  const endpoint = variables.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT ?? variables.OTEL_EXPORTER_OTLP_ENDPOINT;
  if (!endpoint || variables.OTEL_SDK_DISABLED === "true" || variables.OTEL_TRACES_EXPORTER === "none")
    return undefined;
  // The SDK reads the environment itself, and knows nothing of the project's .env.
  for (const [name, value] of Object.entries(variables)) if (name.startsWith("OTEL_")) process.env[name] = value;

  const [{ BatchSpanProcessor, NodeTracerProvider }, { OTLPTraceExporter }, resources] = await Promise.all([
    import("@opentelemetry/sdk-trace-node"),
    import("@opentelemetry/exporter-trace-otlp-http"),
    import("@opentelemetry/resources"),
  ]);
  const own = resources.resourceFromAttributes({ "service.name": "senda", "service.version": release });
  const provider = new NodeTracerProvider({
    resource: own.merge(resources.detectResources({ detectors: [resources.envDetector] })),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())],
  });
  provider.register();
  // A collector that is down is no reason to stop badly.
  return () => provider.shutdown().catch(() => {});
}
