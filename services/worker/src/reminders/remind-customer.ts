import { isDaytime } from "#conversation";
import { TIME_REQUEST } from "#protocol";
import type { Job, WorkerPorts } from "../ports.ts";
import { remindersOf } from "./asked-for.ts";
import { mailReminders } from "./mail-reminders.ts";

/** While a mail waits to be tried again, the next reminder's time is looked at this often. */
const LOOK_AGAIN_MS = 60_000;
/** For a writer whose clock is behind this one's. */
const CLOCK_GAP_MS = 2_000;
/** After an outage, the schedule is emptied about as fast as mail leaves. Older markers are stuck, and hold up nobody. */
const [MOST_RECENT, RECENT_MS] = [200, 60_000];

/**
 * Does what a session's reminders need now, and puts what is left on the schedule. It goes by the session alone, so it
 * is safe to repeat, and a reminder that was stopped or has lapsed needs no cancelling.
 */
export async function remindCustomer(job: Job): Promise<Date | null> {
  const { ports, tenant, marker } = job;
  const { sessions, now } = ports;
  let { session } = job;
  // What falls due while this runs goes by the schedule.
  const began = now();
  const isPast = (due: string) => Date.parse(due) <= began.getTime();
  const awaited = () => remindersOf(session.head).filter(({ is_due }) => !is_due);
  async function schedule(followUps: readonly { due: string }[]) {
    const due = Math.min(...followUps.map((it) => Date.parse(it.due)));
    if (due < Infinity) await sessions.schedule.add({ tenant: tenant.name, id: marker.id, due, serial: marker.at });
    return null;
  }

  // An entry keeps the reminder's own time. With the next morning's, a clock that ran ahead would have moved it for good.
  const asked = remindersOf(session.head);
  if (asked.length > 0 && !isDaytime(tenant, began)) return schedule(asked);

  if (awaited().some(({ due }) => isPast(due))) {
    await ports.writer.act(tenant, marker.id, TIME_REQUEST).catch((error) => {
      if (error.code !== "not_found") throw error;
    });
    const latest = await sessions.load(tenant.name, marker.id);
    if (!latest) return null;
    session = latest;
  }
  // On a channel, the turn itself is the reminder.
  const retry = session.head.channel ? null : await mailReminders({ ...job, session });
  if (awaited().some(({ due }) => isPast(due))) return new Date(now().getTime() + CLOCK_GAP_MS);
  return retry ? new Date(Math.min(retry.getTime(), now().getTime() + LOOK_AGAIN_MS)) : schedule(awaited());
}

/** Turns the schedule's due entries into markers. At night they stay where they are. */
export async function releaseReminders({ sessions, markers, tenants, now }: WorkerPorts): Promise<void> {
  const recent = (await markers.known("reminder")).filter(({ at }) => Math.abs(now().getTime() - at) < RECENT_MS);
  const hasRoom = (name: string) => recent.filter(({ tenant }) => tenant === name).length < MOST_RECENT;
  const ready = tenants().filter((tenant) => !tenant.isSuspended && isDaytime(tenant, now()) && hasRoom(tenant.name));
  await Promise.all(ready.map(({ name }) => sessions.schedule.release(name, now())));
}
