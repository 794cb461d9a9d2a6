import { sql } from "kysely";
import type { Database } from "./backend.ts";
import type { Figures, FiguresQuery, MissedMessage, Total } from "./session-index.ts";
import { PRIORITIES } from "./session-rows.ts";
import { storable } from "./storable.ts";

const DAY_MS = 86_400_000;

/** The cost follows the days of the period and the sessions that are still going, not those that there are. */
export async function readFigures(db: Database, query: FiguresQuery): Promise<Figures> {
  const { from, to, daily, goingSince } = query;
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
  const [since, until] = [Date.parse(from) - DAY_MS, Date.parse(to) + 2 * DAY_MS].map((ms) =>
    new Date(ms).toISOString(),
  );
  const began = sql`day between ${from} and ${to} and created_at between ${since} and ${until}`;

  const days = await sql<Figures["days"][number]>`select day, metric, name, sum(value) as value
    from senda_totals where ${counted} and day between ${from} and ${to} and metric in (${sql.join(["", ...daily])})
    group by day, metric, name having sum(value) <> 0 order by day, metric, name`.execute(db);
  const isGoing = sql`${began} and status = 'active' and can_drop = 1
    and priority in (${sql.join(PRIORITIES)}) and updated_at > ${goingSince}`;
  const channels = await sql<Figures["channels"][number]>`select channel, metric, name, sum(value) as value
      from senda_totals where ${anywhere} and day between ${from} and ${to} and metric = 'fate'
      group by channel, metric, name having sum(value) <> 0
    union all select channel, 'going', '', count(*) from senda_sessions where ${anywhere} and ${isGoing} group by channel
    order by 1, 2, 3`.execute(db);
  // Grouped by an expression, or SQLite reads every session in the order of their nodes.
  const going = await sql<Figures["going"][number]>`select current_node || '' as node,
      cast(count(*) as integer) as sessions
    from senda_sessions where ${counted} and ${isGoing} group by 1 order by 1`.execute(db);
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
    totals: totals.filter(({ value }) => value !== 0),
    days: days.rows,
    going: going.rows,
    channels: channels.rows,
    misses: misses.slice(0, query.misses),
  };
}
