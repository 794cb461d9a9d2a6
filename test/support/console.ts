import { join } from "node:path";
import axe from "axe-core";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { expect } from "vitest";
import type { Server } from "./serve.ts";

export const PASSWORD = "a password for tests";

/** For a server in which `addAccount` is to work. */
export const CONSOLE_ENV = { SENDA_ADMIN_TOKEN: "a-token-that-only-these-tests-know-0123456789" };

export async function addAccount(server: Server, tenant: string, name: string, roles: string[]): Promise<void> {
  const response = await fetch(`${server.url}/v1/admin/tenants/${tenant}/accounts`, {
    method: "POST",
    headers: { authorization: `Bearer ${CONSOLE_ENV.SENDA_ADMIN_TOKEN}`, "content-type": "application/json" },
    body: JSON.stringify({ name, password: PASSWORD, roles }),
  });
  if (!response.ok) throw new Error(`The account was not added: ${await response.text()}`);
}

/** In a browser profile of its own. `troubles` collects uncaught errors and breaches of the content security policy. */
export async function openConsole(browser: Browser, server: Server, options: BrowserContextOptions = {}) {
  const context = await browser.newContext({ viewport: { width: 1360, height: 860 }, locale: "en", ...options });
  const page = await context.newPage();
  const troubles: string[] = [];
  page.on("pageerror", (error) => troubles.push(String(error)));
  await page.exposeFunction("reportBreach", (breach: string) => troubles.push(breach));
  await page.addInitScript(
    'addEventListener("securitypolicyviolation", (e) => reportBreach(e.violatedDirective + " " + e.blockedURI))',
  );
  await page.goto(`${server.url}/admin/`);
  return { page, troubles };
}

export async function signIn(page: Page, name: string, password = PASSWORD): Promise<void> {
  await page.fill("[name=name]", name);
  await page.fill("[name=password]", password);
  await page.keyboard.press("Enter");
  await page.waitForSelector("[data-nav]");
}

/** Holds the page to axe and to the window's width, and with `SCREENSHOTS` saves a picture of it. */
export async function look(page: Page, name: string, fullPage = false): Promise<void> {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage });
  expect.soft(await seriousFindings(page), name).toEqual([]);
  expect.soft(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name).toBe(true);
}

/** What axe rates serious or critical on the page as it stands. */
export async function seriousFindings(page: Page): Promise<string[]> {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target.join(" ")}`));
}
