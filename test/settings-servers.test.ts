import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sqliteObjects, storedSettingsOf } from "#store";
import { call, customer } from "./support/customer.ts";
import { eventually } from "./support/eventually.ts";
import { receiver } from "./support/receiver.ts";
import { runDoctor, runSenda, type Server, scratchFolder, startServer } from "./support/serve.ts";
import { SHOP, writeProject } from "./support/shop.ts";
import { NUMBER_ID, SECRETS } from "./support/whatsapp.ts";
import { whatsappShop } from "./support/whatsapp-shop.ts";

const TOKEN = "the-admin-token-of-this-test";
const env = { SENDA_ADMIN_TOKEN: TOKEN, SENDA_SECRET: "the secret of this test, which is long" };

const admin = ({ url }: Server, method: string, path: string, body?: object) =>
  call(method, `${url}/v1/admin/tenants${path}`, body, { authorization: `Bearer ${TOKEN}` });
const settingsOn = async (server: Server, tenant = "shop") => (await admin(server, "GET", `/${tenant}/settings`)).body;
const themeOn = async ({ url }: Server) => (await call("GET", `${url}/v1/tenants/shop`)).body.theme;

async function serve(root: string, dataDir?: string) {
  const server = await startServer({ root, dataDir, env });
  onTestFinished(() => void server.kill());
  return server;
}

test("a setting and a new tenant reach another server, and outlive a restart with an unchanged file", async () => {
  const root = writeProject({ shop: { ...SHOP, "tenant.yaml": "# Ours.\ntheme: { accent: teal }\n" } });
  const first = await serve(root);
  const second = await serve(root, first.dataDir);

  await admin(first, "PATCH", "/shop/settings", { theme: { accent: "navy" } });
  expect(await themeOn(first)).toEqual({ accent: "navy" });
  await eventually(() => themeOn(second)).toEqual({ accent: "navy" });
  await admin(first, "POST", "", { name: "sur", title: "Vivero Sur" });
  await eventually(() => settingsOn(second, "sur")).toEqual({ name: "Vivero Sur", secrets: [] });

  await first.stop();
  const again = await serve(root, first.dataDir);
  expect(await themeOn(again)).toEqual({ accent: "navy" });
  expect((await settingsOn(again, "sur")).name).toBe("Vivero Sur");
  await again.stop();

  const senda = (...args: string[]) =>
    runSenda([...args, "--root", root], { env: { ...env, SENDA_DATA_DIR: first.dataDir } });
  const file = join(root, "flows/shop/tenant.yaml");
  expect((await senda("pull", "shop")).code).toBe(0);
  expect(readFileSync(file, "utf8")).toBe("# Ours.\ntheme: { accent: navy }\n");
  // The file goes back to what was first published, and that is meant.
  writeFileSync(file, "# Ours.\ntheme: { accent: teal }\n");
  expect((await senda("publish", "shop")).code).toBe(0);
  await eventually(() => themeOn(second)).toEqual({ accent: "teal" });

  expect((await senda("pull", "sur")).code).toBe(0);
  expect(readFileSync(join(root, "flows/sur/tenant.yaml"), "utf8")).toBe("name: Vivero Sur\n");
}, 120_000);

test("a pull to another folder does not make the server's own file look changed", async () => {
  const root = writeProject({ shop: { ...SHOP, "tenant.yaml": "theme: { accent: teal }\n" }, gone: SHOP });
  const server = await serve(root);
  await admin(server, "PATCH", "/shop/settings", { theme: { accent: "navy" } });
  await admin(server, "PATCH", "/gone/settings", { country: "UY" });
  const laptop = scratchFolder();
  await runSenda(["pull", "shop", "--root", laptop], { env: { ...env, SENDA_DATA_DIR: server.dataDir } });
  expect(readFileSync(join(laptop, "flows/shop/tenant.yaml"), "utf8")).toContain("navy");
  await admin(server, "PATCH", "/shop/settings", { theme: { accent: "olive" } });
  await server.stop();

  rmSync(join(root, "flows/gone"), { recursive: true });
  const again = await serve(root, server.dataDir);
  expect(await themeOn(again)).toEqual({ accent: "olive" });
  expect((await admin(again, "GET", "/gone/settings")).status).toBe(404);
  const listed = async () => (await admin(again, "GET", "")).body.items.map(({ name, state }) => `${name} ${state}`);
  expect(await listed()).toEqual(["gone no_folder", "shop active"]);
  expect((await admin(again, "DELETE", "/gone?confirm=gone")).status).toBe(204);
  expect(await listed()).toEqual(["shop active"]);
  await again.stop();
  expect(await themeOn(await serve(laptop, server.dataDir))).toEqual({ accent: "olive" });
}, 120_000);

test("an address that an owner gave is not called once it leads to a private one", async () => {
  const hook = await receiver();
  onTestFinished(hook.close);
  // As if the name had been public when it was saved.
  const url = hook.url.replace("127.0.0.1", "localhost");
  const yaml = `webhook: { url: "${url}" }\ncatalogue: { url: "${url}/a.csv" }\npublic_only: ["${url}", "${url}/a.csv"]\n`;
  const server = await serve(writeProject({ shop: { ...SHOP, "tenant.yaml": yaml } }));
  const { id } = await customer(server.url, "shop", { answers: { poisoning: true } });
  await eventually(async () => JSON.stringify((await admin(server, "GET", `/shop/sessions/${id}`)).body)).toContain(
    "a private address",
  );
  await eventually(async () => (await admin(server, "GET", "/shop/feed")).body.fault?.cause?.code).toBe(
    "part/shop-private",
  );
  expect(hook.requests).toEqual([]);
}, 120_000);

test("WhatsApp begins to answer as soon as its secrets are typed", async () => {
  const shop = await whatsappShop({
    yaml: "",
    env: { WA_TOKEN: undefined, WA_SECRET: undefined, WA_VERIFY: undefined },
  });
  onTestFinished(async () => void (await shop.stop()));
  const { WA_TOKEN: token, WA_SECRET: app_secret, WA_VERIFY: verify_token } = SECRETS;
  await shop.admin("PATCH", "/settings", { whatsapp: { phone_number_id: NUMBER_ID, token, app_secret, verify_token } });
  const phone = shop.phone();
  await phone.say("hola");
  await eventually(() => shop.meta.sent.length).toBeGreaterThan(0);
  expect([...(await shop.stored()).values()].join()).not.toContain(token);
}, 120_000);

test("damaged settings of a tenant with no files stop nobody, and can be given again", async () => {
  const root = writeProject({ shop: SHOP });
  const server = await serve(root);
  await admin(server, "POST", "", { name: "sur" });
  await server.stop();
  const objects = await sqliteObjects(join(server.dataDir, "objects.db"));
  await objects.put("tenants/sur/settings.json", Buffer.from("{"));
  const again = await serve(root, server.dataDir);
  expect((await admin(again, "PATCH", "/sur/settings", { country: "UY" })).body.country).toBe("UY");
  expect((await storedSettingsOf(objects, "sur").get())?.text).toBe("country: UY\n");
  await objects.close();
}, 120_000);

test("a server begins in an empty folder, and a pulled folder that is deleted takes no setting along", async () => {
  const root = scratchFolder();
  const server = await startServer({ root, env, args: ["--watch"] });
  onTestFinished(() => void server.kill());
  await admin(server, "POST", "", { name: "sur", title: "Vivero Sur" });
  const reloads = () => server.output.stderr.split('"sur" keeps serving').length - 1;
  await runSenda(["pull", "sur", "--root", root], { env: { ...env, SENDA_DATA_DIR: server.dataDir } });
  await eventually(reloads).toBeGreaterThan(0);
  const before = reloads();
  rmSync(join(root, "flows/sur"), { recursive: true });
  await eventually(reloads).toBeGreaterThan(before);
  expect(await settingsOn(server, "sur")).toEqual({ name: "Vivero Sur", secrets: [] });
}, 120_000);

test("a damaged register lets no setting be saved, says how to mend it, and is rebuilt with no erased tenant", async () => {
  const root = writeProject({ shop: SHOP, gone: SHOP });
  const server = await serve(root);
  await admin(server, "POST", "", { name: "sur" });
  await admin(server, "DELETE", "/gone?confirm=gone");
  const objects = sqliteObjects(join(server.dataDir, "objects.db"));
  await objects.put("tenants.json", Buffer.from("{"));
  await objects.close();
  expect((await admin(server, "PATCH", "/shop/settings", { country: "UY" })).status).toBe(500);
  expect(await settingsOn(server)).toEqual({ secrets: [] });
  await server.stop();

  const own = { ...env, SENDA_DATA_DIR: server.dataDir };
  expect(await runDoctor(root, own)).toMatchObject({ code: 1, tenants: expect.stringContaining("senda tenant mend") });
  expect((await runSenda(["tenant", "mend", "--root", root], { env: own })).code).toBe(0);
  const { items } = (await admin(await serve(root, server.dataDir), "GET", "")).body;
  expect(items.map(({ name, state }) => `${name} ${state}`)).toEqual(["shop active", "sur active"]);
}, 120_000);
