import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { expect } from "vitest";
import { groupOf, type View } from "../../packages/console/src/editor/view-groups.ts";
import { CONSOLE_ENV, openConsole, signIn } from "./console.ts";
import type { Server } from "./serve.ts";

export function adminOf(server: Server, tenant: string) {
  async function call(path: string, body?: unknown, prefix = `/v1/admin/tenants/${tenant}`) {
    const response = await fetch(server.url + prefix + path, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${CONSOLE_ENV.SENDA_ADMIN_TOKEN}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  return { call, liveVersion: async () => call(`/versions/${(await call("/versions")).live}`) };
}

/** Opens one of the editor's views by its tabs: its group's, if that is not open, and then its own. */
export async function openView(page: Page, view: View): Promise<void> {
  const group = page.locator(`[data-tab=${groupOf(view)}]`);
  if ((await group.getAttribute("aria-selected")) !== "true") await group.click();
  await page.click(`[data-tab=${view}]`);
}

/** Signed in, on the editor's page, in Spanish unless `options` has another locale. */
export async function openEditor(browser: Browser, server: Server, account: string, options?: BrowserContextOptions) {
  const { page, troubles } = await openConsole(browser, server, { locale: "es", ...options });
  page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
  await signIn(page, account);
  await page.click("[data-nav=editor]");
  await page.waitForSelector("[data-draft]");
  const closed = () => page.waitForSelector("dialog", { state: "detached" });
  const act = (action: string) => page.click(`[data-action=${action}]`);
  return {
    page,
    troubles,
    act,
    closed,
    tab: (view: View) => openView(page, view),
    checked: (state: string) => page.waitForSelector(`[data-check=${state}]`),
    async isSound() {
      await page.waitForSelector("[data-check]:not([data-check=checking])");
      expect(await page.locator(".editor-findings [data-tone=danger]").allTextContents()).toEqual([]);
      expect(await page.getAttribute("[data-check]", "data-check")).not.toBe("danger");
    },
    saved: () => page.waitForSelector("[data-draft=saved]"),
    /** Opens a step's form, by some of its words. */
    async find(words: string) {
      await page.fill(".canvas-search input", words);
      await page.keyboard.press("Enter");
      await page.waitForSelector("[data-panel=step] h2:focus");
    },
    async submit() {
      await page.click("dialog [type=submit]");
      await closed();
    },
    async publish() {
      await act("publish");
      await page.click("[data-action=confirm]:enabled");
      await closed();
    },
    /** The files that the server holds as changed in this account's draft. */
    async changes(): Promise<Record<string, string>> {
      await page.waitForSelector("[data-draft=saved]");
      const tenant = new URL(page.url()).pathname.split("/")[2];
      return (await (await page.request.get(`${server.url}/v1/admin/tenants/${tenant}/draft`)).json()).changes;
    },
  };
}

export type Editor = Awaited<ReturnType<typeof openEditor>>;
