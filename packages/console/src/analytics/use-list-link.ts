import { useSearchParams } from "wouter";
import type { Analytics } from "#protocol";
import { useTenant, withQuery } from "../kit/index.ts";

/** Gives the address of exactly the conversations that a figure counts. None for an account that may not read them. */
export function useListLink({ from, to, generated_left_out }: Analytics) {
  const { home, may } = useTenant();
  const channel = useSearchParams()[0].get("channel");
  const counted = { from, to, channel, generated: generated_left_out > 0 ? false : undefined };
  return (filter: Record<string, string>) =>
    may("ops") ? withQuery(`${home}/sessions`, { ...filter, ...counted }) : undefined;
}
