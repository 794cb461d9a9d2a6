import { type RawBuilder, sql } from "kysely";
import type { AnyChannel } from "#protocol";
import { TIME_UNITS } from "#text";
import type { Database } from "./backend.ts";
import { changesWhileGoing, changesWhileOrphaned, conditionsAt } from "./moment.ts";
import type { Figures, FiguresQuery, MissedMessage, Tallies, Total } from "./session-index.ts";
import { PRIORITIES } from "./session-rows.ts";
import { storable } from "./storable.ts";

/** The cost follows the days of the period and the sessions that are still going, not those that there are. */
export async function readFigures(db: Database, query: FiguresQuery): Promise<Figures> {
  const { from, to, daily } = query;
  const tenant = sql`tenant = ${storable(query.tenant)}`;
  const channel = query.channel ? sql`and channel = ${query.channel}` : sql``;
  const { rows } = await sql<Total & { genuine: number }>`select metric, name, sum(value) as value,
      sum(case when generated = 0 then value else 0 end) as genuine
    from senda_totals where ${tenant} ${channel} and day between ${from} and ${to}
    group by metric, name order by metric, name`.execute(db);
  const generated = rows.find(({ metric }) => metric === "generated")?.value ?? 0;
  const hasCustomers = rows.some(({ metric, genuine }) => metric === "status" && genuine > 0);
  const withGenerated = query.generated ?? !(hasCustomers && generated > 0);
  const totals = rows.map(({ metric, name, value, genuine }) => ({
    metric,
    name,
    value: withGenerated ? value : genuine,
  }));

  const anywhere = sql`${tenant} and generated <= ${Number(withGenerated)}`;
  const counted = sql`${anywhere} ${channel}`;
  // No day begins more than a day from where it does in UTC, and the bounds on the time are those that an index has.
  const [since, until] = [Date.parse(from) - TIME_UNITS.day, Date.parse(to) + 2 * TIME_UNITS.day].map((ms) =>
    new Date(ms).toISOString(),
  );
  const began = sql`day between ${from} and ${to} and created_at between ${since} and ${until}`;

  const days = await sql<Figures["days"][number]>`select day, metric, name, sum(value) as value
    from senda_totals where ${counted} and day between ${from} and ${to} and metric in (${sql.join(["", ...daily])})
    group by day, metric, name order by day, metric, name`.execute(db);
  const channels = await sql<Figures["channels"][number]>`select channel, metric, name, sum(value) as value
    from senda_totals where ${anywhere} and day between ${from} and ${to} and metric = 'fate'
    group by channel, metric, name order by channel, metric, name`.execute(db);

  const { isGoing, isOrphaned } = conditionsAt(query);
  async function changesOf(condition: RawBuilder<unknown>, changes: (tallies: Tallies) => Total[]) {
    const { rows } = await sql<{ day: string; channel: AnyChannel; tallies: string }>`select day, channel, tallies
      from senda_sessions s where ${anywhere} and ${began} and ${condition}`.execute(db);
    return rows.flatMap(({ tallies, ...row }) => changes(JSON.parse(tallies)).map((it) => ({ ...it, ...row })));
  }
  const changes = [
    ...(await changesOf(sql`priority in (${sql.join(PRIORITIES)}) and ${isGoing}`, changesWhileGoing)),
    ...(query.departed?.length ? await changesOf(isOrphaned, changesWhileOrphaned) : []),
  ];
  const inChannel = changes.filter((change) => change.channel === (query.channel ?? change.channel));
  const waiting = await sql<{ sessions: number }>`select cast(count(*) as integer) as sessions from senda_sessions s
    where ${tenant} and inbox <> 'none' and (inbox = 'waiting' or ${isOrphaned})`.execute(db);

  type MissedRow = { session_id: string; generated: number; missed: string };
  const missed = await sql<MissedRow>`select session_id, generated, missed
    from senda_sessions where ${counted} and ${began} and missed <> '[]'
    order by created_at desc, session_id desc limit ${query.misses}`.execute(db);

  const misses = missed.rows.flatMap(({ session_id, generated, missed }) =>
    (JSON.parse(missed) as MissedMessage[]).map((miss) => ({ ...miss, session_id, generated: generated === 1 })),
  );
  misses.sort((a, b) => b.at.localeCompare(a.at) || b.turn - a.turn);
  return {
    generatedLeftOut: withGenerated ? 0 : generated,
    totals: addUp([...totals, ...inChannel]),
    days: addUp([...days.rows, ...inChannel.filter(({ metric }) => daily.includes(metric))], "day"),
    channels: addUp([...channels.rows, ...changes.filter(({ metric }) => metric === "fate")], "channel"),
    allWaiting: waiting.rows[0]?.sessions ?? 0,
    misses: misses.slice(0, query.misses),
  };
}

/** One total for each metric and name, and for each `by`. A turn that lands between two reads may leave one below 0. */
function addUp<T extends Total>(totals: readonly T[], by?: keyof T): T[] {
  const sums = new Map<string, T>();
  for (const total of totals) {
    const { metric, name, value } = total;
    const key = JSON.stringify([by && total[by], metric, name]);
    sums.set(key, { ...(by && { [by]: total[by] }), metric, name, value: value + (sums.get(key)?.value ?? 0) } as T);
  }
  return [...sums.values()].filter(({ value }) => value > 0);
}
