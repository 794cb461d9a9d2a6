import type { ComponentProps } from "react";

export type Tone = "neutral" | "good" | "info" | "warn" | "danger";

export function Badge({ tone = "neutral", ...rest }: ComponentProps<"span"> & { tone?: Tone }) {
  return <span className="badge" data-tone={tone} {...rest} />;
}
