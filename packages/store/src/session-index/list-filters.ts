import { type RawBuilder, sql } from "kysely";
import { TIME_UNITS } from "#text";
import { conditionsAt } from "./moment.ts";
import type { ListQuery, Moment } from "./session-index.ts";
import { URGENT } from "./session-rows.ts";
import { storable } from "./storable.ts";

/** The conditions on a row `s`. Those that seem to repeat another are the `where` or the order of an index. */
export function filtersOf(query: ListQuery, moment: Moment): RawBuilder<unknown>[] {
  const { status, inbox, assignee, waits_for, resolution, ended_at, helped, from, to, channel, node, product } = query;
  const { isGoing, isOrphaned, isHeldByProgram } = conditionsAt(moment);
  const isWaiting = moment.departed?.length ? sql`(s.inbox = 'waiting' or ${isOrphaned})` : sql`s.inbox = 'waiting'`;
  const isHeldBy = (name: string) =>
    sql`s.assignee = ${storable(name)} and s.assignee is not null and not ${isOrphaned}`;
  const isUnwatchedEmergency = sql`(s.priority >= ${URGENT} and ${isHeldByProgram})`;
  const isHelped = sql`(s.helped = 1 and not ${isOrphaned})`;
  return [
    status && sql`s.status = ${status}`,
    status && status !== "active" && sql`s.status <> 'active'`,
    inbox === "none" && sql`s.inbox = 'none'`,
    inbox === "waiting" && isWaiting,
    inbox === "assigned" && sql`s.inbox = 'assigned' and not ${isOrphaned}`,
    (waits_for || (inbox && inbox !== "none")) && sql`s.inbox <> 'none'`,
    assignee && isHeldBy(assignee),
    waits_for && sql`(${isWaiting} or (s.awaits_staff = 1 and (${isHeldBy(waits_for)} or ${isUnwatchedEmergency})))`,
    resolution && (resolution === "going" ? isGoing : sql`s.resolution = ${resolution} and not ${isGoing}`),
    ended_at && sql`s.ended_at = ${storable(ended_at)}`,
    helped !== undefined && (helped ? isHelped : sql`not ${isHelped}`),
    // No day begins more than a day before it does in UTC.
    from && sql`s.day >= ${from} and s.updated_at >= ${new Date(Date.parse(from) - TIME_UNITS.day).toISOString()}`,
    to && sql`s.day <= ${to}`,
    query.generated === false && sql`s.generated = 0`,
    channel && sql`s.channel = ${channel}`,
    node && sql`s.current_node = ${storable(node)}`,
    // `like` would ignore case in SQLite, and the two databases name their search functions differently.
    product && sql`replace(s.products, ${`\n${storable(product)}\n`}, '') <> s.products`,
  ].filter((condition) => typeof condition === "object");
}
