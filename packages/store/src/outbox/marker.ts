import { unescape as unescaped } from "node:querystring";
import type { Effect, SessionHead, ShopInput, StoredTurn } from "#protocol";
import { segment } from "../documents/keys.ts";

/** `remind` is for staff who have left a customer waiting, and `reminder` for a customer who has asked for one. */
export const WORK_KINDS = [
  "channel",
  "flag",
  "handoff",
  "index",
  "remind",
  "reminder",
  "reply",
  "review",
  "task",
  "unread",
] as const;
export type WorkKind = (typeof WORK_KINDS)[number];

/** `redact` says that erased words may lie in a tenant's drafts and versions, and `scrub` that they may lie in files. */
const KINDS = [...WORK_KINDS, "redact", "scrub"] as const;
export type MarkerKind = (typeof KINDS)[number];

/** An `aside-` marker says that a session's work of that kind keeps failing. */
export const MARKER_KINDS = [...KINDS, ...WORK_KINDS.map((work) => `aside-${work}` as const)].sort();

/** Work that a session is owed. It is written before the turn that causes it, so a crash cannot hide that turn. */
export interface Marker {
  readonly kind: (typeof MARKER_KINDS)[number];
  readonly tenant: string;
  readonly id: string;
  /** The work can be done once the session is seen at this turn or later. */
  readonly turn: number;
  /** In milliseconds. It orders markers, and decides nothing. */
  readonly at: number;
}

const OF_EFFECT: Record<Effect["type"], WorkKind[]> = {
  handoff: ["handoff", "remind"],
  approval: ["handoff", "remind"],
  contact: ["handoff", "remind"],
  message: ["remind"],
  task: ["task"],
  unread: ["unread"],
  reminder: ["reminder"],
};
const OF_ACTION: Partial<Record<ShopInput["action"], WorkKind[]>> = {
  reply: ["reply"],
  takeover: ["remind"],
  assign: ["remind"],
};

export function workCausedBy(
  { channel }: SessionHead,
  { effects, input: { staff }, messages }: StoredTurn,
): WorkKind[] {
  const own = (staff && OF_ACTION[staff.action]) ?? [];
  // The customer's own turns are taken under the marker of their message. Time passes silently under staff, and may
  // still bring a reminder.
  const onward: WorkKind[] = channel && staff && (messages.length > 0 || staff.action === "time") ? ["channel"] : [];
  return ["index", ...new Set([...effects.flatMap(({ type }) => OF_EFFECT[type]), ...own]), ...onward];
}

export const MARKER_ROOT = "pending/";

/** All of a marker is in its key, so a listing reads them. */
export const keyOfMarker = ({ kind, tenant, id, turn, at }: Marker) =>
  `${MARKER_ROOT}${kind}/${at}.${segment(tenant)}.${segment(id)}.${turn}.json`;

/** Undefined for any other key, and for a later release's kind. */
export function parseMarkerKey(key: string): Marker | undefined {
  const [, name, at, tenant = "", id = "", turn] =
    /^pending\/([\w-]+)\/(\d+)\.([^.]+)\.([^.]+)\.(\d+)\.json$/.exec(key) ?? [];
  const kind = MARKER_KINDS.find((each) => each === name);
  return kind && { kind, tenant: unescaped(tenant), id: unescaped(id), turn: Number(turn), at: Number(at) };
}
