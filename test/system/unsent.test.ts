import { readFileSync } from "node:fs";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, it } from "vitest";
import { DESKTOP, launchBrowser } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look, openConsole, signIn } from "../support/console.ts";
import { customer } from "../support/customer.ts";
import { adminOf, openEditor } from "../support/editor.ts";
import { eventually } from "../support/eventually.ts";
import { type Server, startServer } from "../support/serve.ts";
import { SHOP, writeProject } from "../support/shop.ts";

const REFUNDS = `format: 1
name: Refunds
languages: [en]
start: faults
fields:
  faults: { type: list, label: Faults, values: { dent: Dent, leak: Leak } }
  amount: { type: number, label: Amount, min: 0 }
  approved: { type: boolean, label: Approved }
  email: { type: text, label: Email, format: email, only_when_asked: true }
handoff: { collect: [email] }
nodes:
  faults: { ask: faults, text: Which faults?, next: amount }
  amount: { ask: amount, text: How much?, next: decide }
  decide: { approve: approved, shows: [faults, amount], may_edit: [amount], next: done }
  done: { say: Decided., report: [amount] }
`;

let server: Server;
let browser: Browser;
let page: Page;
let troubles: string[];

beforeAll(async () => {
  const root = writeProject({ shop: SHOP, refunds: { "flows.yaml": REFUNDS } });
  const env = { ...CONSOLE_ENV, SENDA_MODEL: "none", SENDA_RATE_LIMIT: "off" };
  [server, browser] = await Promise.all([startServer({ root, env }), launchBrowser()]);
  for (const name of ["ana", "luis"]) await addAccount(server, "refunds", name, ["ops"]);
  await addAccount(server, "shop", "eva", ["editor"]);
}, 180_000);
afterEach(async () => {
  await page.context().close();
  expect(troubles).toEqual([]);
});
afterAll(() => Promise.all([browser?.close(), server?.stop()]));

const see = (selector: string) => page.locator(selector).first().waitFor();
const act = (action: string) => page.click(`[data-action=${action}]`);
const holds = (selector: string) => eventually(() => page.inputValue(selector));
const stored = () => page.evaluate<string>("JSON.stringify(localStorage)");
const detail = (id: string) => adminOf(server, "refunds").call(`/sessions/${id}`);
const fillStorage = () =>
  page.evaluate("for (let n = 2 ** 23; n >= 1; n /= 2) try { localStorage['other ' + n] = 'x'.repeat(n) } catch {}");

/** Lets requests reach the server, and loses their answers. */
const loseAnswers = (pattern: string) => page.route(pattern, (route) => route.fetch().then(() => route.abort()));

async function openChat({ hearsEvents = true } = {}) {
  page = await (await browser.newContext(DESKTOP)).newPage();
  troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  if (!hearsEvents) await page.route("**/events?*", (route) => route.abort());
  await page.goto(`${server.url}/chat/refunds`);
  await see("[data-question]");
  return page.evaluate<string>("JSON.parse(Object.values(localStorage)[0]).session.id");
}

async function callStaff() {
  await act("handoff");
  await page.click("[data-question=email] [data-value=unsure]");
  await see("[data-composer]");
}

it("keeps a customer's ticks, number, correction and contact details until each is sent", async () => {
  await openChat();
  await page.check("[data-value=leak]");
  await page.reload();
  await page.click("[data-question]:has([data-value=leak]:checked) [data-action=confirm]");
  await page.fill("[data-question=amount] input", "1234");
  await page.reload();
  await holds("[data-question=amount] input").toBe("1234");
  await act("confirm");
  await page.click("[data-fact=amount] [data-action=change]");
  await page.fill("[data-fact=amount] input", "4321");
  await page.reload();
  await page.click("[data-fact=amount] [data-action=confirm]");
  await see("[data-fact=amount][data-holds='4321'] [aria-expanded=false]");
  expect(await stored()).not.toMatch(/leak|"1234|"4321/);

  await callStaff();
  await act("contact");
  await page.fill("[data-contact] input", "rosa@shop.example");
  await page.reload();
  await holds("[data-contact] input").toBe("rosa@shop.example");
  await act("erase");
  await act("confirm-erase");
  await eventually(stored).toBe("{}");
});

it("sends a photo that was chosen offline after a reload, and then keeps no copy", async () => {
  const id = await openChat();
  const files = () =>
    page.evaluate(`new Promise((done) => {
      const open = indexedDB.open("keyval-store");
      open.onupgradeneeded = () => open.result.createObjectStore("keyval");
      open.onsuccess = () => (open.result.transaction("keyval").objectStore("keyval").count().onsuccess = (e) => done(e.target.result));
    })`);
  await callStaff();
  const buffer = await page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 40 } });
  await page.route("**/photos?*", (route) => route.abort());
  await page.setInputFiles("[data-action=photo] input", { name: "leak.png", mimeType: "image/png", buffer });
  await see("[data-trouble=offline]");
  await eventually(files).toBe(1);
  await page.goto("about:blank");
  await page.unrouteAll();
  await page.goto(`${server.url}/chat/refunds`);
  await see("[data-photo] img");
  expect((await detail(id)).transcript.filter(({ photo }) => photo)).toHaveLength(1);
  await eventually(files).toBe(0);
});

it("stores a cancelled message once, whether it arrived before a reload or arrives after it", async () => {
  // The stream of events would tell the page that the message had arrived.
  const id = await openChat({ hearsEvents: false });
  await callStaff();
  const BOX = "[data-composer] textarea";
  let late: { url: string; headers: Record<string, string>; data: string };
  async function sendAndCancel(text: string) {
    await page.route("**/{events?*,sessions/*}", (route) => route.abort());
    await page.fill(BOX, text);
    await act("send");
    await act("cancel");
    await page.goto("about:blank");
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await page.goto(`${server.url}/chat/refunds`);
  }

  await loseAnswers("**/messages");
  await sendAndCancel("It arrived");
  await see("[data-role=customer] :text('It arrived')");
  await holds(BOX).toBe("");

  await page.route("**/messages", (route) => {
    late = { url: route.request().url(), headers: route.request().headers(), data: route.request().postData() };
    return route.abort();
  });
  await sendAndCancel("It is late");
  await holds(BOX).toBe("It is late");
  await Promise.all([page.waitForResponse("**/messages"), act("send")]);
  await page.request.post(late.url, late);
  const said = (await detail(id)).turns.flatMap(({ input }) => input.text ?? []);
  expect(said).toEqual(["It arrived", "It is late"]);
});

async function openClaim() {
  const rosa = await customer(server.url, "refunds");
  await rosa.press({ faults: ["leak"], amount: 90 });
  ({ page, troubles } = await openConsole(browser, server));
  await signIn(page, "ana");
  const visit = () => page.goto(`${server.url}/admin/refunds/sessions/${rosa.id}`);
  await visit();
  return { rosa, visit };
}

const AMOUNT = "[data-panel=approval] [data-field=amount] input[type=number]";

it("keeps an auditor's correction, holds the decision when the findings change, and keeps each report", async () => {
  const { rosa } = await openClaim();
  await page.fill(AMOUNT, "25");
  await page.fill("[name=note]", "Half was wear.");
  await page.reload();
  await holds(AMOUNT).toBe("25");

  await rosa.press({ amount: 95 });
  await page.reload();
  await see("[data-part=unsent-corrections]:has-text('25')");
  expect([await page.inputValue(AMOUNT), await page.isDisabled("[data-action=approve]")]).toEqual(["95", true]);
  await look(page, "unsent-corrections");
  await act("apply-corrections");
  await act("approve");
  await see("[data-panel=report]");
  expect((await detail(rosa.id)).turns.at(-1).input.staff.note).toBe("Half was wear.");
  await eventually(stored).not.toContain("wear");

  await rosa.send({ action: "restart" });
  await rosa.press({ faults: ["dent"], amount: 7 });
  await page.fill(AMOUNT, "6");
  await adminOf(server, "refunds").call(`/sessions/${rosa.id}/approval`, {
    approved: true,
    basis: (await detail(rosa.id)).approval_basis,
  });
  await see("[data-part=unsent-corrections]:has-text('6')");
  await rosa.send({ action: "back" });
  const amounts = [];
  for (const button of await page.locator("[data-download=json]").all()) {
    const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
    amounts.push(JSON.parse(readFileSync(await file.path(), "utf8")).findings[0].value);
  }
  expect(amounts).toEqual([7, 25]);
});

it("sends replies in order and once each, through a slow answer, a lost one and a reload", async () => {
  await openClaim();
  const say = (text: string) => page.fill("[name=reply]", text).then(() => page.keyboard.press("Enter"));
  const sent = () => eventually(() => page.locator("[data-role=staff]").allTextContents());
  const saying = (...texts: string[]) => texts.map((text) => expect.stringContaining(text));
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/replies", (route) => held.then(() => route.continue()), { times: 1 });
  for (const text of ["first", "same", "same"]) await say(text);
  await eventually(() => page.locator("[data-queued=sending] li").allTextContents()).toEqual(["first", "same", "same"]);
  await page.fill("[name=reply]", "half typed");
  release();
  await sent().toEqual(saying("first", "same", "same"));
  await holds("[name=reply]").toBe("half typed");

  await loseAnswers("**/replies");
  for (const text of ["fourth", "fifth"]) await say(text);
  await see("[data-queued=stopped] [data-problem]");
  await look(page, "reply-queue");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.reload();
  await sent().toEqual(saying("first", "same", "same", "fourth", "fifth"));
  await eventually(stored).not.toMatch(/fourth|fifth/);

  await page.route("**/replies", (route) => route.abort());
  await say("mistaken");
  await act("edit-queued");
  await holds("[name=reply]").toBe("mistaken");
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

it("keeps a reply, a note and a dialog for their own account, until they are sent or the conversation is erased", async () => {
  const { rosa, visit } = await openClaim();
  await page.fill("[name=reply]", "A reply");
  await page.check("[name=private]");
  await page.fill("[name=reply]", "A note");
  await act("golden");
  await page.fill("dialog [name=name]", "A test");
  await page.reload();
  await holds("[name=reply]").toBe("A reply");
  await act("golden");
  await holds("dialog [name=name]").toBe("A test");
  await act("cancel");

  await page.route("**/sessions/*?*", (route) => route.abort());
  await loseAnswers("**/replies");
  await act("reply");
  await see(".composer [data-problem]");
  await page.goto("about:blank");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await visit();
  await see("[data-role=staff]");
  await eventually(stored).not.toMatch(/A reply|A test/);
  await page.reload();
  await see(".composer[data-private] textarea:has-text('A note')");

  await act("account");
  await act("sign-out");
  await signIn(page, "luis");
  await visit();
  await page.check("[name=private]");
  expect([await page.inputValue("[name=reply]"), await stored()]).toEqual(["", expect.stringContaining("A note")]);
  await page.click("[data-nav=inbox]");
  await rosa.erase();
  await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))");
  await eventually(stored).not.toContain("A note");
});

it("holds a correction in the page when storage is full, and asks before the page is left", async () => {
  await openClaim();
  await fillStorage();
  await page.fill(AMOUNT, "25");
  await page.click("[data-nav=inbox]");
  await page.goBack();
  await holds(AMOUNT).toBe("25");
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(dialog.type()).toBe("beforeunload");
  await dialog.accept();
});

it("keeps a cell, a form and a dialog of the editor, and says when the cell has changed meanwhile", async () => {
  const editor = await openEditor(browser, server, "eva");
  ({ page, troubles } = editor);
  await editor.find("powder");
  await page.fill("[data-box=text] textarea[lang=en]", "Not blurred.");
  await page.reload();
  await holds("[data-box=text] textarea[lang=en]").toBe("Not blurred.");

  await editor.tab("safety");
  await act("add-emergency");
  await page.fill("dialog [data-box=label] textarea[lang=en]", "Stung");
  await page.reload();
  await act("add-emergency");
  await holds("dialog [data-box=label] textarea[lang=en]").toBe("Stung");
  await act("cancel");

  const PRICE = "[data-id=dry_bait] [data-column=price] textarea";
  await editor.tab("products");
  await page.fill(PRICE, "$ 5");
  await page.reload();
  await holds(`${PRICE}[aria-invalid]`).toBe("$ 5");
  await act("publish");
  await see("dialog [data-unsaved=products]");
  await page.keyboard.press("Escape");

  const elsewhere = await openEditor(browser, server, "eva");
  await elsewhere.tab("products");
  await elsewhere.page.fill(PRICE, "$ 9");
  await elsewhere.page.keyboard.press("Enter");
  await eventually(async () => (await elsewhere.changes())["products.yaml"]).toContain("$ 9");
  await elsewhere.page.context().close();
  await page.reload();
  await see("[data-changed=dry_bait]:has-text('$ 9')");
  await look(page, "unsent-cell");
  await act("retry");
  await eventually(async () => (await editor.changes())["products.yaml"]).toContain("$ 5");
  expect(await stored()).not.toMatch(/\$ 5|Stung/);
});
