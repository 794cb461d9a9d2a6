import sharp from "sharp";
import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { connectionCache } from "#channel";
import { smtpMailer } from "#outbound";
import { noteTrouble } from "#store";
import { testWebhook } from "#worker";
import { type Admin, startAdmin } from "./support/admin.ts";
import { mailbox } from "./support/mailbox.ts";
import { receiver } from "./support/receiver.ts";
import { NUMBER_ID, SECRETS, whatsappDouble } from "./support/whatsapp.ts";

let admin: Admin;
let owner: Admin["anyone"];
let box: Awaited<ReturnType<typeof mailbox>>;
let meta: Awaited<ReturnType<typeof whatsappDouble>>;

beforeAll(async () => {
  [box, meta] = await Promise.all([mailbox(), whatsappDouble()]);
  admin = await startAdmin(undefined, {
    mailer: smtpMailer(box.url, "Agency <chat@agency.test>"),
    connections: connectionCache(meta.env),
    testWebhook: (tenant, webhook) =>
      testWebhook({ secret: "a secret", secretOf: () => undefined, now: () => new Date() }, tenant, webhook),
  });
  owner = await admin.staff("owner", ["owner"]);
});
afterAll(() => Promise.all([admin.stop(), box.close(), meta.close()]));

async function save(patch: object, as = owner) {
  const { status, text } = await as("PATCH", "shop/settings", patch);
  expect(status, text).toBe(200);
}
const profile = async () => (await admin.anyone("GET", "/v1/tenants/shop")).body;
const test = async (name: string, body = {}) => (await owner("POST", `shop/settings/test-${name}`, body)).body;

describe("the logo", () => {
  const square = (background: string, side = 600) =>
    sharp({ create: { width: side, height: side, channels: 4, background } });
  const upload = (bytes: Buffer) => owner("PUT", "shop/logo", bytes, { "content-type": "image/png" });

  it("is served as its pixels alone, small and still transparent", async () => {
    const marked = square("#ff000080").withExif({ IFD0: { Artist: "Ana at home" } });
    await upload(Buffer.concat([await marked.png().toBuffer(), Buffer.from("<script>alert(1)</script>")]));
    const { headers, bytes, text } = await admin.anyone("GET", (await profile()).theme.logo);
    expect(Object.fromEntries(headers)).toMatchObject({
      "content-type": "image/png",
      "x-content-type-options": "nosniff",
      "cross-origin-resource-policy": "cross-origin",
    });
    expect(text).not.toMatch(/Ana at home|<script/);
    const { width, hasAlpha, exif } = await sharp(bytes).metadata();
    expect([width, hasAlpha, exif]).toEqual([256, true, undefined]);
  });

  it("has a new address when it is replaced, and none when it is removed", async () => {
    await upload(await square("red").png().toBuffer());
    const first = (await profile()).theme.logo;
    await upload(await square("blue").jpeg().toBuffer());
    const second = (await profile()).theme.logo;
    const statuses = (...paths: string[]) =>
      Promise.all(paths.map(async (path) => (await admin.anyone("GET", path)).status));
    expect(await statuses(first, second, second.replace("shop", "other"))).toEqual([404, 200, 404]);

    expect((await owner("DELETE", "shop/logo")).status).toBe(204);
    expect([(await profile()).theme, await statuses(second)]).toEqual([{}, [404]]);
    expect(await admin.stored("tenants/shop/logo")).toBe("");
  });

  it("costs a profile no request to the store", async () => {
    await upload(await square("red").png().toBuffer());
    const get = vi.spyOn(admin.ports.objects, "get");
    onTestFinished(() => get.mockRestore());
    expect((await profile()).theme.logo).toMatch(/^\/v1\/tenants\/shop\/logo\//);
    expect(get.mock.calls.filter(([key]) => /logo|settings/.test(key))).toEqual([]);
  });

  it.each([
    ["an SVG", "not_a_logo", async () => Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')],
    ["a page that begins as a PNG does", "not_a_logo", async () => Buffer.from("\x89PNG\r\n\x1a\n<html>", "latin1")],
    ["an empty file", "not_a_logo", async () => Buffer.alloc(0)],
    ["half a picture", "not_a_logo", async () => (await square("red").png().toBuffer()).subarray(0, 900)],
    ["too many bytes", "logo_too_large", async () => Buffer.alloc(5 * 2 ** 20 + 1)],
    ["too many pixels", "logo_too_large", () => square("red", 5_001).jpeg({ quality: 1 }).toBuffer()],
  ])("refuses %s, and keeps the one that there is", async (_, code, make) => {
    const before = (await profile()).theme.logo;
    expect((await upload(await make())).body.code).toBe(code);
    expect((await profile()).theme.logo).toBe(before);
  });
});

describe("the test of mail", () => {
  it("says that nobody is to be mailed", async () => {
    await save({ notify: null });
    expect(await test("mail")).toEqual({ reached: [], missed: [], cause: "no_address" });
  });

  it("goes to the saved staff in the shop's name, which the chat has too", async () => {
    await save({ name: "Vivero Ñandú", notify: { email: ["ana@shop.test"], reply_to: "hola@shop.test" } });
    expect(await test("mail", { language: "es" })).toEqual({ reached: ["ana@shop.test"], missed: [] });
    expect(box.mails.at(-1)).toMatchObject({
      from: { name: "Vivero Ñandú", address: "chat@agency.test" },
      headers: { "reply-to": "hola@shop.test", "content-language": "es" },
    });
    expect((await profile()).name).toBe("Vivero Ñandú");
    expect((await test("mail", { to: "stranger@else.test" })).status).toBe(400);
  });

  it("names the address that was refused, and nothing that the mail server said", async () => {
    await save({ notify: { email: ["ana@shop.test", "gone@shop.test"] } });
    box.refuse = (address) => (address.startsWith("gone") ? [550, "5.1.1 No such user at mx.agency.test"] : undefined);
    expect(await test("mail")).toEqual({
      reached: ["ana@shop.test"],
      missed: ["gone@shop.test"],
      cause: "bad_address",
    });
  });

  it("is limited", async () => {
    admin.clock.time += 3_600_000;
    await save({ notify: { email: ["limit@shop.test"] } });
    const answers = await Promise.all(Array.from({ length: 11 }, () => test("mail")));
    expect(answers.filter(({ code }) => code === "rate_limited")).toHaveLength(1);
    expect(box.to("limit@shop.test")).toHaveLength(10);
  });
});

it("tells only the operator what the mail server's trouble says", async () => {
  await noteTrouble(admin.ports, "shop", "mail", { cause: "unreachable", detail: "ENOTFOUND smtp.agency.test" });
  const [owners, operators] = [await owner("GET", "shop/health"), await admin.token("GET", "shop/health")];
  expect(owners.body.troubles).toMatchObject([{ cause: "unreachable", detail: "" }]);
  expect(operators.text).toContain("smtp.agency.test");
});

it("tests WhatsApp with the owner's secrets, names each fault by a code, and sends nothing", async () => {
  const codes = async () => (await test("whatsapp")).checks.map(({ code }) => code);
  expect(await codes()).toEqual(["not_set_up"]);
  await save({ whatsapp: { phone_number_id: NUMBER_ID, token: "expired", app_secret: "a", verify_token: "b" } });
  expect(await codes()).toEqual(["token"]);
  await save({ whatsapp: { token: SECRETS.WA_TOKEN } });
  expect(await codes()).toEqual(["number_works", "subscribed"]);
  await save({ whatsapp: { template: "we_answered" } });
  Object.assign(meta.account, { status: "PENDING", apps: ["1"] });
  expect(await codes()).toEqual(["number_unregistered", "not_subscribed", "template_missing"]);
  await save({ whatsapp: { phone_number_id: "7" } });
  expect([await codes(), meta.sent]).toEqual([["account"], []]);
});

it("posts a test event that the webhook's own secret verifies, and says how it was answered", async () => {
  expect(await test("webhook")).toEqual({ cause: "no_address" });
  const hook = await receiver((_, count) => [200, 401, 302][count - 1] ?? 500);
  onTestFinished(hook.close);
  const secret = `whsec_${Buffer.alloc(24, 7).toString("base64")}`;
  await save({ webhook: { url: hook.url, secret } }, admin.token);
  expect([await test("webhook"), await test("webhook"), await test("webhook")]).toEqual([
    { status: 200 },
    { status: 401, cause: "refused" },
    { status: 302, cause: "redirected" },
  ]);
  const [{ body, headers }] = hook.requests;
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: "test", tenant: "shop" });
});
