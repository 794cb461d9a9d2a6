import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished } from "vitest";
import { stopToken } from "#conversation";
import { s3Objects, sqliteObjects } from "#store";
import { CONSOLE_ENV } from "./console.ts";
import { call, customer } from "./customer.ts";
import { eventually } from "./eventually.ts";
import { mailbox, stopLinkIn } from "./mailbox.ts";
import { DAY, movableClock } from "./movable-clock.ts";
import { receiver } from "./receiver.ts";
import { REMINDING } from "./reminding-shop.ts";
import { runSenda, scratchFolder, startServer } from "./serve.ts";
import { SHOP, writeProject } from "./shop.ts";
import { phoneOf, SECRETS, typed, whatsappDouble, whatsappYaml, wordsOf } from "./whatsapp.ts";

const TOKEN = { authorization: `Bearer ${CONSOLE_ENV.SENDA_ADMIN_TOKEN}` };
/** Found nowhere else, so that a search of bytes can look for them. */
const [NAME, OWNER, ANA, BEN] = ["vivero", "olivia-owner", "ana-marie@home.test", "benedict@home.test"];

/** What an export holds, as one text. */
export const textOfExport = (bytes: Buffer) =>
  gunzipSync(bytes)
    .toString()
    .trim()
    .split("\n")
    .map((line) => `${line}\n${Buffer.from(JSON.parse(line).body ?? "", "base64")}`)
    .join("\n");

/** The files under a folder that hold any of these texts. */
export const filesWith = (folder: string, texts: string[]) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .flatMap(({ parentPath, name }) => {
      const bytes = readFileSync(join(parentPath, name));
      return texts.filter((text) => bytes.includes(text)).map((text) => `${name}: ${text}`);
    });

/** Every object of a server's, as one text. */
async function storedOn({ env }) {
  const { SENDA_STORE: url, SENDA_DATA_DIR: folder } = env;
  const objects = url ? s3Objects({ url, variables: env }) : sqliteObjects(join(folder, "objects.db"));
  let stored = "";
  for await (const key of objects.list("")) stored += `${key} ${(await objects.get(key))?.body}\n`;
  await objects.close();
  return stored;
}

/**
 * A shop is suspended, exported, imported on a server with another secret, where it goes on, and erased on the first.
 * `stores` are the two servers' settings. Gives the texts of which the first must hold no byte.
 */
export async function moveAndErase(stores: [Record<string, string>, Record<string, string>]): Promise<string[]> {
  const [box, meta, hook, clock] = [await mailbox(), await whatsappDouble(), await receiver(), movableClock()];
  onTestFinished(async () => void (await Promise.all([box.close(), meta.close(), hook.close()])));
  // Servers on S3 go by the bucket's clock, which no test can move.
  const movesTime = !stores[0].SENDA_STORE;
  const files = {
    ...REMINDING,
    "products.yaml": "- { id: bait, name: Ant bait, url: 'https://shop.test/bait' }",
    "tenant.yaml": `${whatsappYaml()}webhook: { url: "${hook.url}" }\nnotify: { email: [staff@shop.test] }\n`,
  };

  async function serve(root: string, own: Record<string, string>) {
    const mail = { SENDA_SMTP_URL: box.url, SENDA_MAIL_FROM: "chat@shop.test" };
    const env = {
      ...(movesTime && clock.env),
      ...meta.env,
      ...mail,
      ...CONSOLE_ENV,
      SENDA_DATA_DIR: scratchFolder(),
      ...own,
    };
    const server = await startServer({ root, env });
    onTestFinished(async () => void (await server.kill()));
    const admin = (method: string, path: string, body?: object) =>
      call(method, `${server.url}/v1/admin/tenants${path}`, body, TOKEN);
    const senda = (args: string[], input?: string) => runSenda([...args, "--root", root], { env, input });
    return { ...server, env, admin, senda };
  }
  const [first, second] = await Promise.all([
    serve(writeProject({ [NAME]: files, stays: SHOP }), { ...stores[0], SENDA_SECRET: "the first server's secret" }),
    serve(writeProject({ native: SHOP }), { ...stores[1], SENDA_SECRET: "the second server's secret" }),
  ]);
  const password = "a password for this test";
  for (const [tenant, name] of [
    [NAME, OWNER],
    ["stays", "sam"],
  ])
    expect((await first.admin("POST", `/${tenant}/accounts`, { name, password, roles: ["owner"] })).status).toBe(201);
  const neighbour = await customer(first.url, "stays");

  async function asking(address: string, url: string, trouble = "water") {
    const one = await customer(url, NAME, { answers: { trouble } });
    await one.send({ action: "remind" });
    await one.say(address);
    return one;
  }
  // Ana is reminded, stops reminders and erases her conversation. Ben's reminder is still to come.
  const [ana, ben] = [await asking(ANA, first.url), await asking(BEN, first.url, "ants")];
  const urgent = await customer(first.url, NAME, { answers: { poisoning: true } });
  const { ref } = ben.first.messages.flatMap(({ products }) => products ?? [])[0];
  const order = { ref, order_id: "1001", amount: 12, currency: "EUR" };
  expect((await first.admin("POST", `/${NAME}/conversions`, order)).body).toEqual({ counted: true });
  const sentOf = async ({ admin }) =>
    (await admin("GET", `/${NAME}/sessions/${urgent.id}`)).body.deliveries.slice(0, 2);
  const sent = Array(2).fill({ state: "delivered", attempts: 1 });
  await eventually(() => sentOf(first)).toMatchObject(sent);
  await first.admin("POST", `/${NAME}/sessions/${urgent.id}/replies`, { text: "We are calling you." });
  if (movesTime) {
    clock.advance(DAY);
    await eventually(() => box.to(ANA)).toHaveLength(1);
    await call("POST", stopLinkIn(box.to(ANA)[0]));
  }
  await ana.erase();
  let where = first.url;
  const phone = phoneOf(meta, () => where, { tenant: NAME });
  const skew = () => (movesTime ? Math.round((Date.now() - clock.now().getTime()) / 1000) : 0);
  await phone.say("hello", skew());

  // Suspended, it refuses with the emergency line, and keeps what is written on WhatsApp.
  expect((await first.admin("POST", `/${NAME}/suspend`)).status).toBe(204);
  const refused = { status: 403, body: { code: "suspended", language: "en", emergency_line: {} } };
  expect(await ben.send({ text: "my son ate it" })).toMatchObject(refused);
  expect(await call("POST", `${first.url}/v1/tenants/${NAME}/sessions`, {})).toMatchObject(refused);
  const { detail, emergency_line } = (await ben.resume()).body;
  const before = phone.received().length;
  expect(await phone.post(typed("ants"), skew())).toBe(200);
  await eventually(() => phone.received().slice(before).map(wordsOf)).toEqual([detail, emergency_line.text]);

  const file = join(scratchFolder(), "export.jsonl.gz");
  expect(await first.senda(["export", NAME, file])).toMatchObject({ code: 0 });
  const exported = textOfExport(readFileSync(file));
  expect(exported).toContain(BEN);
  for (const text of [neighbour.id, first.env.SENDA_SECRET, ...Object.values(SECRETS), "WA_TOKEN", "salt", ANA])
    expect(exported).not.toContain(text);

  const imported = await second.senda(["import-tenant", file, "--json"]);
  expect(JSON.parse(imported.stdout || "null") ?? imported.stderr).toEqual({
    tenant: NAME,
    sessions: 3,
    secrets: expect.arrayContaining([
      "whatsapp.token",
      "whatsapp.app_secret",
      "whatsapp.verify_token",
      "webhook.secret",
    ]),
  });
  expect(await second.senda(["import-tenant", file])).toMatchObject({ code: 2 });
  await eventually(async () => (await second.admin("GET", `/${NAME}/sessions`)).body.items).toHaveLength(3);

  // The message that waited is answered in its own conversation, once the secrets are typed again.
  where = second.url;
  const whatsapp = { token: SECRETS.WA_TOKEN, app_secret: SECRETS.WA_SECRET, verify_token: SECRETS.WA_VERIFY };
  expect((await second.admin("PATCH", `/${NAME}/settings`, { whatsapp })).status).toBe(200);
  await phone.until((message) => wordsOf(message).includes("Ant bait"), before);
  await phone.say("hello again", skew());
  expect((await second.admin("GET", `/${NAME}/sessions?channel=whatsapp`)).body.items).toHaveLength(1);
  expect((await urgent.send({ text: "thank you" }, second.url)).status).toBe(200);
  expect((await second.admin("POST", `/${NAME}/conversions`, order)).body).toEqual({ counted: false });
  expect((await second.admin("POST", `/${NAME}/conversions`, { ...order, order_id: "2" })).body.counted).toBe(true);
  await second.admin("POST", `/${NAME}/sessions/${urgent.id}/resolve`, {});

  expect(await storedOn(second)).toMatch(new RegExp(`scheduled/${NAME}/\\d+\\.${ben.id}`));
  if (movesTime) {
    const again = await asking(ANA, second.url);
    clock.advance(14 * DAY);
    await eventually(() => box.to(BEN)).toHaveLength(1);
    expect(stopLinkIn(box.to(BEN)[0])).toContain(second.url);
    const receipts = async () => (await second.admin("GET", `/${NAME}/sessions/${again.id}`)).body.deliveries;
    await eventually(receipts).toMatchObject([{ state: "withheld", outcome: "stopped" }]);
    expect(box.to(ANA)).toHaveLength(1);
  }
  expect(await sentOf(second)).toMatchObject(sent);
  const mailIds = box.mails.map(({ headers }) => headers["message-id"]);
  expect(mailIds).toEqual([...new Set(mailIds)]);
  expect(await second.senda(["audit"])).toMatchObject({ code: 0 });

  // The link in a mail from before the move still stops reminders, should its address now lead to the second server.
  const stop = `${second.url}/chat/${NAME}/stop/${stopToken(first.env.SENDA_SECRET, NAME, BEN)}`;
  expect([(await call("GET", stop)).status, (await call("GET", `${stop}x`)).status]).toEqual([200, 404]);

  const backup = join(scratchFolder(), "backup");
  expect(await first.senda(["backup", backup])).toMatchObject({ code: 0 });
  const erased = await first.admin("DELETE", `/${NAME}?confirm=${NAME}`);
  expect([202, 204]).toContain(erased.status);
  const listed = async () => (await first.admin("GET", "")).body.items.map(({ name }) => name);
  await eventually(listed).toEqual(["stays"]);
  expect((await ben.resume()).status).toBe(404);

  const texts = [NAME, OWNER, BEN, ben.id, phone.who, "Ant bait", "We are calling you."];
  async function expectNothingLeft() {
    const stored = await storedOn(first);
    expect(texts.filter((text) => stored.includes(text))).toEqual([]);
    expect(stored).toContain(neighbour.id);
  }
  if (movesTime) expect((await call("POST", stopLinkIn(box.to(ANA)[0]))).status).toBe(200);
  await expectNothingLeft();
  await eventually(() => filesWith(first.env.SENDA_DATA_DIR, texts)).toEqual([]);

  // Neither a backup nor its files bring it back.
  expect(await first.senda(["restore", backup, "--force"])).toMatchObject({ code: 0 });
  await expectNothingLeft();
  expect(await listed()).toEqual(["stays"]);
  expect((await neighbour.resume()).status).toBe(200);

  expect((await first.admin("POST", "", { name: NAME })).status).toBe(201);
  expect(await first.senda(["restore", backup, "--force"])).toMatchObject({ code: 0 });
  expect(await storedOn(first)).not.toContain(ben.id);
  expect((await call("GET", `${first.url}/v1/tenants/${NAME}`)).body).toMatchObject({ unpublished: true });
  expect((await first.admin("GET", `/${NAME}/accounts`)).body.items).toEqual([]);
  return texts.slice(1);
}
