import { periodOf, type Report, readReport, reportMail, reportRecipients } from "#analytics";
import type { Tenant } from "#conversation";
import { boundsOf, dayIn } from "#flow";
import { faultOf } from "#pool";
import type { ReportDelivery } from "#protocol";
import { attemptUnderLease, noteTrouble, type RetryPolicy, reportDeliveriesOf } from "#store";
import { monthAfter, TIME_UNITS } from "#text";
import { MAIL_PAUSES_MS } from "../mail/mail-sender.ts";
import type { WorkerPorts } from "../ports.ts";

/** The conversations that were under way at midnight have ended by then. */
const SETTLE_MS = TIME_UNITS.hour;
/** A report that was not begun this long after it was due is skipped, so that a server mails no backlog. */
const LATEST_START_MS = 7 * TIME_UNITS.day;
const AFTER_FAULT_MS = 60_000;
const AT_NEXT_TICK = 0;

const POLICY: RetryPolicy<ReportDelivery> = {
  durationMs: 60_000,
  pausesMs: MAIL_PAUSES_MS,
  stateOf: ({ state, holder, until, attempts }) => ({
    holder,
    until: state === "pending" ? Date.parse(until) : Infinity,
    attempts,
  }),
  withState: (held, { holder, until, attempts }) => ({
    ...(held ?? { state: "pending", reached: [] }),
    holder,
    until: new Date(until).toISOString(),
    attempts,
  }),
};

/** Mails each tenant's last month, once. It remembers when to look next, so it makes no request in between. */
export function monthlyReportsJob(ports: WorkerPorts, signal?: AbortSignal) {
  // By a tenant's settings, since new ones may name another time zone or other recipients.
  const nextLooks = new WeakMap<object, number>();
  return async () => {
    for (const tenant of ports.tenants()) {
      const time = ports.now().getTime();
      if (signal?.aborted || tenant.isSuspended || time < (nextLooks.get(tenant.settings) ?? 0)) continue;
      const next = await mailLastMonth(ports, tenant).catch((error) => {
        ports.log.warn({ tenant: tenant.name, fault: faultOf(error) }, "the monthly report must wait");
        return time + AFTER_FAULT_MS;
      });
      nextLooks.set(tenant.settings, next);
    }
  };
}

/** Gives when to look again. */
async function mailLastMonth(ports: WorkerPorts, tenant: Tenant): Promise<number> {
  const { objects, index, markers, versions, mailer, now } = ports;
  const { zone } = tenant.settings.hours;
  const today = dayIn(now(), zone);
  const dueOf = (month: string) => Date.parse(boundsOf(periodOf({ month }, today), zone).until) + SETTLE_MS;
  const month = monthAfter(today.slice(0, "YYYY-MM".length), -1);
  const [time, due, nextMonth] = [now().getTime(), dueOf(month), dueOf(monthAfter(month, 1))];
  if (time < due) return due;
  if (!mailer || reportRecipients(tenant.settings).length === 0) return nextMonth;

  // A marker at turn 0 may be of any session, however old, such as one that has just been imported.
  const waiting = (await markers.known("index")).filter((marker) => marker.tenant === tenant.name);
  const isBehind = waiting.some(({ at, turn }) => at < due || turn === 0);
  if (isBehind || !(await index.state()).built) return AT_NEXT_TICK;
  const receipt = reportDeliveriesOf(objects, tenant.name).at(month);
  const held = await receipt.get();
  if (held ? held.state !== "pending" : time > due + LATEST_START_MS || !(await versions.pointer(tenant.name)))
    return nextMonth;
  if (held && time < Date.parse(held.until)) return Date.parse(held.until);

  const departed = await ports.departedOf?.(tenant.name);
  const report = await readReport({ ...ports, departed }, tenant, { month, generated: false });
  if (!report) return AT_NEXT_TICK;
  // A month with no conversations is reported only after one that had some.
  if (!report.analytics.sessions && !report.analytics.previous?.sessions) return nextMonth;
  const again = await attemptUnderLease(receipt, POLICY, now, async ({ document, isLast }) => {
    const { reached, cause, isPermanent } = await send(ports, tenant, report, month, document.reached);
    const afterFailure = isPermanent || isLast ? "failed" : "pending";
    const state: ReportDelivery["state"] = cause ? afterFailure : "delivered";
    return {
      verdict: !cause || isPermanent ? "done" : "failed",
      note: { state, reached: [...document.reached, ...reached] },
    };
  });
  return again?.getTime() ?? nextMonth;
}

/** One attempt, to those who do not have it yet. */
async function send(ports: WorkerPorts, tenant: Tenant, report: Report, month: string, before: readonly string[]) {
  const mail = reportMail(report, month, ports.publicUrl);
  const to = mail.to.filter((address) => !before.includes(address));
  const sent = to.length > 0 ? await ports.mailer?.({ ...mail, id: `report-${tenant.name}-${month}`, to }) : undefined;
  const { reached = [], cause, isPermanent, outcome = "" } = sent ?? {};
  ports.log[cause ? "warn" : "info"]({ tenant: tenant.name, month, outcome: cause }, "monthly report");
  if (cause) ports.onFailure?.(tenant.name, "report_mail");
  // A refused address is no fault of the mail server's. One that is on record is that of the staff's own mail.
  const trouble = cause && cause !== "bad_address" ? { cause, detail: outcome } : undefined;
  await noteTrouble(ports, tenant.name, "mail", trouble, (noted) => noted.cause !== "bad_address");
  return { reached, cause, isPermanent };
}
