import crypto from "node:crypto";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { Accounts, setUpToken } from "#admin";
import { smtpMailer } from "#outbound";
import { backupEntries } from "#store";
import { planRestore } from "../packages/cli/src/backup/restore-store.ts";
import { type Admin, PASSWORD, startAdmin } from "./support/admin.ts";
import { cheapPasswords } from "./support/cheap-passwords.ts";
import { eventually } from "./support/eventually.ts";
import { linkIn, mailbox } from "./support/mailbox.ts";

const ME = "/v1/admin/me";
const HOUR = 3_600_000;
const [OWN, NEXT] = ["a password of my own", "the password after it"];

beforeAll(cheapPasswords);
const box = await mailbox();
afterAll(box.close);

let admin: Admin;
let owner: Admin["anyone"];
beforeEach(async () => {
  box.mails.length = 0;
  box.refuse = () => undefined;
  admin = await startAdmin(undefined, { mailer: smtpMailer(box.url, "senda@server.test") });
  owner = await admin.staff("owner", ["owner"]);
});
afterEach(() => admin.stop());

const post = (path: string, body: object) => admin.anyone("POST", `/v1/admin/${path}`, body);
const secretOf = (link: string) => link.split("#token=")[1];
const lastMailed = () => secretOf(linkIn(box.mails.at(-1)));
const attempt = (name: string, password: string, more = {}) => post("sign-in", { name, password, ...more });
const tenantsOf = ({ body }) => body.tenants?.map(({ tenant }) => tenant);
const statusesOf = async (calls: Promise<{ status: number }>[]) =>
  (await Promise.all(calls)).map(({ status }) => status).sort();
const turnMailOff = () => Object.assign(admin.ports, { mailer: undefined });

/** The secret of an invitation's link, whether it was mailed or copied. */
async function invite(body: object, by = owner, tenant = "shop") {
  const made = await by("POST", `${tenant}/invitations`, { roles: ["ops"], ...body });
  expect(made.status).toBe(201);
  return made.body.mailed ? lastMailed() : secretOf(made.body.link);
}
const accept = (token: string, body: object = { password: OWN }) => post("invitation", { token, ...body });
const join = async (email: string) => admin.browserOf(await accept(await invite({ email })));

async function forgot(name: string, language?: string) {
  const before = box.mails.length;
  await post("forgot-password", { name, language });
  await eventually(() => box.mails.length).toBeGreaterThan(before);
  return lastMailed();
}
const reset = (token: string, password = NEXT) => post("reset-password", { token, password });
const giveLink = async (name: string, by = owner) =>
  secretOf((await by("POST", `shop/accounts/${name}/reset-link`)).body.link);

async function confirmAddress(browser: Admin["anyone"], email: string, current = PASSWORD) {
  expect((await browser("POST", "/v1/admin/email", { current, email })).status).toBe(204);
  expect((await post("confirm-email", { token: lastMailed() })).status).toBe(204);
}

async function makeToken(roles: string[], by = owner, name = "Checkout") {
  const { body } = await by("POST", "shop/tokens", { name, roles });
  return Object.assign(admin.bearer(body.token), { id: body.id as string, secret: body.token as string });
}

describe("an operator", () => {
  it("is made by the set-up link, owns a tenant that is made later, and signs in with no tenant", async () => {
    const empty = await startAdmin({});
    onTestFinished(empty.stop);
    const account = { name: "first", password: PASSWORD };
    await empty.anyone("POST", "/v1/admin/set-up", { token: await setUpToken(empty.ports), ...account });
    const first = await empty.signIn("first");
    expect((await first("GET", ME)).body).toMatchObject({ operator: true, tenants: [] });
    await first("POST", "/v1/admin/tenants", { name: "new", title: "La Nueva" });
    expect((await first("GET", ME)).body.tenants).toMatchObject([
      { tenant: "new", name: "La Nueva", roles: ["owner"], suspended: false },
    ]);
  });

  it("is not what an earlier release's owner of every tenant becomes", async () => {
    const all = await admin.staff("all", ["owner"], ["shop", "other"]);
    expect((await all("GET", ME)).body.operator).toBe(false);
    expect((await all("POST", "/v1/admin/tenants", { name: "new" })).status).toBe(403);
  });

  it("can be neither taken over, imitated nor locked out by the owner of the one tenant where they have a role", async () => {
    const operator = await admin.operator("root", ["shop"]);
    const tries = [
      owner("POST", "shop/accounts/root/password", { password: OWN }),
      owner("POST", "shop/accounts/root/reset-link"),
    ];
    expect(await statusesOf(tries)).toEqual([403, 403]);
    await owner("DELETE", "shop/accounts/root");
    expect((await owner("POST", "shop/accounts", { name: "root", password: OWN, roles: ["ops"] })).status).toBe(409);
    expect((await owner("POST", "shop/accounts", { name: "root", roles: ["ops"] })).status).toBe(400);
    expect(tenantsOf(await operator("GET", ME))).toEqual(["shop", "other"]);
  });
});

describe("a name that another tenant has", () => {
  const add = (name: string, password: string) => owner("POST", "shop/accounts", { name, password, roles: ["ops"] });

  it("is free, each password opens its own account, and nothing that the owner gets shows the other", async () => {
    const theirs = await admin.staff("ana", ["editor"], ["other"]);
    const seenOf = async (name: string) => {
      const { created_at: _, ...view } = (await add(name, OWN)).body;
      const own = await admin.signIn(name, OWN);
      const lengths = [own.cookie.length, (await giveLink(name)).length];
      return JSON.stringify([view, lengths, (await own("GET", ME)).body.tenants]).replace(name, "");
    };
    expect(await seenOf("ana")).toBe(await seenOf("eva"));
    expect([tenantsOf(await attempt("ana", PASSWORD)), tenantsOf(await attempt("ana", OWN))]).toEqual([
      ["other"],
      ["shop"],
    ]);

    expect((await reset(await giveLink("ana"))).status).toBe(200);
    await owner("POST", "shop/accounts/ana/password", { password: OWN });
    await owner("DELETE", "shop/accounts/ana");
    expect([(await attempt("ana", OWN)).status, tenantsOf(await theirs("GET", ME))]).toEqual([401, ["other"]]);
    expect(await admin.stored("tenants/")).not.toContain("ana~");
  });

  it("costs a sign-in one hash, as an unknown name does", async () => {
    await admin.staff("ana", ["editor"], ["other"]);
    await add("ana", OWN);
    for (const name of ["ana", "nobody"]) {
      vi.mocked(crypto.scrypt).mockClear();
      await attempt(name, "a wrong guess");
      expect(crypto.scrypt).toHaveBeenCalledOnce();
    }
  });

  it("is still one account's in a tenant, however many race for it", async () => {
    await admin.staff("ana", ["editor"], ["other"]);
    expect(await statusesOf([add("ana", OWN), add("ana", NEXT), add("Ana", PASSWORD)])).toEqual([201, 409, 409]);
  });

  it("with the same password too opens the older account, or the one that is asked for", async () => {
    await admin.staff("ana", ["editor"], ["other"]);
    await add("ana", PASSWORD);
    expect(tenantsOf(await attempt("ana", PASSWORD))).toEqual(["other"]);
    expect(tenantsOf(await attempt("ana", PASSWORD, { tenant: "shop", ask: true }))).toEqual(["shop"]);
    const asked = await attempt("ana", PASSWORD, { ask: true });
    expect([asked.body.code, tenantsOf(asked)]).toEqual(["several_accounts", ["other", "shop"]]);
  });
});

describe("an invitation", () => {
  const pending = async () => (await owner("GET", "shop/invitations")).body.items;

  it("is mailed in the chosen language, shown to nobody else, stored hashed, and makes an account once", async () => {
    const sent = { email: " Ana@Example.com", roles: ["editor"], language: "es" };
    const made = await owner("POST", "shop/invitations", sent, { "x-forwarded-host": "elsewhere.example" });
    const [mail] = box.to("ana@example.com");
    const token = lastMailed();
    expect([made.body.link, mail.headers["content-language"]]).toEqual([undefined, "es"]);
    expect(linkIn(mail)).toBe(`${admin.url}/admin/invitation#token=${token}`);
    expect(await pending()).toEqual([made.body]);
    expect(await admin.stored()).not.toContain(token.split(".")[2]);
    expect((await post("invitation/read", { token })).body).toMatchObject({ name: "Shop", roles: ["editor"] });

    expect((await accept(token, { password: "short" })).body).toMatchObject({ status: 400, invalid: ["password"] });
    expect((await accept(token, { name: "owner", password: OWN })).body.code).toBe("name_taken");
    expect((await accept(token)).body).toMatchObject({
      name: "ana@example.com",
      email: "ana@example.com",
      tenants: [{ tenant: "shop", roles: ["editor"] }],
    });
    expect([(await accept(token, { name: "again", password: OWN })).status, await pending()]).toEqual([410, []]);
    expect((await owner("GET", "shop/log")).body.items[0]).toMatchObject({ action: "acceptInvitation" });
  });

  it("lets one in of several who race for it", async () => {
    const token = await invite({});
    const racers = ["a", "b", "c", "d"].map((name) => accept(token, { name, password: OWN }));
    expect(await statusesOf(racers)).toEqual([200, 410, 410, 410]);
    expect((await owner("GET", "shop/accounts")).body.items).toHaveLength(2);
  });

  it("is a link where there is no mail, which a repeat does not show again", async () => {
    turnMailOff();
    const sent = { message_id: "1", email: "ana@example.com", roles: ["ops"] };
    const { link, ...view } = (await owner("POST", "shop/invitations", sent)).body;
    expect((await owner("POST", "shop/invitations", sent)).body).toEqual(view);
    expect(await admin.stored()).not.toContain(secretOf(link));
    expect((await owner("POST", "shop/invitations", { ...sent, message_id: "2", by_mail: true })).body.code).toBe(
      "no_mail",
    );
    expect((await accept(secretOf(link))).body).toMatchObject({ name: "ana@example.com", email: null });
  });

  it("is not kept when its mail is refused, and the earlier one stands", async () => {
    const token = await invite({ email: "ana@example.com" });
    box.refuse = () => [550, "5.1.1 no such user"];
    const refused = await owner("POST", "shop/invitations", { email: "ana@example.com", roles: ["owner"] });
    expect([refused.body.code, await pending()]).toMatchObject(["address_refused", [{ roles: ["ops"] }]]);
    expect((await accept(token)).status).toBe(200);
  });

  it.each(["a@b.test, c@d.test", "a@b.test\r\nBcc: c@d.test", "Ana <a@b.test>", "ana"])(
    "is not for %j",
    async (email) => {
      expect((await owner("POST", "shop/invitations", { email, roles: ["ops"] })).body.invalid).toEqual(["email"]);
    },
  );

  it("keeps the shop's name as text in its mail's headers", async () => {
    const shop = admin.tenants.get("shop");
    const name = 'Ñu" <x@y.test>\r\nBcc: c@d.test';
    admin.tenants.set("shop", { ...shop, settings: { ...shop.settings, name } });
    await invite({ email: "ana@example.com" });
    const [{ to, from, subject, headers }] = box.mails;
    expect([to, from.address, headers.bcc]).toEqual([["ana@example.com"], "senda@server.test", undefined]);
    expect(subject).toContain('Ñu" <x@y.test> Bcc: c@d.test');
  });

  it("dies when it expires, is revoked or replaced, or its inviter stops being an owner, even for a while", async () => {
    const second = await admin.staff("second", ["owner"]);
    const revoked = await invite({});
    await owner("DELETE", `shop/invitations/${(await pending())[0].id}`);
    const [replaced, orphan] = [await invite({ email: "ana@example.com" }), await invite({}, second)];
    const [latest, byToken] = [await invite({ email: "ana@example.com" }), await invite({}, admin.token)];
    await owner("PUT", "shop/accounts/second", { roles: ["ops"] });
    await owner("PUT", "shop/accounts/second", { roles: ["owner"] });
    const read = async (token: string) => (await post("invitation/read", { token })).status;
    const all = [revoked, replaced, orphan, "", `${latest}x`, latest, byToken];
    expect(await Promise.all(all.map(read))).toEqual([410, 410, 410, 410, 410, 200, 200]);

    Object.assign(admin.ports, { token: "the admin token that replaced it" });
    expect(await read(byToken)).toBe(410);
    admin.clock.time += 7 * 24 * HOUR;
    expect((await accept(latest)).status).toBe(410);
  });

  it("dies with its inviter's account, though another gets that name", async () => {
    const token = await invite({});
    await new Accounts(admin.ports).remove("owner");
    await admin.staff("owner", ["owner"]);
    expect((await accept(token, { name: "ana", password: OWN })).status).toBe(410);
  });

  it("is accepted with one's own account, as it is, if its password came through that mailbox", async () => {
    const ana = await join("ana@example.com");
    const token = await invite({ email: "ana@example.com", roles: ["owner"] }, admin.token, "other");
    expect((await accept(token, { current: "a wrong guess" })).status).toBe(401);
    expect(tenantsOf(await accept(token, { current: OWN }))).toEqual(["shop", "other"]);
    expect(tenantsOf(await ana("GET", ME))).toEqual(["shop", "other"]);
    expect((await owner("POST", "shop/accounts/ana@example.com/reset-link")).status).toBe(403);
  });

  it("opens nothing to the owner who knew that account's password, or left a sign-in, link or address in it", async () => {
    await owner("POST", "shop/accounts", { name: "ana", password: PASSWORD, roles: ["ops"] });
    const left = await admin.signIn("ana");
    await confirmAddress(left, "owner@example.com");
    const links = [await forgot("ana"), await giveLink("ana")];
    const token = await invite({ email: "ana@example.com" }, admin.token, "other");

    for (const password of [undefined, PASSWORD])
      expect((await accept(token, { name: "ana", current: PASSWORD, password })).body.code).toBe("new_password_needed");
    const joined = await accept(token, { name: "ana", current: PASSWORD, password: OWN });
    expect([tenantsOf(joined), joined.body.email]).toEqual([["shop", "other"], "ana@example.com"]);
    const ways = [left("GET", ME), attempt("ana", PASSWORD), ...links.map((link) => reset(link))];
    expect(await statusesOf(ways)).toEqual([401, 401, 410, 410]);
  });

  it("gives an owner who took someone's address by a copied link no hold on that person", async () => {
    const squatter = admin.browserOf(
      await accept(await invite({ email: "ana@example.com", by_mail: false }), { password: PASSWORD }),
    );
    expect(tenantsOf(await accept(await invite({ email: "ana@example.com" }, admin.token, "other")))).toEqual([
      "other",
    ]);
    expect(tenantsOf(await reset(await forgot("ana@example.com")))).toEqual(["other"]);
    expect(tenantsOf(await squatter("GET", ME))).toEqual(["shop"]);
  });

  it("adds to the roles of an account that works there already", async () => {
    const accepted = await accept(await invite({ roles: ["ops"] }), { name: "owner", current: PASSWORD });
    expect(accepted.body.tenants[0].roles).toEqual(["ops", "owner"]);
  });
});

describe("a forgotten password", () => {
  it("is answered alike, and before any account is read, whoever is asked for", async () => {
    await join("ana@example.com");
    const { objects } = admin.ports;
    let letStoreAnswer = () => {};
    const held = new Promise<void>((resolve) => {
      letStoreAnswer = resolve;
    });
    const get = objects.get.bind(objects);
    vi.spyOn(objects, "get").mockImplementation((key) => held.then(() => get(key)));
    const answers = [];
    for (const name of ["nobody@example.com", "owner", "ana@example.com"])
      answers.push(await post("forgot-password", { name }).then(({ status, text }) => [status, text]));
    expect(answers).toEqual(Array(3).fill([202, '{"can_mail":true}']));
    letStoreAnswer();
    await eventually(() => box.mails.map(({ to }) => to)).toEqual(Array(2).fill(["ana@example.com"]));
  });

  it("is limited alike for a real name and an unknown one", async () => {
    const tries = (name: string) => statusesOf([1, 2, 3, 4].map(() => post("forgot-password", { name })));
    expect([await tries("owner"), await tries("nobody")]).toEqual(Array(2).fill([202, 202, 202, 429]));
  });

  it("is replaced once, by a link in the reader's language, which ends every sign-in and other link", async () => {
    const ana = await join("ana@example.com");
    const [earlier, token] = [await forgot("ana@example.com"), await forgot(" ANA@example.com", "es")];
    expect(box.mails.at(-1).headers["content-language"]).toBe("es");
    expect(await admin.stored()).not.toContain(token.split(".")[2]);
    expect((await post("reset-password/read", { token: earlier })).body).toEqual({ name: "ana@example.com" });
    expect((await reset(token, "short")).status).toBe(400);
    expect(await statusesOf([reset(token), reset(token), reset(token)])).toEqual([200, 410, 410]);
    const after = [ana("GET", ME), attempt("ana@example.com", OWN), reset(earlier), attempt("ana@example.com", NEXT)];
    expect(await statusesOf(after)).toEqual([200, 401, 401, 410]);
  });

  it("has a link that lasts an hour by mail, and a day from an owner", async () => {
    await join("ana@example.com");
    const [mailed, given] = [await forgot("ana@example.com"), await giveLink("ana@example.com")];
    const read = () =>
      Promise.all([mailed, given].map(async (token) => (await post("reset-password/read", { token })).status));
    admin.clock.time += HOUR;
    expect(await read()).toEqual([410, 200]);
    admin.clock.time += 23 * HOUR;
    expect(await read()).toEqual([410, 410]);
  });

  it("goes to an address only once its holder has confirmed it, with a link that does nothing else", async () => {
    expect((await owner("POST", "/v1/admin/email", { current: "a guess", email: "o@example.com" })).status).toBe(403);
    await owner("POST", "/v1/admin/email", { current: PASSWORD, email: "typo@example.com" });
    const mistyped = lastMailed();
    expect([(await reset(mistyped)).status, (await owner("GET", ME)).body.email]).toEqual([410, null]);
    await confirmAddress(owner, "o@example.com");
    expect((await post("confirm-email", { token: mistyped })).status).toBe(410);
    const token = await forgot("o@example.com");
    expect((await post("confirm-email", { token })).status).toBe(410);
    await owner("POST", "/v1/admin/email", { current: PASSWORD, email: null });
    expect((await reset(token)).status).toBe(410);
  });

  it("is no way back for someone whom an owner shut out with a new password", async () => {
    await join("ana@example.com");
    const token = await forgot("ana@example.com");
    await owner("POST", "shop/accounts/ana@example.com/password", { password: PASSWORD });
    expect([(await reset(token)).status, (await attempt("ana@example.com", PASSWORD)).body.email]).toEqual([410, null]);
  });

  it("does not go to an address that was left in an account before it was shared with another tenant", async () => {
    await confirmAddress(await admin.staff("ana", ["ops"]), "owner@example.com");
    const token = await forgot("ana");
    await admin.token("POST", "other/accounts", { name: "ana", roles: ["ops"] });
    expect([(await reset(token)).status, (await attempt("ana", PASSWORD)).body.email]).toEqual([410, null]);
  });

  it("needs an owner's link where there is no mail, which ends once the account is not theirs alone", async () => {
    turnMailOff();
    expect((await post("forgot-password", { name: "owner" })).body).toEqual({ can_mail: false });
    const second = await admin.staff("second", ["owner"]);
    for (const name of ["plain", "shared", "orphan"]) await admin.staff(name, ["ops"]);
    const links = [await giveLink("plain"), await giveLink("shared"), await giveLink("orphan", second)];
    await admin.token("POST", "other/accounts", { name: "shared", roles: ["ops"] });
    await owner("PUT", "shop/accounts/second", { roles: ["ops"] });
    expect(await Promise.all(links.map(async (link) => (await reset(link)).status))).toEqual([200, 410, 410]);
  });
});

describe("a tenant's token", () => {
  const listed = async () => (await owner("GET", "shop/tokens")).body.items;

  it("is shown once, stored hashed, named in the log, and dead as soon as it is revoked", async () => {
    const sent = { message_id: "1", name: " Almacén ", roles: ["ops"] };
    const { token, ...view } = (await owner("POST", "shop/tokens", sent)).body;
    expect([(await owner("POST", "shop/tokens", sent)).body, await listed()]).toEqual([view, [view]]);
    expect(await admin.stored()).not.toContain(token.split(".")[2]);

    const program = admin.bearer(token);
    const { at } = await admin.customer();
    expect((await program("POST", `${at}/notes`, { text: "Seen" })).status).toBe(200);
    await owner("DELETE", `shop/tokens/${view.id}`);
    expect([(await program("GET", at)).status, await listed()]).toEqual([401, []]);
    expect((await owner("GET", "shop/log")).body.items.slice(0, 3)).toMatchObject([
      { by: "owner", action: "revokeToken", target: "Almacén" },
      { by: "token:Almacén", action: "addNote" },
      { by: "owner", action: "makeToken", target: "Almacén", detail: { roles: "ops" } },
    ]);
  });

  it("notes its use with one write in five minutes", async () => {
    const program = await makeToken(["ops"]);
    const callAfter = async (later: number) => {
      admin.clock.time += later;
      await program("GET", "shop/stock");
      return (await listed())[0].last_used_at;
    };
    const first = await callAfter(0);
    expect([typeof first, await callAfter(4 * 60_000), (await callAfter(60_000)) > first]).toEqual([
      "string",
      first,
      true,
    ]);
  });

  it("that reports orders is told of no tenant, and alone outlasts its maker", async () => {
    const second = await admin.staff("second", ["owner"]);
    const [checkout, reader] = [await makeToken(["orders"], second), await makeToken(["ops", "orders"], second)];
    expect((await checkout("GET", ME)).body).toMatchObject({ operator: false, tenants: [] });
    await owner("DELETE", "shop/accounts/second");
    expect([(await checkout("GET", ME)).status, (await reader("GET", ME)).status]).toEqual([200, 401]);
    expect(await listed()).toMatchObject([{ stopped: false }, { stopped: true }]);
  });

  it("does not open another tenant by naming it", async () => {
    const { secret } = await makeToken(["owner"]);
    const renamed = secret.replace(/\.[\w-]+\./, `.${Buffer.from("other").toString("base64url")}.`);
    expect((await admin.bearer(renamed)("GET", "other/stock")).status).toBe(401);
  });

  it.each([{ name: "" }, { name: "two\nlines" }, { name: "x".repeat(61) }, { roles: [] }, { roles: ["operator"] }])(
    "cannot have %j",
    async (wrong) => {
      const { body } = await owner("POST", "shop/tokens", { name: "Checkout", roles: ["ops"], ...wrong });
      expect([body.invalid, await listed()]).toEqual([Object.keys(wrong), []]);
    },
  );
});

describe("a restore", () => {
  async function backUp() {
    const entries = [];
    for await (const entry of backupEntries(admin.ports.objects)) entries.push(entry);
    return async (onto: Admin) => {
      const backup = {
        at: "2030-01-01T00:00:00.000Z",
        async *entries() {
          yield* entries;
        },
      };
      return (await planRestore(onto.ports, backup)).apply();
    };
  }

  it("brings back no revoked token, used link or unmade operator, and ends no token that is in use", async () => {
    const [revoked, kept, operator] = [
      await makeToken(["ops"]),
      await makeToken(["ops"]),
      await admin.operator("root"),
    ];
    await admin.staff("ana", ["ops"]);
    const [invitation, link] = [await invite({}), await giveLink("ana")];
    const restore = await backUp();
    await owner("DELETE", `shop/tokens/${revoked.id}`);
    await Promise.all([accept(invitation, { name: "eva", password: OWN }), reset(link)]);
    await new Accounts(admin.ports).change("root", (account) => ({ ...account, operator: undefined }));
    const later = await makeToken(["orders"]);

    for (const _ of [1, 2]) expect((await restore(admin)).addedTokens).toEqual([]);
    const calls = [revoked, kept, later].map((token) => token("GET", ME));
    calls.push(accept(invitation, { name: "twice", password: OWN }), reset(link), operator("GET", "shop/stock"));
    expect((await Promise.all(calls)).map(({ status }) => status)).toEqual([401, 200, 200, 410, 410, 403]);
  });

  it("onto an empty store brings back no link, and names the tokens that it brings", async () => {
    await admin.staff("ana", ["ops"]);
    const [token, invitation, link] = [await makeToken(["orders"]), await invite({}), await giveLink("ana")];
    const elsewhere = await startAdmin();
    onTestFinished(elsewhere.stop);
    expect((await (await backUp())(elsewhere)).addedTokens).toEqual(['"Checkout" of shop']);
    const calls = [
      elsewhere.bearer(token.secret)("GET", ME),
      elsewhere.anyone("POST", "/v1/admin/invitation/read", { token: invitation }),
      elsewhere.anyone("POST", "/v1/admin/reset-password/read", { token: link }),
    ];
    expect(await statusesOf(calls)).toEqual([200, 410, 410]);
  });
});
