import { isIncludable, type Sources } from "#flow";

export const flowFilesIn = (sources: Sources) => ["flows.yaml", ...Object.keys(sources).filter(isIncludable).sort()];

/** flows.yaml, then each file beside it under its name. */
export const flowText = (sources: Sources) =>
  flowFilesIn(sources)
    .map((name, at) => `${at > 0 ? `--- # ${name}\n` : ""}${sources[name] ?? ""}`)
    .join("\n");
