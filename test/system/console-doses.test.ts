import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, PHONE } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look } from "../support/console.ts";
import { customer } from "../support/customer.ts";
import { DOSING_SHOP } from "../support/dosing-shop.ts";
import { openEditor, openView } from "../support/editor.ts";
import { type Server, startServer } from "../support/serve.ts";
import { writeProject } from "../support/shop.ts";
import { UNDOSED_POOL } from "../support/undosed-pool.ts";

let server: Server;
let browser: Browser;

beforeAll(async () => {
  const root = writeProject({ pool: UNDOSED_POOL, water: DOSING_SHOP });
  const env = { ...CONSOLE_ENV, SENDA_MODEL: "none" };
  [server, browser] = await Promise.all([startServer({ root, env }), launchBrowser()]);
  await addAccount(server, "pool", "editora", ["editor"]);
  await addAccount(server, "water", "editor", ["editor"]);
});
afterAll(() => Promise.all([browser?.close(), server?.stop()]));

it("lets an editor on a phone write a dose and its limit with no YAML, see what breaks it, and mend it", async () => {
  const { page, troubles, act, tab, submit, checked, publish } = await openEditor(browser, server, "editora", PHONE);
  const see = (selector: string) => page.waitForSelector(selector);
  const openStep = (id: string) => page.goto(`${server.url}/admin/pool/editor?view=flow&step=${id}`);
  async function addComputed(labels: [es: string, en: string]) {
    await act("add-computed");
    await page.fill("dialog [data-box=label] textarea[lang=es]", labels[0]);
    await page.fill("dialog [data-box=label] textarea[lang=en]", labels[1]);
    await submit();
  }

  await tab("fields");
  await addComputed(["Gramos por m³", "Grams per m³"]);
  await page.selectOption("[name=method]", "table");
  await page.fill("[data-box=table] [name=green]", "20");
  await page.fill("[data-box=table] [name=dark]", "40");
  await act("close-panel");

  await addComputed(["Dosis", "Dose"]);
  for (const language of ["es", "en"]) await page.fill(`[data-box=unit] textarea[lang=${language}]`, "g");
  await page.selectOption("[name=insert]", { label: "Gramos por m³" });
  await page.click("[data-sign=×]");
  await see("[data-box=is] [data-rule=formula]");
  await page.selectOption("[name=insert]", { label: "Volumen" });
  await page.keyboard.type(" / 1000");
  expect(await page.inputValue("[name=is]")).toBe("[Gramos por m³] × [Volumen] / 1000");

  await act("to-bounds");
  await page.fill("[name=max]", "200000");
  await act("close-panel");
  await page.click("[data-field=dosis]");
  await page.fill("[data-box=trial] [name=volume]", "30");
  await see("[data-box=trial] [role=status]:has-text('500')");
  await page.fill("[data-box=trial] [name=volume]", "30000");
  await page.selectOption("[data-box=trial] [name=colour]", "green");
  await see("[data-computed=dosis][data-value='600']");

  await act("add-limit");
  await page.click("dialog [data-offered=chlorine]");
  await page.fill("dialog [name=value]", "5000");
  await submit();
  const broken = await see("[data-box=limit] [data-rule=unsafe-product]");
  expect(await broken.textContent()).toMatch(/Cloro.*Volumen.* L».*Dosis.* g»/);
  await look(page, "dose-broken", true);
  await act("play");
  await see("[data-panel=preview] [data-shows=unsafe-product]");

  await openStep("shock");
  await page.click("[data-fix=divert]");
  for (const language of ["es", "en"]) {
    await page.focus(`[data-box=text] textarea[lang=${language}]`);
    await page.keyboard.press("Control+End");
    await page.selectOption("[name=insert]", "dosis");
  }
  await page.click("[data-more=step] summary");
  await page.selectOption("[name=quantity]", "dosis");
  await checked("good");
  await look(page, "dose-step", true);

  await openView(page, "safety");
  await act("add-rule");
  await page.selectOption("dialog [name=verdict]", "never_together");
  for (const id of ["acid", "chlorine"]) await page.click(`dialog [data-offered=${id}]`);
  await look(page, "never-together");
  await submit();
  await checked("good");
  await publish();

  const answering = async (volume: number) =>
    (await customer(server.url, "pool", { language: "en", answers: { volume, colour: "dark" } })).first;
  const [small, large] = [await answering(50_000), await answering(200_000)];
  expect(small.messages.at(-1)).toMatchObject({
    text: expect.stringContaining("2000 g"),
    products: [{ quantity: 2 }],
  });
  expect(large.state).toMatchObject({ product_ids: [], handoff_reason: "needs_a_person" });
  expect(troubles).toEqual([]);
});

it("compares a column, and a condition, with another value", async () => {
  const { page, troubles, changes } = await openEditor(browser, server, "editor", { ...PHONE, locale: "en" });
  await page.goto(`${server.url}/admin/water/editor?view=flow&step=pump`);
  await page.selectOption("[data-box=recommend] [name=test] >> nth=1", "gt");
  await page.selectOption("[data-box=recommend] [name=other]", { label: "[Shock]" });
  await look(page, "compared-column", true);

  await openView(page, "safety");
  await page.click("[data-more=safety] summary");
  await page.selectOption("[data-box=only_if] [name=other] >> nth=1", { label: "[Shock]" });
  await look(page, "compared-condition", true);
  const { "flows.yaml": flow } = await changes();
  expect(flow).toContain("max_litres: { gt: { field: shock } }");
  expect(flow).toContain("dose: { gt: 0, lte: { field: shock } }");
  expect(troubles).toEqual([]);
});
