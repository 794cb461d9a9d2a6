import { readFile } from "node:fs/promises";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import type { Analytics } from "#protocol";
import { launchBrowser } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look as lookAt, openConsole, signIn } from "../support/console.ts";
import { customer } from "../support/customer.ts";
import { eventually } from "../support/eventually.ts";
import { CHECKOUT, runSenda, type Server, scratchFolder, startServer } from "../support/serve.ts";

let server: Server;
let browser: Browser;
let figures: Analytics;

beforeAll(async () => {
  const dataDir = scratchFolder();
  const demo = await runSenda(["demo", "jardin", "--root", CHECKOUT], { env: { SENDA_DATA_DIR: dataDir } });
  if (demo.code !== 0) throw new Error(demo.stderr);
  [server, browser] = await Promise.all([startServer({ env: CONSOLE_ENV, dataDir }), launchBrowser()]);
  await Promise.all([addAccount(server, "jardin", "ops", ["ops"]), addAccount(server, "jardin", "editor", ["editor"])]);
  const headers = { authorization: `Bearer ${CONSOLE_ENV.SENDA_ADMIN_TOKEN}` };
  figures = await (await fetch(`${server.url}/v1/admin/tenants/jardin/analytics?language=en`, { headers })).json();
}, 240_000);

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

async function visit(name: string, options = {}) {
  const opened = await openConsole(browser, server, options);
  await signIn(opened.page, name);
  await opened.page.click("[data-nav=analytics]");
  await opened.page.waitForSelector("[data-figure=drop-off] [data-count]");
  return opened;
}

const look = (page: Page, name: string) => lookAt(page, `analytics-${name}`, true);

it("shows ops the API's figures as charts and, by keyboard, as tables that lead to the conversations", async () => {
  const { page, troubles } = await visit("ops");
  const [worst] = figures.drop_off;
  expect(await page.getAttribute("[data-generated]", "data-generated")).toBe("120");
  expect(await page.textContent("[data-headline=sessions] dd")).toBe("120");
  expect(await page.textContent(`[data-node=${worst?.node}] [data-count]`)).toBe(String(worst?.dropped));
  expect(await page.locator("[data-figure=handoffs] .recharts-rectangle").count()).toBe(
    Math.min(8, figures.handoffs.length),
  );
  expect(await page.textContent("[data-figure=messages] a")).toBe(figures.missed_messages?.[0]?.text);
  await look(page, "full");

  await page.press("[data-figure=days] [role=application]", "ArrowRight");
  await page.waitForSelector("[data-figure=days] .recharts-tooltip-item");

  for (const toggle of await page.locator("[data-toggle]").all()) await toggle.press("Enter");
  expect(await page.locator("[data-figure=products] tbody :is(th, td)").allTextContents()).toEqual(
    figures.products.flatMap(({ name, sessions }) => [name, String(sessions)]),
  );
  await look(page, "tables");
  await page.press("[data-figure=drop-off] tbody a", "Enter");
  await page.waitForURL(`**/sessions?resolution=abandoned&ended_at=${worst?.node}&*`);
  await expect.poll(() => page.locator(".session-row").count(), { timeout: 20_000 }).toBe(worst?.dropped);
  expect(troubles).toEqual([]);
}, 180_000);

it("shows an editor no customer's words, in Spanish on a dark tablet, and says when a period is empty", async () => {
  const tablet = { viewport: { width: 820, height: 1180 }, hasTouch: true, locale: "es", colorScheme: "dark" };
  const { page, troubles } = await visit("editor", tablet);
  expect(await page.locator("[data-figure=messages]").count()).toBe(0);
  await look(page, "tablet");

  await Promise.all([page.waitForResponse(/analytics\?days=7/), page.selectOption("[name=period]", "7")]);
  await page.click("[name=generated]");
  await page.waitForSelector("[data-state=empty]");
  await look(page, "empty");
  expect(troubles).toEqual([]);
}, 180_000);

it("shows an owner the month's sales, hand-offs and faults first, and its leads, each with its file", async () => {
  await addAccount(server, "jardin", "owner", ["owner"]);
  const { page, troubles } = await visit("owner", { viewport: { width: 1280, height: 800 }, locale: "es" });
  const month = figures.days.findLast(({ resolution }) => resolution.abandoned > 0)?.day.slice(0, 7);
  await page.selectOption("[name=period]", month);
  await page.waitForSelector("[data-measure=handed_off] [data-previous]");
  expect(await page.locator("[data-figure=releases], [data-figure=models]").count()).toBe(0);
  async function saved() {
    const [file] = await Promise.all([page.waitForEvent("download"), page.click("[data-action=export]")]);
    return readFile(await file.path(), "utf8");
  }
  async function lookTwice(name: string) {
    await lookAt(page, name);
    await page.setViewportSize({ width: 375, height: 800 });
    await lookAt(page, `${name}-phone`);
    await page.setViewportSize({ width: 1280, height: 800 });
  }
  expect(await saved()).toContain(`"Derivadas";${await page.textContent("[data-measure=handed_off] strong")};`);
  await lookTwice("month");
  await page.click("[data-mend=drop_off] a");
  await page.waitForURL("**/editor?step=*");
  await page.goBack();

  const ana = await customer(server.url, "jardin");
  await ana.send({ action: "handoff" });
  await ana.press({ contact_name: "Ana <b>", contact_phone: "11 5555-1234" });
  const leads = `${server.url}/v1/admin/tenants/jardin/leads`;
  await eventually(async () => (await (await page.request.get(leads)).json()).items).toHaveLength(1);
  await page.click("[data-nav=leads]");
  expect(await page.textContent("[data-lead]")).toContain("Ana <b>");
  expect(await saved()).toContain("5555");
  await lookTwice("leads");
  expect(troubles).toEqual([]);
}, 180_000);
