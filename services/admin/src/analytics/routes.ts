import { randomUUID } from "node:crypto";
import { type Report, readAnalytics, readReport, reportMail, reportRecipients, reportRows } from "#analytics";
import { dayIn } from "#flow";
import { HttpProblem } from "#http";
import { type AnalyticsQuery, READ_ANALYTICS, REPORT_OPERATIONS } from "#protocol";
import { hasRole } from "../auth/actor.ts";
import { BYTE_ORDER_MARK, spreadsheetRowIn } from "../csv-row.ts";
import { Download } from "../download.ts";
import { momentOf } from "../inbox/moment-of.ts";
import { indexRebuilding } from "../index-state.ts";
import { route, type Scope } from "../route.ts";

/** Limited, since an owner chooses the recipients and the mail leaves by the operator's server. */
const MAILS_AN_HOUR = 10;

async function wholeReport({ ports, tenant }: Scope, query: AnalyticsQuery): Promise<Report> {
  const { departed } = await momentOf(ports, tenant.name);
  const report = await readReport({ ...ports, departed }, tenant, query);
  if (!report) throw indexRebuilding();
  return report;
}

export const ANALYTICS_ROUTES = [
  route({
    operation: READ_ANALYTICS,
    role: "any",
    log: false,
    async handle({ ports, tenant, actor, query }) {
      const { departed } = await momentOf(ports, tenant.name);
      return readAnalytics({ ...ports, departed }, tenant, query, hasRole(actor, tenant.name, "ops"));
    },
  }),
  route({
    operation: REPORT_OPERATIONS.exportAnalytics,
    role: "any",
    log: false,
    async handle(call) {
      const report = await wholeReport(call, call.query);
      const { month, from, to } = report.analytics;
      async function* pieces() {
        yield BYTE_ORDER_MARK + reportRows(report).map(spreadsheetRowIn(report.locale)).join("");
      }
      return new Download(`${call.tenant.name}-${month ?? `${from}-${to}`}.csv`, pieces());
    },
  }),
  route({
    operation: REPORT_OPERATIONS.mailReport,
    role: "owner",
    log: ({ body: { month } }) => ({ detail: { month } }),
    async handle(call) {
      const { ports, tenant, body } = call;
      const { mailer, counters, now } = ports;
      const { month } = body;
      if (`${month}-01` > dayIn(now(), tenant.settings.hours.zone))
        throw new HttpProblem(400, "malformed_request", "month: has not begun.");
      if (!mailer)
        throw new HttpProblem(409, "report_no_mail", "This server has no mail. Its operator can set that up.");
      if (reportRecipients(tenant.settings).length === 0)
        throw new HttpProblem(409, "report_no_recipients", "Nobody gets the report. Set notify.monthly_report.");
      const report = await wholeReport(call, { month, generated: false });
      await counters.limit(`report/${tenant.name}`, MAILS_AN_HOUR, 3_600, "reports");

      const mail = reportMail(report, month, ports.publicUrl());
      const { reached, cause } = await mailer({ ...mail, id: `report-${randomUUID()}` });
      if (reached.length === 0) {
        const code = cause === "bad_address" ? "report_refused" : "report_not_sent";
        throw new HttpProblem(502, code, `The mail server did not take the report: ${cause}.`);
      }
      return { reached, failed: mail.to.filter((address) => !reached.includes(address)) };
    },
  }),
];
