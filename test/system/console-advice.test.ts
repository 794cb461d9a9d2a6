import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { ADVICE_SHOP, ARGENTINE, LEAFCUTTER } from "../support/advice-shop.ts";
import { launchBrowser } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look, openConsole, signIn } from "../support/console.ts";
import { call, customer } from "../support/customer.ts";
import { eventually } from "../support/eventually.ts";
import { type Server, startServer } from "../support/serve.ts";
import { writeProject } from "../support/shop.ts";

let server: Server;
let browser: Browser;
let ana: string;

beforeAll(async () => {
  const root = writeProject({ shop: ADVICE_SHOP });
  [server, browser] = await Promise.all([startServer({ root, env: CONSOLE_ENV }), launchBrowser()]);
  await addAccount(server, "shop", "ops", ["ops"]);
  async function converse(...messages: object[]) {
    const { id, send } = await customer(server.url);
    for (const message of messages) await send(message);
    return id;
  }
  const unsure = { answers: { topic: "ants", colour: "red", nest: "wall" } };
  ana = await converse(unsure, { action: "restart" }, { answers: LEAFCUTTER });
  await converse({ answers: LEAFCUTTER }, { action: "helped" });
  await converse({ answers: ARGENTINE }, { action: "not_helped" });
  await converse({ answers: { topic: "pool" } });
}, 120_000);

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

it.for([
  ["a desk, in English", "desk", {}],
  ["a phone, in Spanish", "phone", { viewport: { width: 375, height: 740 }, hasTouch: true, locale: "es" }],
] as const)(
  "shows what worked, the runners-up and what is awaited, at %s",
  { timeout: 180_000 },
  async ([, name, options]) => {
    const headers = { authorization: `Bearer ${CONSOLE_ENV.SENDA_ADMIN_TOKEN}` };
    const figures = async () =>
      (await call("GET", `${server.url}/v1/admin/tenants/shop/analytics`, undefined, headers)).body;
    await eventually(figures).toMatchObject({ sessions: 4, resolution: { resolved: 1, unresolved: 1, waiting: 1 } });
    const { page, troubles } = await openConsole(browser, server, options);
    await signIn(page, "ops");
    await page.goto(`${server.url}/admin/shop/analytics`);
    await page.waitForSelector('[data-advice=dry_bait][data-advised="2"][data-worked="1"]');
    expect(await page.getAttribute('[data-advice="argentine/gel"]', "data-did-not")).toBe("1");
    expect(await page.getAttribute("[data-table=which]", "data-unsure")).toBe("1");
    expect(await page.textContent("[data-headline=waiting] dd")).toBe("1");
    await look(page, `advice-${name}`, true);
    for (const toggle of await page.locator("[data-figure^=advice] [data-toggle]").all()) await toggle.click();
    const cells = await page.locator("[data-figure=advice-by_product] tbody tr:first-child td").allTextContents();
    expect(cells.slice(0, 4)).toEqual(["2", "1", "1", "0"]);
    await look(page, `advice-tables-${name}`, true);

    await page.goto(`${server.url}/admin/shop/sessions/${ana}`);
    await page.waitForSelector("[data-panel=identified] li:first-child[data-candidate=leafcutter]");
    expect(await page.locator("[data-problem] [data-table-status=unsure] [data-candidate]").count()).toBe(2);
    expect(await page.getAttribute("[data-follow-up=feedback]", "data-reminder")).toBe("false");
    await look(page, `advice-conversation-${name}`, true);
    expect(troubles).toEqual([]);
  },
);
