import { parse } from "csv-parse/sync";
import { expect, it, onTestFinished } from "vitest";
import { fillDemo } from "#demo";
import { LeadList } from "#protocol";
import { indexPending } from "#worker";
import { startAdmin } from "./support/admin.ts";
import { patientShop } from "./support/patient-shop.ts";
import { DESK, shopWith } from "./support/shop.ts";

const DAY = 86_400_000;
const SKIPPED = "unsure";

async function shop(files: object = DESK, yaml = "timezone: America/Argentina/Buenos_Aires") {
  const admin = await startAdmin({ shop: { ...files, "tenant.yaml": yaml }, other: DESK }, {}, { canMail: true });
  onTestFinished(admin.stop);
  await admin.reindex();
  async function read(path: string) {
    await indexPending(admin.ports);
    return admin.token("GET", `shop/${path}`);
  }
  /** A customer who gives some answers, asks for a person and leaves these details. */
  async function asks(contact: object, answers?: object, tenant = "shop") {
    const customer = await admin.customer(tenant);
    if (answers) await customer.send({ answers });
    await customer.send({ action: "handoff" });
    await customer.send({ answers: contact });
    return customer;
  }
  const leads = async (query = "") => LeadList.parse((await read(`leads${query}`)).body).items;
  const ids = async (query = "") => (await leads(query)).map(({ session_id }) => session_id);
  const details = async () => (await leads()).map(({ contact }) => contact.map(({ text }) => text));
  return { admin, read, asks, leads, ids, details };
}

it("gives the contact unmasked, with what it was about, what was advised, and who attended", async () => {
  const { admin, asks, leads } = await shop();
  const ana = await asks({ name: "Ana", phone: "011 15 5555-1234" }, { location: "indoor" });
  expect(await leads("?language=es")).toMatchObject([
    {
      session_id: ana.id,
      contact: [
        { field: "name", text: "Ana" },
        { field: "phone", text: "+5491155551234" },
      ],
      reason_label: "Pidió una persona",
      answers: ["Where: Inside"],
      advised: [{ id: "sugar_gel", withdrawn: false }],
      attended: null,
    },
  ]);
  await admin.token("PUT", "shop/stock", { items: [{ id: "sugar_gel", withdrawn: true }] });
  await admin.token("POST", `${ana.at}/resolve`, {});
  expect(await leads()).toMatchObject([{ advised: [{ withdrawn: true }], attended: { by: "token" } }]);
});

it("leaves out whoever left no way to reach them, took it back, was erased, or is another shop's", async () => {
  const { admin, asks, ids } = await shop();
  const phone = "11 5555-1234";
  await asks({ name: "Only a name", phone: SKIPPED, email: SKIPPED });
  await (await asks({ phone })).send({ action: "back" });
  await (await asks({ phone })).send({ answers: { phone: null } });
  await asks({ phone }, undefined, "other");
  await fillDemo({ ...admin.ports, review: async () => {} }, admin.ports.tenant("shop"), { count: 10, seed: "1" });
  const [kept, erased] = [await asks({ phone }), await asks({ phone })];
  expect(await ids()).toEqual([erased.id, kept.id]);

  // The index has not heard of it yet.
  await admin.ports.sessions.erase("shop", erased.id);
  expect((await admin.token("GET", "shop/leads")).body.items).toMatchObject([{ session_id: kept.id }]);
});

it("has the corrected detail, and keeps one that Another problem made the flow forget", async () => {
  const { asks, details } = await shop(shopWith("flows.yaml", "format: phone, keep: true,", "format: phone,", DESK));
  const ana = await asks({ phone: "11 5555-1234" }, { location: "indoor" });
  await ana.send({ answers: { phone: "11 5555-9999" } });
  const restarted = await ana.send({ action: "restart" });
  expect(restarted.state.facts.phone).toBeUndefined();
  expect(await details()).toEqual([["+541155559999"]]);
});

it("has the details left in an emergency or under staff, and is unattended again at a new request", async () => {
  const { admin, leads } = await shop();
  const [alarmed, taken] = [await admin.customer(), await admin.customer()];
  await alarmed.send({ answers: { poisoning: true } });
  await admin.token("POST", `${taken.at}/takeover`, {});
  for (const customer of [alarmed, taken]) await customer.send({ answers: { email: "ana@home.test" } });
  await admin.token("POST", `${taken.at}/resolve`, {});
  expect(await leads()).toMatchObject([
    { session_id: taken.id, attended: { by: "token" } },
    { session_id: alarmed.id, reason: "poisoning", attended: null },
  ]);
  await taken.send({ action: "handoff" });
  expect((await leads())[0]).toMatchObject({ session_id: taken.id, reason: "customer_request", attended: null });
});

it("does not take the address for a reminder as a wish to be contacted", async () => {
  const { admin, ids } = await shop(patientShop("3 days"));
  const ana = await admin.customer();
  await ana.send({ answers: { topic: "water", level: 1 } });
  await ana.send({ action: "remind" });
  await ana.send({ answers: { "reminder:email": "ana@home.test" } });
  await ana.send({ action: "handoff" });
  expect(await admin.stored("tenants/shop/sessions/")).toContain("ana@home.test");
  expect(await ids()).toEqual([]);
});

it("leaks no other sensitive answer, keeps the index masked, and logs each reading with no words", async () => {
  const { admin, read, asks } = await shop(
    shopWith("flows.yaml", "label: Pets,", "label: Pets, sensitive: true,", DESK),
  );
  const ana = await asks({ email: "ana@home.test" }, { location: "outdoor", pets: true, notes: "asthmatic" });
  for (const { text } of [await read("leads"), await read("leads/export?month=2029-12")]) {
    expect(text).toContain("ana@home.test");
    expect(text).not.toMatch(/Pets|asthmatic/);
  }
  expect(JSON.stringify(await admin.ports.index.get({ tenant: "shop", session_id: ana.id }))).not.toContain("ana@");
  expect((await read("log")).body.items.map(({ action, detail }) => [action, detail])).toEqual([
    ["exportLeads", { from: "2029-12-01", to: "2029-12-31" }],
    ["listLeads", { from: "2029-12-02", to: "2029-12-31", leads: 1 }],
  ]);
});

it("files a lead under the shop's day on which it asked, and pages through them, past a damaged one", async () => {
  const { admin, read, asks, ids } = await shop();
  const contact = { email: "ana@home.test" };
  const [december, late] = [await asks(contact), await admin.customer()];
  admin.clock.time += DAY;
  await late.send({ action: "handoff" });
  await late.send({ answers: contact });
  const damaged = await asks(contact);
  expect([await ids("?month=2029-12"), await ids("?month=2030-01")]).toEqual([[december.id], [damaged.id, late.id]]);

  await admin.ports.objects.put(`tenants/shop/sessions/${damaged.id}.json`, Buffer.from("{"));
  const first = (await read("leads?limit=2")).body;
  expect(first).toMatchObject({ items: [{ session_id: late.id }], damaged: [damaged.id] });
  expect(await ids(`?cursor=${first.next_cursor}`)).toEqual([december.id]);
  const rows = parse((await read("leads/export")).bytes, { bom: true });
  expect(rows.slice(1).map((row) => row.at(-1))).toEqual([late.id, december.id, damaged.id]);
  for (const bad of ["cursor=x", "month=2030-13", "month=2030-01&days=7"])
    expect((await read(`leads?${bad}`)).status).toBe(400);
});

it("writes a file that a Spanish spreadsheet opens as text", async () => {
  const { read, asks } = await shop();
  await asks({ name: "=1+1,@SUM(A1);-2", phone: "+54 11 5555-1234" });
  await asks({ name: 'Íñigo "Nacho"', phone: "0123456789" });
  const { bytes, headers } = await read("leads/export?language=es");
  expect([headers.get("content-type"), bytes.toString("hex", 0, 3)]).toEqual(["text/csv; charset=utf-8", "efbbbf"]);
  expect(parse(bytes, { bom: true, delimiter: ";", columns: true })).toMatchObject([
    { Fecha: "2029-12-31 21:00", Name: 'Íñigo "Nacho"', Phone: "'0123456789", Atendido: "No" },
    { Name: "'=1+1,'@SUM(A1);'-2", Phone: "(+54) 11 5555 1234" },
  ]);
});

it("says that the file's times are in UTC, for a shop with no time zone", async () => {
  const { read } = await shop(DESK, "country: AR");
  expect((await read("leads/export?language=es")).text).toContain("Fecha (UTC)");
});

it("says that the list is behind, and gives no file, while the index is rebuilt", async () => {
  const { admin, read } = await shop();
  await admin.ports.index.reset();
  expect([(await read("leads")).body.lagging, (await read("leads/export")).body.code]).toEqual([
    true,
    "index_rebuilding",
  ]);
});
