import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { setUpToken } from "#admin";
import { type Admin, PASSWORD, startAdmin } from "./support/admin.ts";
import { cheapPasswords } from "./support/cheap-passwords.ts";

beforeAll(cheapPasswords);

let admin: Admin;
beforeEach(async () => {
  admin = await startAdmin();
});
afterEach(() => admin.stop());

const ME = "/v1/admin/me";
const attempt = (name: string, password: string, headers = {}) =>
  admin.anyone("POST", "/v1/admin/sign-in", { name, password }, headers);

describe("the set-up link", () => {
  const setUp = (token: unknown, name = "first", password = PASSWORD) =>
    admin.anyone("POST", "/v1/admin/set-up", { token, name, password });

  it("makes one owner of every tenant, however many race for it, and outlives a refused password", async () => {
    const token = await setUpToken(admin.ports);
    expect(await setUpToken(admin.ports)).toBe(token);
    expect((await setUp("guess")).status).toBe(403);
    expect((await setUp(token, "first", "short")).body.detail).toBe("password: must have at least 10 characters");

    const answers = await Promise.all([setUp(token, "one"), setUp(token, "two")]);
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 403]);
    const { tenants } = (await admin.browserOf(answers.find(({ status }) => status === 201))("GET", ME)).body;
    expect(tenants).toMatchObject([
      { tenant: "shop", name: "Shop", roles: ["owner"] },
      { tenant: "other", roles: ["owner"] },
    ]);
    expect((await admin.anyone("GET", "/v1/admin/set-up")).body).toEqual({ needed: false });
    expect(await setUpToken(admin.ports)).toBeNull();
  });

  it("stays dead once an account has been made another way, even after that is removed", async () => {
    const token = await setUpToken(admin.ports);
    await admin.token("POST", "shop/accounts", { name: "brief", password: PASSWORD, roles: ["ops"] });
    await admin.token("DELETE", "shop/accounts/brief");
    expect((await setUp(token)).status).toBe(403);
    expect((await setUp(await setUpToken(admin.ports))).status).toBe(201);
  });
});

describe("signing in", () => {
  it("sets a cookie that scripts and other sites cannot use, Secure on https, and stores no password", async () => {
    await admin.token("POST", "shop/accounts", {
      message_id: "a",
      name: "Iñaki",
      password: "contraseña larga",
      roles: ["ops"],
    });
    const plain = await attempt(" IÑAKI ".normalize("NFD"), "contraseña larga".normalize("NFD"));
    expect(plain.body).toMatchObject({ name: "iñaki", tenants: [{ tenant: "shop", roles: ["ops"] }] });
    expect(plain.headers.get("set-cookie")).toMatch(/; HttpOnly; SameSite=Strict$/);
    const https = await attempt("iñaki", "contraseña larga", { origin: admin.url.replace("http", "https") });
    expect(https.headers.get("set-cookie")).toContain("; Secure");
    expect(await admin.stored()).not.toContain("larga");
  });

  it("is refused from another site's page", async () => {
    await admin.staff("ops", ["ops"]);
    for (const headers of [
      { origin: "https://elsewhere.example" },
      { origin: "null" },
      { "sec-fetch-site": "same-site" },
    ])
      expect((await attempt("ops", PASSWORD, headers)).body.code).toBe("csrf");
  });

  it("refuses and throttles a real name just as it does an unknown one, then lets the owner back in", async () => {
    await admin.staff("real", ["ops"]);
    admin.clock.time += 300_000;
    const tries = async (name: string) =>
      (await Promise.all(Array.from({ length: 11 }, () => attempt(name, "a wrong guess"))))
        .map(({ text }) => text)
        .sort();
    const real = await tries("real");
    expect(real.map((text) => JSON.parse(text).status).sort()).toEqual([...Array(10).fill(401), 429]);
    expect(await tries("unreal")).toEqual(real);
    expect((await attempt("real", PASSWORD)).headers.get("retry-after")).toBe("300");
    admin.clock.time += 300_000;
    expect((await attempt("real", PASSWORD)).status).toBe(200);
  });

  it("ends at sign-out for that browser alone, and for all after twelve hours", async () => {
    const [desk, tablet] = [await admin.staff("ops", ["ops"]), await admin.signIn("ops")];
    const { csrf_token } = (await desk("GET", ME)).body;
    expect((await tablet("POST", "/v1/admin/sign-out", {}, { "x-csrf-token": csrf_token })).status).toBe(403);
    expect((await desk("POST", "/v1/admin/sign-out")).status).toBe(204);
    expect([(await desk("GET", ME)).status, (await tablet("GET", ME)).status]).toEqual([401, 200]);
    expect((await admin.anyone("GET", ME, undefined, { cookie: `${tablet.cookie}x` })).status).toBe(401);
    admin.clock.time += 12 * 3_600_000;
    expect((await tablet("GET", ME)).status).toBe(401);
  });

  it("ends everywhere else when the password changes, which takes the current one", async () => {
    const [desk, tablet] = [await admin.staff("ops", ["ops"]), await admin.signIn("ops")];
    const change = (current: string) => desk("POST", "/v1/admin/password", { current, password: "another long one" });
    expect((await change("not the password")).status).toBe(403);
    const renewed = admin.browserOf(await change(PASSWORD));
    const statuses = await Promise.all([desk, tablet, renewed].map(async (each) => (await each("GET", ME)).status));
    expect(statuses).toEqual([401, 401, 200]);
    expect([(await attempt("ops", PASSWORD)).status, (await attempt("ops", "another long one")).status]).toEqual([
      401, 200,
    ]);
  });
});

describe("an owner", () => {
  it("changes roles and removes an account with effect at once, and the log says so", async () => {
    const owner = await admin.staff("owner", ["owner"]);
    await owner("POST", "shop/accounts", { name: "a@shop.example", password: PASSWORD, roles: ["editor"] });
    const member = await admin.signIn("a@shop.example");
    const { at } = await admin.customer();
    expect((await member("GET", at)).status).toBe(403);
    await owner("PUT", "shop/accounts/a@shop.example", { roles: ["editor", "ops"] });
    expect((await member("GET", at)).status).toBe(200);
    await owner("DELETE", "shop/accounts/a@shop.example");
    await owner("POST", "shop/accounts", { name: "a@shop.example", password: PASSWORD, roles: ["ops"] });
    expect((await member("GET", ME)).status).toBe(401);

    const { items } = (await owner("GET", "shop/log")).body;
    expect(items.map(({ action }) => action).reverse()).toEqual([
      "signIn",
      "addAccount",
      "signIn",
      "setRoles",
      "removeAccount",
      "addAccount",
    ]);
    expect(items[2]).toMatchObject({ by: "owner", target: "a@shop.example", detail: { roles: "ops,editor" } });
    expect((await admin.token("GET", "other/log")).body.items).toEqual([]);
  });

  it("can neither see, change, adopt nor overwrite another tenant's account", async () => {
    const [owner, theirs] = await Promise.all([
      admin.staff("owner", ["owner"]),
      admin.staff("theirs", ["owner"], ["other"]),
    ]);
    expect((await owner("GET", "shop/accounts")).body.items.map(({ name }) => name)).toEqual(["owner"]);
    const tries = async (name: string) =>
      [
        await owner("PUT", `shop/accounts/${name}`, { roles: ["ops"] }),
        await owner("POST", `shop/accounts/${name}/password`, { password: "now it is mine" }),
        await owner("DELETE", `shop/accounts/${name}`),
        await owner("POST", "shop/accounts", { name, roles: ["ops"] }),
      ].map(({ body }) => body);
    const refusals = await tries("theirs");
    expect(refusals.map(({ status }) => status)).toEqual([404, 404, 404, 400]);
    expect(await tries("nobody")).toEqual(refusals);
    expect(
      (await owner("POST", "shop/accounts", { name: "THEIRS", password: "now it is mine", roles: ["ops"] })).status,
    ).toBe(201);
    expect((await theirs("GET", ME)).body.tenants).toMatchObject([{ tenant: "other", roles: ["owner"] }]);
  });

  it("cannot set the password of an account that also works elsewhere, and removes it from their own tenant only", async () => {
    const [owner, both] = await Promise.all([admin.staff("owner", ["owner"]), admin.staff("both", ["ops"])]);
    expect((await admin.token("POST", "other/accounts", { name: "both", roles: ["editor"] })).status).toBe(201);
    expect((await owner("POST", "shop/accounts/both/password", { password: "now it is mine" })).status).toBe(403);
    await owner("DELETE", "shop/accounts/both");
    expect((await both("GET", ME)).body.tenants).toMatchObject([{ tenant: "other", roles: ["editor"] }]);
  });

  it("resets a member's password, which signs them out, but cannot demote, remove or reset themselves", async () => {
    const [owner, member] = await Promise.all([admin.staff("owner", ["owner"]), admin.staff("member", ["ops"])]);
    expect((await owner("POST", "shop/accounts/member/password", { password: "a fresh password" })).status).toBe(204);
    expect([(await member("GET", ME)).status, (await attempt("member", "a fresh password")).status]).toEqual([
      401, 200,
    ]);
    expect((await owner("PUT", "shop/accounts/owner", { roles: ["ops"] })).status).toBe(409);
    expect((await owner("DELETE", "shop/accounts/owner")).status).toBe(409);
    expect((await owner("POST", "shop/accounts/owner/password", { password: "a fresh password" })).status).toBe(409);
  });

  it.each(["token", "cli", "", "two words", "../x"])("cannot call an account %j", async (name) => {
    const { body } = await admin.token("POST", "shop/accounts", { name, password: PASSWORD, roles: ["ops"] });
    expect(body).toMatchObject({ status: 400, detail: expect.stringContaining("name: ") });
  });
});

it("serves the console at every address under /admin, with no inline script allowed", async () => {
  expect((await admin.anyone("GET", "/admin")).body.code).toBe("console_not_built");
  mkdirSync(admin.consoleFolder);
  writeFileSync(join(admin.consoleFolder, "index.html"), "the page");
  writeFileSync(join(admin.consoleFolder, "app.js"), "the script");
  for (const path of ["/admin", "/admin/", "/admin/shop/sessions/1"]) {
    const { text, headers } = await admin.anyone("GET", path);
    expect(text).toBe("the page");
    expect(headers.get("content-security-policy")).toMatch(/script-src 'self';.*frame-ancestors 'none'/);
  }
  expect((await admin.anyone("GET", "/admin/app.js")).text).toBe("the script");
  expect((await admin.anyone("GET", "/admin/gone.js")).status).toBe(404);
});
