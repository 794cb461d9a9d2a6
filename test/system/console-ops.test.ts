import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { parse } from "yaml";
import { launchBrowser } from "../support/browser.ts";
import { look, openConsole, PASSWORD, seriousFindings, signIn } from "../support/console.ts";
import { eventually } from "../support/eventually.ts";
import { linkIn, mailbox } from "../support/mailbox.ts";
import { modelServer } from "../support/model-server.ts";
import { type Server, startServer } from "../support/serve.ts";
import { SHOP, writeProject } from "../support/shop.ts";

const MARKUP = '=1+1 <img src=x onerror="alert(1)"> **by the roses**';
const PHONE = "+54 11 5555 0100";

let browser: Browser;
let model: Awaited<ReturnType<typeof modelServer>>;
let box: Awaited<ReturnType<typeof mailbox>>;
let server: Server;
let page: Page;
let troubles: string[];

beforeAll(async () => {
  // It misreads the one typed message, and fails every review.
  const misreading = { route: "diagnose", updates: [{ field: "location", value: "indoor", quote: "by the roses" }] };
  model = await modelServer(({ text }) => (text === MARKUP ? misreading : { status: 400 }));
  box = await mailbox();
  const mail = { SENDA_SMTP_URL: box.url, SENDA_MAIL_FROM: "senda@server.test" };
  const env = { SENDA_RATE_LIMIT: "off", SENDA_MODEL: "openai:x", SENDA_MODEL_BASE_URL: model.url, ...mail };
  server = await startServer({ root: writeProject({ shop: SHOP, other: SHOP }), env });
  browser = await launchBrowser();
  ({ page, troubles } = await openConsole(browser, server));
});

afterEach(async () => {
  expect(await seriousFindings(page)).toEqual([]);
  expect(troubles).toEqual([]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop(), model?.close(), box?.close()]));

async function customer(...messages: object[]) {
  const sessions = `${server.url}/v1/tenants/shop/sessions`;
  const post = (url: string, body: object, token = "") =>
    fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    }).then((response) => response.json());
  const { session_id: id, token } = await post(sessions, {});
  const send = (message: object) => post(`${sessions}/${id}/messages`, { message_id: randomUUID(), ...message }, token);
  for (const message of messages) await send(message);
  return { id, send, read: () => fetch(`${sessions}/${id}`, { headers: { authorization: `Bearer ${token}` } }) };
}

const press = (action: string) => page.click(`[data-action=${action}]`);
const see = (selector: string) => page.waitForSelector(selector);
const go = (path: string) => page.goto(`${server.url}/admin/${path}`);
const all = (attribute: string, within = "") =>
  page.$$eval(`${within}[${attribute}]`, (found, name) => found.map((one) => one.getAttribute(name)), attribute);
const listed = () => eventually(() => all("data-session", "tr"));

async function submitDialog() {
  expect(await seriousFindings(page)).toEqual([]);
  await page.click("dialog [type=submit]");
}

async function downloaded(action: string) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(action)]);
  return readFileSync(await file.path(), "utf8");
}

async function signOut() {
  await press("account");
  await press("sign-out");
  await see("[data-entrance=sign-in]");
}

// One story: each test goes on from where the last one stopped.
describe("the first owner", () => {
  it("needs the printed link to make the first account", async () => {
    await see("[data-state=no-link]");
    await eventually(() => server.output.stdout).toContain("#token=");
    await page.goto(/http\S+#token=\S+/.exec(server.output.stdout)[0]);
    await signIn(page, "Owner");
    await see("[data-state=empty]");
    expect(page.url()).not.toContain("token");
    expect(await all("data-nav")).toEqual([
      "inbox",
      "sessions",
      "leads",
      "editor",
      "drafts",
      "stock",
      "analytics",
      "settings",
      "accounts",
      "log",
      "shops",
    ]);
  });

  it("adds an ops account to one tenant", async () => {
    await page.click("[data-nav=accounts]");
    await page.selectOption("[name=tenant]", "shop");
    await press("add");
    await page.fill("dialog [name=name]", "desk");
    await page.fill("dialog [name=password]", PASSWORD);
    await submitDialog();
    await see("[data-account=desk][data-roles=ops]");
  });
});

describe("an ops person's day", () => {
  let urgent: Awaited<ReturnType<typeof customer>>;
  let waiting: typeof urgent;
  let misread: typeof urgent;

  it("refuses a wrong password, then shows only what the role may open", async () => {
    await signOut();
    await page.fill("[name=name]", "desk");
    await page.fill("[name=password]", "not the password");
    await page.keyboard.press("Enter");
    await see("[data-problem=wrong_credentials]");
    expect(await seriousFindings(page)).toEqual([]);
    await signIn(page, "desk");
    expect(await all("data-nav")).toEqual(["inbox", "sessions", "stock", "analytics"]);
    expect(await page.locator("[name=tenant]").count()).toBe(0);
  });

  it("sees hand-offs arrive with no reload, the urgent one first", async () => {
    await see("[data-state=empty]");
    urgent = await customer({ answers: { poisoning: true } });
    waiting = await customer({ action: "handoff" }, { answers: { phone: PHONE } });
    misread = await customer({ text: MARKUP });
    await listed().toEqual([urgent.id, waiting.id]);
    await see("[data-waiting='2']");
  });

  it("opens a conversation by keyboard, and finds the phone number", async () => {
    await page.press(`[data-session="${waiting.id}"] a`, "Enter");
    expect(await page.getAttribute("[data-panel=contact] a", "href")).toBe("tel:+541155550100");
  });

  it("takes over, talks with the customer and hands back", async () => {
    await page.press("[data-action=takeover]", "Enter");
    await see("[name=reply]:focus");
    await page.keyboard.type("On my way");
    await page.keyboard.press("Enter");
    await see("[data-role=staff]");
    expect(JSON.stringify(await (await waiting.read()).json())).toContain("On my way");
    await waiting.send({ text: "Many thanks" });
    await see("[data-role=customer] :text('Many thanks')");
    expect(await seriousFindings(page)).toEqual([]);
    await press("handback");
    await see(".session:not([data-status=with_staff])");
  });

  it("keeps a reply that was being written when the sign-in ended", async () => {
    await press("takeover");
    await page.fill("[name=reply]", "Half a thought");
    await page.context().clearCookies();
    await page.fill("dialog [name=password]", PASSWORD);
    await submitDialog();
    await page.waitForSelector("dialog", { state: "detached" });
    await press("reply");
    await see("[data-role=staff] :text('Half a thought')");
  });

  it("resolves it, which takes it out of the inbox", async () => {
    await press("resolve");
    await see(".session[data-needs-human=false]");
    await page.click("[data-nav=inbox]");
    await listed().toEqual([urgent.id]);
  });

  it("filters, searches and exports what was found", async () => {
    await page.click("[data-nav=sessions]");
    await listed().toHaveLength(3);
    await page.selectOption("[name=node]", "emergency");
    await listed().toEqual([urgent.id]);
    await press("clear");
    await page.fill("[name=q]", "roses");
    await listed().toEqual([misread.id]);
    const csv = await downloaded("export");
    expect([csv.includes(misread.id), csv.includes(urgent.id)]).toEqual([true, false]);
    expect(await page.locator("main img").count()).toBe(0);
  });

  it("shows a customer's markup as text, and their path on a map that the keys move", async () => {
    await page.click(`[data-session="${misread.id}"] a`);
    expect(await page.textContent("[data-role=customer] .bubble")).toBe(MARKUP);
    await see("[data-node][data-on-path]");
    expect((await all("data-node", "[data-on-path]")).sort()).toEqual(["gel", "location"]);
    const [before] = await all("data-scale");
    await page.press("[data-scale]", "+");
    expect(Number((await all("data-scale"))[0])).toBeGreaterThan(Number(before));
    await page.press("[data-tab=path]", "ArrowRight");
    expect(await all("data-envelope")).toEqual(["0", "1"]);
    expect(await downloaded("export-json")).toContain(misread.id);
  });

  it("shows a failed review as not reviewed", async () => {
    await press("review");
    await see("[data-verdict=not_reviewed]");
    expect(await all("data-verdict")).not.toContain("fine");
  });

  it("turns the misreading into a golden test with the right fact", async () => {
    await press("golden");
    await page.selectOption("[data-correction='1'] [data-field=location] select", { label: "Outside" });
    await submitDialog();
    const test = JSON.stringify(parse(await page.textContent("[data-golden]")));
    expect([test.includes('"outdoor"'), test.includes('"indoor"')]).toEqual([true, false]);
    await page.keyboard.press("Escape");
  });

  it("erases a conversation only after a confirmation", async () => {
    await press("erase");
    await page.keyboard.press("Escape");
    await see("[data-action=erase]:focus");
    expect((await misread.read()).status).toBe(200);
    await press("erase");
    await submitDialog();
    await listed().toEqual([urgent.id, waiting.id]);
    expect((await misread.read()).status).toBe(404);
  });

  it("pages through a long list", async () => {
    for (let made = 0; made < 50; made++) await customer({ answers: { location: "indoor" } });
    await press("more");
    await listed().toHaveLength(52);
    await page.selectOption("[name=status]", "handed_off");
    await listed().toSatisfy((ids) => ids.includes(urgent.id) && ids.length <= 2);
  });

  it("works in Spanish, in the dark, on a tablet", async () => {
    await page.setViewportSize({ width: 768, height: 1024 });
    await press("account");
    await page.selectOption("[name=language]", "es");
    await page.selectOption("[name=theme]", "dark");
    await go(`shop/sessions/${urgent.id}`);
    await see("html[lang=es][data-theme=dark] [data-node][data-on-path]");
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(768);
  });

  it("changes the password, and signs in with the new one", async () => {
    await press("account");
    await press("change-password");
    await page.fill("[name=current]", PASSWORD);
    await page.fill("[name=password]", "another long password");
    await submitDialog();
    await page.waitForSelector("dialog", { state: "detached" });
    await signOut();
    await signIn(page, "desk", "another long password");
    expect(await all("data-nav")).toContain("inbox");
  });
});

describe("the owner, afterwards", () => {
  it("reads the day in the log", async () => {
    await signOut();
    await go("shop/log");
    await signIn(page, "owner");
    await see("[data-logged]");
    expect(await all("data-logged", "[data-by=desk]")).toEqual(
      expect.arrayContaining(["takeOver", "reply", "resolve", "exportSessions", "proposeTest", "deleteSession"]),
    );
  });

  it("changes the account's roles, and then removes it", async () => {
    await page.click("[data-nav=accounts]");
    await page.click("[data-account=desk] [data-action=roles]");
    await page.check("[value=editor]");
    await submitDialog();
    await page.click("[data-account=desk][data-roles~=editor] [data-action=remove]");
    await submitDialog();
    await eventually(() => all("data-account")).toEqual(["owner"]);
  });
});

describe("people, in Spanish and on a phone", () => {
  const ANA = "ana.maria.fernandez.gutierrez@viveroslaprimavera.example";
  const [FIRST, SECOND] = ["la primera contraseña", "la segunda contraseña"];
  const isClosed = () => page.waitForSelector("dialog", { state: "detached" });
  let copiedLink: string;

  async function shownSecret(name: string) {
    await submitDialog();
    const secret = await page.inputValue("[name=secret]");
    await look(page, name);
    await press("done");
    return secret;
  }

  async function openMailed(count: number) {
    await eventually(() => box.to(ANA)).toHaveLength(count);
    expect(box.to(ANA).at(-1).headers["content-language"]).toBe("es");
    await page.goto(linkIn(box.to(ANA).at(-1)));
  }

  /** No table scrolls sideways, on a phone or at a desk. */
  async function expectAllReadable(name: string) {
    for (const width of [1280, 360]) {
      await page.setViewportSize({ width, height: 800 });
      await look(page, `${name}-${width}`, true);
      const hidden = await page.$$eval(".table-frame", (frames) => frames.map((it) => it.scrollWidth - it.clientWidth));
      expect(Math.max(...hidden)).toBe(0);
    }
  }

  it("are invited by mail and by a link, and a program gets a token", async () => {
    await page.setViewportSize({ width: 360, height: 800 });
    await press("invite");
    await page.fill("dialog [name=email]", ANA);
    await see("[name=by_mail]");
    await look(page, "invite");
    await submitDialog();
    await isClosed();
    await go("other/accounts");
    await press("invite");
    await page.uncheck("[name=by_mail]");
    copiedLink = await shownSecret("invitation-link");

    await go("shop/accounts");
    await press("make-token");
    await page.fill("dialog [name=name]", "Tienda en línea");
    await look(page, "make-token");
    const headers = { authorization: `Bearer ${await shownSecret("token")}` };
    await see(`[data-invitation="${ANA}"]`);
    await expectAllReadable("accounts");
    const asks = async () => (await fetch(`${server.url}/v1/admin/tenants/shop/stock`, { headers })).status;
    expect(await asks()).toBe(403);
    await page.click("[data-token][data-roles=orders] [data-action=revoke]");
    await submitDialog();
    await isClosed();
    expect(await asks()).toBe(401);
  });

  it("are told of a wrong name, and read the log, with no word of the server's", async () => {
    await press("add");
    await page.fill("dialog [name=name]", "dos palabras");
    await page.fill("dialog [name=password]", PASSWORD);
    const [refusal] = await Promise.all([page.waitForResponse((it) => it.status() === 400), submitDialog()]);
    expect(await page.textContent("dialog [role=alert]")).not.toContain((await refusal.json()).detail);
    await press("cancel");

    await go("shop/log");
    await see("[data-logged=revokeToken]");
    const text = await page.innerText("tbody");
    for (const raw of [...(await all("data-logged")).filter((id) => /[A-Z]/.test(id)), "roles:", "orders"])
      expect(text).not.toContain(raw);
    await expectAllReadable("log");
  });

  it("accept with a password of their own, once, and replace it when they forget it", async () => {
    await openMailed(1);
    await page.fill("[name=password]", FIRST);
    await look(page, "accept");
    await page.keyboard.press("Enter");
    await page.waitForURL("**/shop/inbox");
    await openMailed(1);
    await see("[data-problem=link_closed]");

    await go("");
    await signOut();
    await press("forgot");
    await page.fill("[data-entrance=forgot] [name=name]", ANA);
    await page.keyboard.press("Enter");
    await see("[data-state=asked]");
    await look(page, "forgot");
    await openMailed(2);
    await page.fill("[data-entrance=reset-password] [name=password]", SECOND);
    await look(page, "reset");
    await page.keyboard.press("Enter");
    await page.waitForURL("**/shop/inbox");
  });

  it("join a second shop with the account that they have, and confirm their address again", async () => {
    await page.goto(copiedLink);
    await page.check("[data-action=have-account]");
    await page.fill("[name=name]", ANA);
    await page.fill("[name=current]", SECOND);
    await page.keyboard.press("Enter");
    await see("[data-state=must-renew]");
    await page.fill("[name=password]", PASSWORD);
    await look(page, "accept-own");
    await page.keyboard.press("Enter");
    await page.waitForURL("**/other/inbox");

    await press("account");
    await press("change-email");
    await page.fill("dialog [name=current]", PASSWORD);
    await look(page, "email");
    await submitDialog();
    await openMailed(3);
    await page.click("[data-entrance=confirm-email] [type=submit]");
    await see("[data-state=confirmed]");
  });

  it("are told whom to ask where the server sends no mail", async () => {
    await go("");
    await signOut();
    await page.route("**/forgot-password", (route) => route.fulfill({ json: { can_mail: false } }));
    await press("forgot");
    await see("[data-state=no-mail]");
    await look(page, "no-mail");
  });
});
