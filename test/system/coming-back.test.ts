import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, PHONE } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look, openConsole, signIn } from "../support/console.ts";
import { call } from "../support/customer.ts";
import { eventually } from "../support/eventually.ts";
import { linkIn, mailbox } from "../support/mailbox.ts";
import { DAY, movableClock } from "../support/movable-clock.ts";
import { runSenda, type Server, scratchFolder, startServer } from "../support/serve.ts";

const ADDRESS = "cliente@home.test";
/** Neither their behaviour nor their looks tell this customer the species. */
const OPENING = { pest: "ants", location: "indoor", behaviour: "unsure", species: "unsure" };
const SIGNS = {
  ...{ gather_at: "sweets", traces: "neither", size: "small", at_night: false, dense_trails: true },
  ...{ likes_sweets: true, damp_spot: false, mound: false, stings: false },
};

const [clock, dataDir] = [movableClock(), scratchFolder()];
let browser: Browser;
let box: Awaited<ReturnType<typeof mailbox>>;
let server: Server;

const serve = () =>
  startServer({
    dataDir,
    env: { ...CONSOLE_ENV, ...clock.env, SENDA_SMTP_URL: box.url, SENDA_MAIL_FROM: "chat@shop.test" },
  });

beforeAll(async () => {
  box = await mailbox();
  [server, browser] = await Promise.all([serve(), launchBrowser()]);
}, 120_000);
afterAll(() => Promise.all([browser?.close(), server?.stop(), box?.close()]));

async function onAPhone(address: string) {
  const page = await (await browser.newContext({ ...PHONE, locale: "es-AR", reducedMotion: "reduce" })).newPage();
  await page.goto(address);
  await page.waitForSelector("[data-node]");
  return page;
}

/** Clicks, and waits for the turn that it makes. */
async function tap(page: Page, selector: string) {
  const turn = Number(await page.getAttribute(".frame", "data-turn"));
  await page.click(selector);
  await page.waitForSelector(`.frame[data-turn='${turn + 1}']:not([data-waiting])`);
}

const answer = (page: Page, field: string, value: unknown) =>
  tap(page, `[data-question=${field}] [data-value=${value}]`);

it("diagnoses a customer who twice does not know, mails them once, and counts their answer", {
  timeout: 240_000,
}, async () => {
  const page = await onAPhone(`${server.url}/chat/jardin`);
  for (const [field, value] of Object.entries(OPENING)) await answer(page, field, value);
  const table = await page.getAttribute(".frame", "data-node");
  const asked: string[] = [];
  while ((await page.getAttribute(".frame", "data-node")) === table) {
    const field = await page.getAttribute("[data-question]", "data-question");
    await answer(page, field, asked.push(field) <= 2 ? "unsure" : SIGNS[field]);
  }
  expect(asked.length).toBeGreaterThan(2);
  await page.click("[data-code=identified] [data-why] summary");
  expect(await page.locator("[data-code=identified] [data-why] li:visible").count()).toBeGreaterThan(0);
  await look(page, "identified");

  await answer(page, "termite_signs", false);
  await answer(page, "pets_or_children", false);
  await page.waitForSelector("[data-product=sugar_gel]");
  expect(await page.locator("[data-offer=feedback]").count()).toBe(0);
  await look(page, "reminder-offered");
  await tap(page, "[data-offered=remind]");
  await page.fill("[data-question] .box > :first-child", ADDRESS);
  await look(page, "reminder-address");
  await tap(page, "[data-question] [data-action=confirm]");
  await page.waitForSelector("[data-offered=stop_reminders]");
  await page.context().close();

  await server.stop();
  clock.advance(13 * DAY);
  server = await serve();
  expect(box.mails).toEqual([]);
  clock.advance(DAY + 60_000);
  await eventually(() => box.to(ADDRESS)).toHaveLength(1);

  const returned = await onAPhone(linkIn(box.mails[0]));
  await returned.waitForSelector("[data-offer=feedback]");
  await look(returned, "asked-later");
  await tap(returned, "[data-offered=helped]");
  expect(await returned.locator("[data-offer]").count()).toBe(0);

  const headers = { authorization: `Bearer ${CONSOLE_ENV.SENDA_ADMIN_TOKEN}` };
  const figures = () => call("GET", `${server.url}/v1/admin/tenants/jardin/analytics`, undefined, headers);
  await eventually(async () => (await figures()).body.resolution.resolved).toBe(1);
  await addAccount(server, "jardin", "marta", ["ops"]);
  const { page: console } = await openConsole(browser, server);
  await console.clock.setSystemTime(clock.now());
  await signIn(console, "marta");
  await console.goto(`${server.url}/admin/jardin/analytics`);
  await console.waitForSelector(
    '[data-figure=advice-by_product] [data-advice=sugar_gel][data-advised="1"][data-worked="1"]',
  );
  await look(console, "advice-worked", true);

  expect(box.mails).toHaveLength(1);
  const audit = await runSenda(["audit", "jardin"], { env: { SENDA_DATA_DIR: dataDir } });
  expect(audit.code, audit.stdout + audit.stderr).toBe(0);
});
