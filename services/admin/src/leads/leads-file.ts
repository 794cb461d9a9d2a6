import { type Reader, reportWords } from "#analytics";
import { CHANNELS } from "#channel";
import { bracketedForm, detailFieldsOf, flowLanguage, type Tenant } from "#conversation";
import { localize } from "#engine";
import { inZone } from "#flow";
import { yieldToEventLoop } from "#pool";
import type { Lead } from "#protocol";
import { BYTE_ORDER_MARK, type Cell, spreadsheetRowIn } from "../csv-row.ts";
import { Download } from "../download.ts";
import type { AdminPorts } from "../ports.ts";
import { type LeadsPage, readLeads } from "./read-leads.ts";

const AT_A_TIME = 50;
const BETWEEN = " · ";

type Column = readonly [heading: string, cellOf: (lead: Lead) => Cell];

/** One row a lead, with one page of them in memory at a time. */
export async function leadsFile(
  ports: AdminPorts,
  tenant: Tenant,
  period: LeadsPage["period"],
  { language, locale }: Reader,
) {
  const asked = { period, language, limit: AT_A_TIME };
  const columns = await columnsOf(ports, tenant, language);
  const row = spreadsheetRowIn(locale);
  const damagedRow = (id: string) => row([reportWords(language)("damaged"), ...Array(columns.length - 2), id]);
  async function* pieces() {
    yield BYTE_ORDER_MARK + row(columns.map(([heading]) => heading));
    let cursor: string | undefined;
    do {
      const { items, damaged, next_cursor } = await readLeads(ports, tenant, { ...asked, cursor });
      yield [...items.map((lead) => row(columns.map(([, cellOf]) => cellOf(lead)))), ...damaged.map(damagedRow)].join(
        "",
      );
      cursor = next_cursor ?? undefined;
      await yieldToEventLoop();
    } while (cursor);
  }
  return new Download(`${tenant.name}-leads-${period.from}-${period.to}.csv`, pieces());
}

/** Each detail that the live flow collects has a column. Those that only an earlier version asked for share one. */
async function columnsOf({ compiled }: AdminPorts, { name, settings }: Tenant, language: string): Promise<Column[]> {
  const { flow } = await compiled.live(name);
  const t = reportWords(language);
  const fields = detailFieldsOf(flow);
  const time = (at: string) => inZone(at, settings.hours.zone).slice(0, "YYYY-MM-DD HH:MM".length).replace("T", " ");
  // The console shows the times of a shop with no zone in its reader's own.
  const withZone = (heading: string) => (settings.hours.zone ? heading : `${heading} (UTC)`);
  const ofField = (field: string): Column => [
    localize(flow.fields.get(field)?.label ?? {}, flowLanguage(flow, language)) || field,
    ({ contact }) => contact.flatMap((detail) => (detail.field === field ? bracketedForm(detail.text) : []))[0],
  ];
  const others = ({ contact }: Lead) =>
    contact.flatMap(({ field, label, text }) => (fields.includes(field) ? [] : `${label}: ${text}`));
  const products = ({ advised }: Lead) =>
    advised.map(({ name, withdrawn }) => (withdrawn ? `${name} (${t("withdrawn")})` : name));
  return [
    [withZone(t("asked_at")), ({ at }) => time(at)],
    ...fields.map(ofField),
    [CHANNELS.whatsapp.title, ({ channel_phone }) => (channel_phone ? bracketedForm(channel_phone) : undefined)],
    [t("other_details"), (lead) => others(lead).join(BETWEEN)],
    [t("reason"), ({ reason_label }) => reason_label],
    [t("answers"), ({ answers }) => answers.join(BETWEEN)],
    [t("advised"), (lead) => products(lead).join(BETWEEN)],
    [t("attended"), ({ attended }) => t(attended ? "yes" : "no")],
    [t("attended_by"), ({ attended }) => attended?.by],
    [withZone(t("attended_at")), ({ attended }) => (attended ? time(attended.at) : undefined)],
    [t("language"), (lead) => lead.language],
    [t("conversation"), ({ session_id }) => session_id],
  ];
}
