const DAY_MS = 86_400_000;

const dayOf = (time: number) => new Date(time).toISOString().split("T")[0] as string;

/** The `length` days that end on `to`, or else today, in UTC. */
export function periodOf(now: Date, length: number, to = dayOf(now.getTime())) {
  const days = Array.from({ length }, (_, back) => dayOf(Date.parse(to) - back * DAY_MS)).reverse();
  return { from: days[0] as string, to, days };
}
