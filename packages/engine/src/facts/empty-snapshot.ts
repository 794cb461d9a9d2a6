import type { Snapshot } from "#protocol";

export function emptySnapshot(language: string): Snapshot {
  return {
    language,
    facts: {},
    undo: [],
    doubts: {},
    misses: 0,
    said: [],
    product_ids: [],
    aside: null,
    needs_human: false,
    urgent: false,
    with_staff: false,
    unread: false,
  };
}
