import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { call, customer } from "./support/customer.ts";
import { eventually } from "./support/eventually.ts";
import { linkIn, mailbox, stopLinkIn } from "./support/mailbox.ts";
import { DAY, movableClock } from "./support/movable-clock.ts";
import { REMINDING } from "./support/reminding-shop.ts";
import { runDoctor, runSenda, type ServerOptions, scratchFolder, startServer } from "./support/serve.ts";
import { writeProject } from "./support/shop.ts";

const TOKEN = "the-admin-token-of-this-test";
const ANA = "ana@home.test";
const root = writeProject({ shop: REMINDING });

const SECRET = { SENDA_SECRET: "the secret of this test, which is long enough" };
const senda = (dataDir: string, ...args: string[]) =>
  runSenda([...args, "--root", root], { env: { ...SECRET, SENDA_DATA_DIR: dataDir } });

async function serve(options: ServerOptions = {}) {
  const [box, clock] = [await mailbox(), movableClock()];
  const mail = { SENDA_SMTP_URL: box.url, SENDA_MAIL_FROM: "chat@shop.test" };
  const server = await startServer({
    root,
    ...options,
    env: { ...clock.env, ...mail, SENDA_ADMIN_TOKEN: TOKEN, ...SECRET },
  });
  onTestFinished(async () => void (await Promise.all([server.kill(), box.close()])));
  const admin = async (path: string) =>
    (await call("GET", `${server.url}/v1/admin/tenants/shop/${path}`, undefined, { authorization: `Bearer ${TOKEN}` }))
      .body;
  async function asking(address: string, trouble = "water") {
    const one = await customer(server.url, "shop", { answers: { trouble } });
    await one.send({ action: "remind" });
    await one.say(address);
    return { ...one, receipts: async () => (await admin(`sessions/${one.id}`)).deliveries };
  }
  return { box, clock, server, admin, asking };
}

it("stops on a POST and never on a GET, and a restore undoes neither a stop nor a mail", async () => {
  const { box, clock, server, admin, asking } = await serve();
  const [ana, ben] = [await asking(ANA), await asking("ben@home.test", "ants")];
  const file = join(scratchFolder(), "backup");
  expect((await senda(server.dataDir, "backup", file)).code).toBe(0);
  clock.advance(DAY);
  await eventually(ana.receipts).toMatchObject([{ channel: "reminder_mail", state: "delivered" }]);
  expect((await call("GET", linkIn(box.mails[0]))).status).toBe(200);

  const stop = stopLinkIn(box.mails[0]);
  expect(await call("GET", stop)).toMatchObject({ status: 200, body: expect.stringContaining('method="post"') });
  await asking(ANA);
  clock.advance(DAY);
  await eventually(() => box.mails).toHaveLength(2);
  const oneClick = (url: string) =>
    call("POST", url, "List-Unsubscribe=One-Click", { "content-type": "application/x-www-form-urlencoded" });
  expect((await oneClick(stop.replace("?", "x?"))).status).toBe(404);
  expect((await oneClick(stop)).status).toBe(200);

  await ben.send({ action: "stop_reminders" });
  expect((await senda(server.dataDir, "restore", file, "--force")).code).toBe(0);
  const again = await asking(ANA);
  clock.advance(12 * DAY);
  await eventually(again.receipts).toMatchObject([{ state: "withheld", outcome: "stopped" }]);
  expect((await ben.resume()).body.offers.map(({ kind }) => kind)).toContain("feedback");
  expect((await admin(`sessions/${ben.id}`)).turns.map(({ input }) => input.action)).toContain("stop_reminders");
  expect(box.mails.flatMap(({ to }) => to)).toEqual([ANA, ANA]);
  expect((await senda(server.dataDir, "audit")).code).toBe(0);
});

it("sends a reminder from a backup that is restored on another machine", async () => {
  const { server, asking } = await serve();
  await asking(ANA);
  const [file, dataDir] = [join(scratchFolder(), "backup"), scratchFolder()];
  await senda(server.dataDir, "backup", file);
  expect((await senda(dataDir, "restore", file)).code).toBe(0);
  const { box, clock } = await serve({ dataDir });
  clock.advance(2 * DAY);
  await eventually(() => box.to(ANA)).toHaveLength(1);
});

it("hides the address in lists and exports, and finds its conversations for an erasure", async () => {
  const { admin, asking } = await serve();
  const ana = await asking(ANA);
  await eventually(async () => (await admin(`sessions?q=${ANA}`)).items).toMatchObject([{ session_id: ana.id }]);
  const shown = [
    await admin("sessions"),
    await admin(`sessions/${ana.id}/export`),
    await admin(`sessions/${ana.id}/export?format=csv`),
  ];
  for (const each of shown) {
    expect(JSON.stringify(each)).toContain(ana.id);
    expect(JSON.stringify(each)).not.toContain("home.test");
  }
});

it("offers none where its link could lead nowhere, and doctor says so", async () => {
  const { server } = await serve({ args: ["--role", "orchestrator,graph"] });
  const { first } = await customer(server.url, "shop", { answers: { trouble: "water" } });
  expect(first.offers.flatMap(({ options }) => options.map(({ action }) => action))).toEqual(
    expect.arrayContaining(["go_on"]),
  );
  expect(JSON.stringify(first.offers)).not.toContain('"remind"');
  expect((await runDoctor(root, {}))["shop: reminders"]).toMatch(/^warning: .*SENDA_SMTP_URL/);
});
