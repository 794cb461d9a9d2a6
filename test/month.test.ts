import { setMaxListeners } from "node:events";
import { parse } from "csv-parse/sync";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { momentOf } from "#admin";
import { fillDemo } from "#demo";
import { smtpMailer } from "#outbound";
import { Analytics } from "#protocol";
import { backupEntries, restoreObjects, troublesOf } from "#store";
import { indexPending, monthlyReportsJob, reindexForTimeZone, runWorker } from "#worker";
import { startAdmin } from "./support/admin.ts";
import { eventually } from "./support/eventually.ts";
import { BAIT_FLOW, baitShop } from "./support/exports.ts";
import { mailbox } from "./support/mailbox.ts";

const [STAFF, BOSS] = ["staff@shop.test", "boss@shop.test"];
const ZONE = "America/Argentina/Buenos_Aires";
const CONSOLE = "https://staff.shop.test";
/** Two hours after January has ended in that zone. */
const FEBRUARY = "2030-02-01T05:00:00Z";

/** One sale in December, and in January two sales in two currencies, a hand-off and a customer who left. */
async function shop(yaml = `notify: { email: [${STAFF}] }`) {
  const box = await mailbox();
  const mailer = smtpMailer(box.url, "chat@server.test");
  const settings = `name: La Hormiga\ntimezone: ${ZONE}\ncatalogue: { shop_url: "https://shop.example/" }\n${yaml}`;
  const admin = await startAdmin(
    { shop: { ...baitShop(undefined, BAIT_FLOW.replace("[en]", "[en, es]")), "tenant.yaml": settings } },
    { mailer, publicUrl: () => CONSOLE },
  );
  onTestFinished(() => Promise.all([admin.stop(), box.close()]));
  const at = (time: string) => {
    admin.clock.time = Date.parse(time);
  };
  async function sell(amount: number, currency: string) {
    const buyer = await admin.customer();
    const { messages } = await buyer.send({ answers: { pets: true } });
    const ref = new URL(messages.flatMap(({ products }) => products ?? [])[0].url).searchParams.get("senda_ref");
    await admin.token("POST", "shop/conversions", { ref, order_id: buyer.id, amount, currency });
  }
  at("2030-01-01T02:59:00Z");
  await sell(10, "ARS");
  at("2030-01-01T03:00:00Z");
  await sell(1500.5, "ARS");
  await sell(8, "USD");
  const caller = await admin.customer();
  await caller.say("xyzzy plugh", {});
  await caller.send({ action: "handoff" });
  at("2030-02-01T02:59:00Z");
  await admin.customer();
  at(FEBRUARY);
  await admin.customer();
  await reindexForTimeZone(admin.ports, "shop", ZONE);
  await admin.reindex();
  await indexPending(admin.ports);
  const departedOf = async (tenant: string) => (await momentOf(admin.ports, tenant)).departed;
  const worker = () => monthlyReportsJob({ ...admin.ports, departedOf, publicUrl: CONSOLE });
  const read = (query: string) => admin.token("GET", `shop/analytics${query}`);
  const sendNow = async (month = "2030-01") => (await admin.token("POST", "shop/analytics/mail", { month })).body;
  return { admin, box, at, worker, read, sendNow, caller };
}

describe("a calendar month", () => {
  it("is the shop's own, beside the month before, with each currency apart and what to mend", async () => {
    const { admin, read } = await shop();
    const month = Analytics.parse((await read("?month=2030-01")).body);
    expect(month).toMatchObject({ month: "2030-01", from: "2030-01-01", to: "2030-01-31", expired: false });
    expect(month.summary).toMatchObject({ sessions: 4, recommended: 2, clicked: 2, bought: 2, handed_off: 1 });
    expect(month.summary.revenue).toEqual([
      { currency: "ARS", amount: 1500.5 },
      { currency: "USD", amount: 8 },
    ]);
    expect(month.previous).toMatchObject({ month: "2029-12", sessions: 1, revenue: [{ currency: "ARS", amount: 10 }] });
    expect(month.to_mend).toMatchObject([
      { kind: "sold_out", count: 2, name: "The trap", page: "stock" },
      { kind: "drop_off", count: 1, page: `editor?step=${month.drop_off[0]?.node}` },
      { kind: "missed", count: 1 },
    ]);
    expect((await admin.token("GET", `shop/sessions?from=${month.from}&to=${month.to}`)).body.items).toHaveLength(4);
    expect((await read("?month=2028-02")).body.days).toHaveLength(29);
    expect((await read("?days=7")).body).toMatchObject({ month: null, previous: null });
  });

  it("is not compared with a month that retention has thinned", async () => {
    const { read } = await shop("retention_days: 45");
    expect((await read("?month=2030-01")).body).toMatchObject({ expired: false, previous: null });
    expect((await read("?month=2029-12")).body.expired).toBe(true);
  });

  it.each([
    ["language=es", "country: AR", ";", ["Ingresos en ARS", "1500,5", "10"]],
    ["language=es", "country: MX", ",", ["Ingresos en ARS", "1500.5", "10"]],
    ["language=en", "country: AR", ",", ["Revenue in USD", "8", "0"]],
  ])("is a file for the reader's spreadsheet, with %s and %s", async (language, yaml, delimiter, row) => {
    const { read } = await shop(yaml);
    const { bytes, text } = await read(`/export?month=2030-01&${language}`);
    expect(parse(bytes, { bom: true, delimiter, relax_column_count: true })).toContainEqual(row);
    expect(text).not.toContain("xyzzy");
  });
});

describe("the month's mail", () => {
  it("leaves once after the month, over several workers, a restart and a restore, and then costs nothing", async () => {
    const { admin, box, at, worker } = await shop();
    const { objects } = admin.ports;
    const backup = [];
    for await (const entry of backupEntries(objects)) backup.push(entry);
    const workers = [worker(), worker(), worker()];
    await Promise.all(workers.map((work) => work()));
    at("2030-02-02T12:00:00Z");
    await restoreObjects(objects, backup, async () => false);
    for (const work of [...workers, worker()]) await work();
    expect(box.reports).toHaveLength(1);

    const [{ to, subject, text, from }] = box.reports;
    expect([to, subject]).toEqual([[STAFF], "La Hormiga · Report for January 2030"]);
    expect(from.name).toBe("La Hormiga");
    for (const part of ["Conversations: 4 (December: 1)", "Revenue in ARS: 1,500.50 (December: 10)"])
      expect(text).toContain(part);
    expect(text).toContain(`${CONSOLE}/admin/shop/analytics?month=2030-01`);
    expect(text).not.toContain("xyzzy");

    const requests = [vi.spyOn(objects, "get"), vi.spyOn(objects, "list"), vi.spyOn(admin.ports.index, "state")];
    at("2030-03-01T03:30:00Z");
    for (const work of workers) await work();
    for (const request of requests) expect(request).not.toHaveBeenCalled();
    at("2030-03-01T04:01:00Z");
    for (const work of workers) await work();
    expect(box.reports.slice(1)).toMatchObject([{ subject: "La Hormiga · Report for February 2030" }]);
  });

  it("is tried again for those whom it did not reach, however late, and shows as a trouble meanwhile", async () => {
    const { admin, box, at, worker } = await shop(
      `notify: { email: [x@shop.test], monthly_report: [${STAFF}, ${BOSS}] }`,
    );
    const troubles = async () => (await troublesOf(admin.ports.objects, "shop").get())?.items;
    box.refuse = (address) => (address === BOSS ? [451, "4.3.0 Try again later"] : undefined);
    await worker()();
    expect(await troubles()).toMatchObject([{ part: "mail" }]);
    box.refuse = () => undefined;
    at("2030-02-20T00:00:00Z");
    await worker()();
    expect([box.reports.map(({ to }) => to), await troubles()]).toEqual([[[STAFF], [BOSS]], []]);
  });

  it("waits for an index that is rebuilt, or filed by another time zone", async () => {
    const { admin, box, worker, read, sendNow } = await shop();
    const work = worker();
    const refusals = async () => [(await read("/export")).body?.code, (await sendNow()).code];
    await admin.ports.index.reset();
    await work();
    expect(await refusals()).toEqual(["index_rebuilding", "index_rebuilding"]);
    await reindexForTimeZone(admin.ports, "shop", "Europe/Madrid");
    await admin.reindex();
    await work();
    expect(box.reports).toEqual([]);
    await reindexForTimeZone(admin.ports, "shop", ZONE);
    await work();
    expect(box.reports).toMatchObject([{ text: expect.stringContaining("Conversations: 4") }]);
  });

  it("is not sent as a backlog, of generated conversations, or for a suspended shop", async () => {
    const { admin, box, at, worker } = await shop();
    const tenant = admin.ports.tenant("shop");
    admin.tenants.set("shop", { ...tenant, isSuspended: true });
    await worker()();
    admin.tenants.set("shop", tenant);
    at("2030-02-15T00:00:00Z");
    await worker()();
    at("2030-05-30T00:00:00Z");
    await fillDemo({ ...admin.ports, review: async () => {} }, tenant, { count: 3, seed: "1" });
    await indexPending(admin.ports);
    at("2030-06-01T12:00:00Z");
    await worker()();
    expect(box.reports).toEqual([]);
  });

  it("is sent by the running worker, in the shop's language", async () => {
    const { admin, box } = await shop(`language: es\nnotify: { monthly_report: [${BOSS}] }`);
    const stopping = new AbortController();
    setMaxListeners(0, stopping.signal);
    const running = runWorker({ ...admin.ports, publicUrl: CONSOLE }, stopping.signal);
    await eventually(() => box.reports).toMatchObject([{ subject: "La Hormiga · Informe de enero de 2030" }]);
    stopping.abort();
    await running;
  });

  it("counts a chat whose assignee has left as the page does", async () => {
    const { admin, box, worker, sendNow, caller } = await shop();
    const leo = await admin.staff("leo", ["ops"]);
    await leo("POST", `${caller.at}/replies`, { text: "On my way." });
    await indexPending(admin.ports);
    await sendNow();
    await admin.token("DELETE", "shop/accounts/leo");
    await sendNow();
    await worker()();
    const [before, byHand, monthly] = box.reports.map(({ text }) => text);
    expect([monthly === byHand, monthly === before]).toEqual([true, false]);
  });

  it("goes to nobody where the list is empty", async () => {
    const { box, worker, sendNow } = await shop(`notify: { email: [${STAFF}], monthly_report: [] }`);
    await worker()();
    expect([box.reports, (await sendNow()).code]).toEqual([[], "report_no_recipients"]);
  });

  it("can be sent now, which is logged, says why it failed, and leaves the monthly one to come", async () => {
    const { admin, box, worker, sendNow } = await shop();
    expect(await sendNow()).toEqual({ reached: [STAFF], failed: [] });
    expect((await admin.token("GET", "shop/log")).body.items[0]).toMatchObject({ action: "mailReport" });
    await worker()();
    expect(box.reports).toHaveLength(2);
    expect(box.reports[0].text).toBe(box.reports[1].text);

    box.refuse = () => [550, "5.1.1 No such user"];
    expect([(await sendNow()).code, (await sendNow("2030-03")).status]).toEqual(["report_refused", 400]);
  });
});
