import { Readable } from "node:stream";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Accounts, withRoles } from "#admin";
import {
  loadSettings,
  openSettings,
  publishSettings,
  settingsForExport,
  settingsFromExport,
  viewOfSettings,
} from "#release";
import { logoOf, restoreObjects, storedSettingsOf } from "#store";
import { type Admin, startAdmin } from "./support/admin.ts";
import { memoryObjects } from "./support/memory-objects.ts";
import { SHOP } from "./support/shop.ts";
import { whatsappYaml } from "./support/whatsapp.ts";

const OPERATORS = `# The operator's note.
origins: http://127.0.0.1:8080
model: none
retention_days: 90
webhook: { url: "http://127.0.0.1:9/hook", secret_env: HOOK_SECRET }
catalogue: { url: "https://feed.shop.test/a.csv", secret_env: FEED_SECRET }
${whatsappYaml()}`;

let admin: Admin;
let owner: Awaited<ReturnType<Admin["staff"]>>;
beforeAll(async () => {
  admin = await startAdmin({ shop: { ...SHOP, "tenant.yaml": OPERATORS } });
  owner = await admin.staff("ana", ["owner"]);
});
afterAll(() => admin.stop());

const faultsOf = ({ status, body }) => [status, ...body.settings.map(({ key, finding }) => `${key} ${finding.code}`)];
const settingsOf = (name: string) => admin.ports.tenant(name).settings;

async function tenantWith(name: string, yaml = "") {
  expect((await admin.token("POST", "/v1/admin/tenants", { name })).status).toBe(201);
  await new Accounts(admin.ports).change("ana", (account) => withRoles(account, name, ["owner"]));
  const save = async (text: string) => {
    await publishSettings(admin.ports, "/project", name, text);
    await admin.ports.refresh(name);
  };
  await save(yaml);
  return { save, patch: (patch: object) => owner("PATCH", `${name}/settings`, patch) };
}

test("the settings are the keys of tenant.yaml, and can be sent back as they came", async () => {
  const { body } = await owner("GET", "shop/settings");
  expect(body).toMatchObject({ retention_days: 90, whatsapp: { phone_number_id: "1055" }, secrets: [] });
  expect((await owner("PATCH", "shop/settings", body)).body).toEqual(body);
  expect((await loadSettings(admin.ports, "shop")).text).toBe(OPERATORS);
});

test("a patch changes only its keys, null removes one, and the log has no value", async () => {
  const { patch } = await tenantWith("plain", "theme: { accent: teal, radius: 4 }\nhours: { mon: 9-13 }\n");
  const { body } = await patch({ theme: { accent: "#123456" }, hours: { mon: null }, name: "Vivero: 100% #1" });
  expect(body).toEqual({ theme: { accent: "#123456", radius: 4 }, name: "Vivero: 100% #1", secrets: [] });
  expect(settingsOf("plain")).toMatchObject({ name: "Vivero: 100% #1", hours: { week: undefined } });
  const [entry] = (await owner("GET", "plain/log")).body.items;
  expect(entry).toMatchObject({ by: "ana", detail: { keys: "theme.accent, hours.mon, name" } });
});

test.each([
  [{ origins: ["https://ok.test", "not a site"] }, "origins schema/not-an-origin"],
  [{ timezone: "Buenos Aires" }, "timezone schema/not-a-time-zone"],
  [{ hours: { tue: "20-9" } }, "hours.tue schema/hours-backwards"],
  [{ closed: ["31/12"] }, "closed schema/not-a-day"],
  [{ notify: { reply_to: "nobody" } }, "notify.reply_to schema/not-an-email"],
  [{ retention_days: 0 }, "retention_days schema/demand"],
  [{ name: "Shop\r\nBcc: a@b.test" }, "name schema/demand"],
  [{ theme: { accent: "verde" } }, "theme.accent schema/not-a-colour"],
  [{ theme: { accent: "url(https://a.test/x)" } }, "theme.accent schema/not-a-colour"],
  [{ them: { accent: "teal" } }, "them schema/unknown-key"],
  [{ endpoints: { quote: { secret: "abc" } } }, "endpoints.quote.url schema/missing-key"],
  [{ whatsapp: { token: null } }, "whatsapp.token schema/secret-needed"],
  [{ webhook: { secret: "one\ntwo" } }, "webhook.secret schema/not-a-secret"],
  [{ emergency_text: "x".repeat(60_000) }, " schema/settings-too-large"],
  // What only the operator may do.
  [{ model: "openai:dear" }, "model schema/for-operator"],
  [{ model: null }, "model schema/for-operator"],
  [{ daily_model_calls: 1e6 }, "daily_model_calls schema/for-operator"],
  [{ example: true }, "example schema/for-operator"],
  [{ public_only: ["x"] }, "public_only schema/for-operator"],
  [{ webhook: { secret_env: "SENDA_SECRET" } }, "webhook.secret_env schema/for-operator"],
  [{ whatsapp: { token_env: "OPENAI_API_KEY" } }, "whatsapp.token_env schema/for-operator"],
  [
    { endpoints: { a: { url: "https://a.test", secret_env: "HOOK_SECRET" } } },
    "endpoints.a.secret_env schema/for-operator",
  ],
  [{ "<<": { model: "openai:dear", daily_model_calls: 5 } }, "<< schema/unknown-key"],
  [{ endpoints: { a: { url: "https://a.test", "<<": "x" } } }, "endpoints.a.<< schema/unknown-key"],
  [{ catalogue: { url: "https://mine.test/a.csv" } }, "catalogue.secret schema/secret-again"],
  [{ catalogue: { url: "https://feed.shop.test/redirect" } }, "catalogue.secret schema/secret-again"],
  [{ catalogue: { every_minutes: 0.01 } }, "catalogue.every_minutes schema/feed-too-often"],
  [{ whatsapp: { phone_number_id: "2066", app_secret: "a", verify_token: "b" } }, "whatsapp.token schema/secret-again"],
  [{ webhook: { url: "http://127.0.0.1:9/other", secret: null } }, "webhook.url schema/private-address"],
  [{ endpoints: { a: { url: "http://127.0.0.1:9/hook" } } }, "endpoints.a.url schema/private-address"],
  [{ endpoints: { a: { url: "http://2130706433/" } } }, "endpoints.a.url schema/private-address"],
  [{ endpoints: { a: { url: "http://[::1]/" } } }, "endpoints.a.url schema/private-address"],
  [{ endpoints: { a: { url: "http://LOCALHOST./" } } }, "endpoints.a.url schema/private-address"],
])("an owner's patch %# is refused beside its key, and nothing is saved", async (patch, fault) => {
  const before = await admin.stored("tenants/shop/settings");
  expect(faultsOf(await owner("PATCH", "shop/settings", { country: "UY", ...patch }))).toEqual([422, fault]);
  expect(await admin.stored("tenants/shop/settings")).toBe(before);
});

test("a secret is stored encrypted, never read back, and does not follow its address to another", async () => {
  const { patch } = await tenantWith("typed", OPERATORS);
  const { body, text } = await patch({ catalogue: { url: "https://mine.test/a.csv", secret: " my-own-key " } });
  expect(body).toMatchObject({ secrets: ["catalogue.secret"] });
  expect(body.catalogue).toEqual({ url: "https://mine.test/a.csv" });
  expect(text + (await admin.stored())).not.toContain("my-own-key");
  expect(settingsOf("typed").feed).toMatchObject({ secret: "my-own-key", secretEnv: undefined, isPublicOnly: true });

  const moved = await patch({ catalogue: { url: "https://thief.test/a.csv" } });
  expect(faultsOf(moved)).toEqual([422, "catalogue.secret schema/secret-again"]);
  await patch({ catalogue: { currency: "ARS" } });
  const stored = await loadSettings(admin.ports, "typed");
  const rotated = { secret: "a newer secret", oldSecrets: [admin.ports.secret] };
  expect(openSettings(rotated, "typed", stored).feed?.secret).toBe("my-own-key");
  expect(openSettings(rotated, "another", stored).feed?.secret).toBe("");

  expect((await patch({ catalogue: { secret: null } })).body.secrets).toEqual([]);
  expect((await loadSettings(admin.ports, "typed")).secrets).toEqual({});
});

test("a site that an owner allows is not one that the server trusts", async () => {
  const { patch } = await tenantWith("leaky", OPERATORS);
  await patch({
    origins: ["http://127.0.0.1:8080", "http://127.0.0.1:81"],
    catalogue: { shop_url: "http://127.0.0.1:82" },
  });
  expect(settingsOf("leaky").origins).toHaveLength(2);
  expect(settingsOf("leaky").trusted).toEqual({ sites: ["http://127.0.0.1:8080"], shop: ["https://feed.shop.test"] });
  await admin.token("PATCH", "leaky/settings", { webhook: { url: "http://127.0.0.1:83" } });
  expect(settingsOf("leaky").webhook).toMatchObject({ isPublicOnly: false, secretEnv: "HOOK_SECRET" });
});

test("a changed file changes its own keys, and its variable never goes to an owner's address", async () => {
  const { save, patch } = await tenantWith("merged", OPERATORS);
  await patch({ retention_days: 7, country: "UY", webhook: { url: "https://mine.test/hook", secret: "mine" } });
  await save(OPERATORS);
  expect(settingsOf("merged")).toMatchObject({ retentionDays: 7, country: "UY" });

  await save(OPERATORS.replace("90", "30"));
  expect(settingsOf("merged")).toMatchObject({ retentionDays: 30, country: "UY" });
  expect(settingsOf("merged").webhook).toMatchObject({
    url: "https://mine.test/hook",
    secret: "mine",
    isPublicOnly: true,
  });

  await save(OPERATORS.replace("HOOK_SECRET", "NEW_SECRET"));
  expect(settingsOf("merged").webhook).toEqual({
    url: "http://127.0.0.1:9/hook",
    secretEnv: "NEW_SECRET",
    isPublicOnly: false,
  });
});

test("settings that leave, or arrive, hold nothing of an operator's", () => {
  const given = OPERATORS.replace("model: none", "model: openai:dear");
  expect(settingsForExport({ text: OPERATORS }).text).toContain("model: none");
  const { text } = settingsForExport({ text: given, secrets: { "webhook.secret": "sealed" } });
  expect(text).not.toMatch(/_env|model|note/);
  const arrived = settingsFromExport({ text: given });
  expect(arrived?.toType).toHaveLength(5);
  expect(openSettings(undefined, "shop", arrived.stored)).toMatchObject({
    model: undefined,
    trusted: { shop: [], sites: [] },
    webhook: { secret: "", secretEnv: undefined, isPublicOnly: true },
  });
  expect(settingsFromExport({ text: "origins: [" })).toBeUndefined();
});

test("any text is served as it was typed, or refused, and changes no other key", async () => {
  const { patch } = await tenantWith("random", "retention_days: 5\n");
  const piece = fc.constantFrom(
    "a",
    " ",
    ": ",
    "#",
    "\n",
    "model: x",
    '"',
    "'",
    "&",
    "*",
    "!",
    "- ",
    "{",
    "é",
    "null",
    "\0",
    "\u2028",
    "1e3",
    "\t",
    "\ud800",
  );
  const typed = fc.array(piece, { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(""));
  const property = fc.asyncProperty(typed, async (es) => {
    const { status, body } = await patch({ emergency_text: { es } });
    if (status === 422) return;
    expect(body).toEqual({ retention_days: 5, emergency_text: { es }, secrets: [] });
    expect(settingsOf("random").emergencyText).toEqual({ es: es.trim() });
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

test("a new tenant takes no name that is in use, nor one whose data is still stored", async () => {
  await admin.ports.objects.put("tenants/left/live.json", Buffer.from("{}"));
  const statusOf = async (name: string) => (await admin.token("POST", "/v1/admin/tenants", { name })).status;
  expect(await Promise.all(["shop", "left", "../shop", "Vivero Sur", "assets"].map(statusOf))).toEqual([
    409, 409, 400, 400, 400,
  ]);
  expect((await Promise.all(["twice", "twice"].map(statusOf))).sort()).toEqual([201, 409]);
});

test("no pasted space makes the server read another address or name than the one that was checked", async () => {
  const { patch } = await tenantWith("pasted", "webhook:\n  url: https://hook.shop.test\n");
  expect(faultsOf(await patch({ webhook: { url: "http://127.0.0.1:9\u00A0#," } }))).toEqual([
    422,
    "webhook.url schema/not-an-address",
  ]);
  await patch({ name: "Vivero\u00A0#1" });
  expect(settingsOf("pasted").name).toBe("Vivero #1");
});

test.each([
  ["fenced", "```yaml\n# Ours.\ntheme:\n  accent: teal\norigins: https://shop.test\n```\n"],
  ["spaced", "# Ours.\ntheme:\n\u00A0\u00A0accent:\u00A0teal\norigins: https://shop.test\n"],
  ["curled", "# Ours.\ntheme:\n  accent: “teal”\n\u200Borigins: “https://shop.test”\n"],
])("a tenant.yaml that was pasted (%s) is shown as it is served, and outlives an edit", async (name, yaml) => {
  const { patch } = await tenantWith(name, yaml);
  const held = { theme: { accent: "teal" }, origins: "https://shop.test", secrets: [] };
  expect((await owner("GET", `${name}/settings`)).body).toEqual(held);
  expect((await patch({ country: "UY" })).body).toEqual({ ...held, country: "UY" });
  expect(settingsOf(name)).toMatchObject({ theme: held.theme, origins: [held.origins], country: "UY" });
  expect((await loadSettings(admin.ports, name)).text).toContain("# Ours.");
});

test("an edited export hides no key or address of an operator's behind an invisible mark", () => {
  const text = "mo\u200Bdel: openai:dear\nwebhook: { url: “http://127.0.0.1:9”, secret\u200B_env: HOOK_SECRET }\n";
  expect(openSettings(undefined, "shop", settingsFromExport({ text }).stored)).toMatchObject({
    model: undefined,
    webhook: { secretEnv: undefined, isPublicOnly: true },
  });
});

test("a secret that only a retired secret of the server's opens is not shown as set", async () => {
  const { patch } = await tenantWith("retired");
  const { body } = await patch({ webhook: { url: "https://hook.shop.test", secret: "the shop's own" } });
  expect(body.secrets).toEqual(["webhook.secret"]);
  const stored = await loadSettings(admin.ports, "retired");
  const secretsWith = (oldSecrets: string[]) =>
    viewOfSettings({ secret: "a new one", oldSecrets }, "retired", stored).secrets;
  expect([secretsWith([admin.ports.secret]), secretsWith([])]).toEqual([["webhook.secret"], []]);
});

test("a restore leaves today's settings with their logo, and mends damaged ones", async () => {
  const objects = memoryObjects();
  const [settings, logo] = [storedSettingsOf(objects, "shop"), logoOf(objects, "shop")];
  const restore = () => restoreObjects(objects, Readable.from(backup), async () => false);
  await settings.put({ text: "country: AR\n" });
  const key = "tenants/shop/settings.json";
  const backup = [{ key, body: (await objects.get(key)).body }];
  await settings.put({ text: "theme: { logo: 'upload:0123456789abcdef' }\n" });
  await logo.put({ id: "0123456789abcdef", png: "" });
  await restore();
  expect([(await settings.get()).text, (await logo.get())?.id]).toEqual([
    expect.stringContaining("logo"),
    "0123456789abcdef",
  ]);
  await objects.put(key, Buffer.from("{"));
  await restore();
  expect((await settings.get()).text).toBe("country: AR\n");
});

test("a span too long for any date is served as a century", async () => {
  const { patch } = await tenantWith("nines");
  await patch({ retention_days: 99_999_999_999, review: { after_idle_minutes: 1e21 } });
  expect(settingsOf("nines")).toMatchObject({ retentionDays: 36_500, review: { afterIdleMinutes: 52_560_000 } });
});
