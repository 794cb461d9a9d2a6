import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { launchBrowser, PHONE } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look, openConsole, signIn } from "../support/console.ts";
import { openView } from "../support/editor.ts";
import { eventually } from "../support/eventually.ts";
import { modelServer } from "../support/model-server.ts";
import { CHECKOUT, type Server, scratchFolder, startServer } from "../support/serve.ts";

const RATS = "también tengo ratas";
let server: Server;
let browser: Browser;
let model: Awaited<ReturnType<typeof modelServer>>;

beforeAll(async () => {
  // The scripted model proves the wiring, not understanding.
  const updates = [{ field: "pest", value: "rats", quote: RATS, certain: true, another: true }];
  model = await modelServer(() => ({ route: "diagnose", updates }));
  const env = { ...CONSOLE_ENV, SENDA_MODEL: "openai:scripted", SENDA_MODEL_BASE_URL: model.url };
  [server, browser] = await Promise.all([startServer({ root: examplesThatAskAtOnce(), env }), launchBrowser()]);
  await Promise.all(["router", "jardin"].map((tenant) => addAccount(server, tenant, tenant, ["ops", "editor"])));
});
afterAll(() => Promise.all([browser?.close(), server?.stop(), model?.close()]));

/** The examples, with the garden shop asking "Did that help?" at once, and not after two weeks. */
function examplesThatAskAtOnce(): string {
  const root = scratchFolder();
  for (const folder of ["flows", "knowledge"]) cpSync(join(CHECKOUT, folder), join(root, folder), { recursive: true });
  const file = join(root, "flows/jardin/flows.yaml");
  writeFileSync(file, readFileSync(file, "utf8").replaceAll("    feedback_after: 14d\n", ""));
  return root;
}

async function chat(tenant: string, options: object) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(`${server.url}/chat/${tenant}`);
  return page;
}

async function answer(page: Page, ...pairs: string[]) {
  for (const [field, value] of pairs.map((pair) => pair.split("=")))
    await page.click(`[data-question=${field}] [data-value=${value}]`);
}

async function consoleOf(tenant: string, options = {}) {
  const { page, troubles } = await openConsole(browser, server, options);
  onTestFinished(() =>
    page
      .context()
      .close()
      .then(() => void expect(troubles).toEqual([])),
  );
  await signIn(page, tenant);
  return page;
}

const isLoaded = (page: Page, selector: string) =>
  eventually(() =>
    page
      .locator(selector)
      .first()
      .evaluate((image) => image.naturalWidth),
  ).toBe(900);

it("leads a customer back after a step fails, and counts the conversation as resolved", async () => {
  const page = await chat("router", { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] });
  await isLoaded(page, ".illustration img");
  await page.click("[data-action=enlarge]");
  await look(page, "guide-enlarged");
  await page.keyboard.press("Escape");
  await answer(page, "power=true", "internet_light=red", "restart=false");
  await page.waitForSelector("[data-code=led_back]");
  await look(page, "guide-led-back");
  await page.reload();
  await answer(page, "internet_light=green", "others=true", "rejoin=false", "windows=true");
  await page.click(".code[data-block] button");
  expect(await page.evaluate("navigator.clipboard.readText()")).toBe("ipconfig /flushdns\nipconfig /renew");
  await look(page, "guide-code");
  await answer(page, "renew=true");
  await page.waitForSelector("[data-status=completed]");
  expect(await page.locator("[data-offer]").count()).toBe(0);

  const staff = await consoleOf("router");
  await eventually(async () => {
    await staff.goto(`${server.url}/admin/router/analytics`);
    return staff.textContent("[data-headline=resolved] dd", { timeout: 3_000 }).catch(() => "");
  }).toBe("1");
  expect(await staff.locator("[data-figure=resolution-by_try] [data-node]").count()).toBe(3);
  expect(await staff.textContent(".flow-map [data-node=fixed] [data-count]")).toBe("1");
  await look(staff, "guide-analytics", true);
  await staff.goto(
    `${server.url}/admin/router/sessions/${await page.evaluate("JSON.parse(Object.values(localStorage)[0]).session.id")}`,
  );
  await isLoaded(staff, ".bot-picture img");
  await staff.waitForSelector(".flow-map [data-node=renew][data-on-path]");
  expect(Number(await staff.getAttribute(".flow-map-frame", "data-scale"))).toBeGreaterThan(0.55);
  await look(staff, "guide-session", true);
});

it("gives a customer with two pests both diagnoses", async () => {
  const page = await chat("jardin", { locale: "es" });
  await answer(page, "pest=ants", "location=outdoor");
  await page.waitForSelector("[data-question=behaviour]");
  await page.fill("[data-composer] textarea", RATS);
  await page.keyboard.press("Enter");
  await page.waitForSelector("[data-code=queued]");
  await answer(page, "behaviour=cuts_leaves", "pets_or_children=true");
  await page.waitForSelector("[data-offer=next_problem]");
  await look(page, "two-pests-offers");
  await page.click("[data-offered=helped]");
  await page.waitForSelector("[data-code=helped]");
  await page.click("[data-offered=restart]");
  await answer(page, "rat_signs=true", "rat_many=false", "pets_or_children=true");
  await page.waitForSelector("[data-product=rat_box]");
  const cards = await page
    .locator("[data-product]:not([data-withdrawn])")
    .evaluateAll((all) => all.map((it) => it.dataset.product));
  expect(cards).toEqual(["leafcutter_station", "trunk_barrier", "rat_box", "rat_mesh"]);

  const staff = await consoleOf("jardin", { locale: "es" });
  await staff.goto(
    `${server.url}/admin/jardin/sessions/${await page.evaluate("JSON.parse(Object.values(localStorage)[0]).session.id")}`,
  );
  await staff.waitForSelector("[data-problem=leafcutter_closed] [data-result=resolved]");
  await staff.waitForSelector(".flow-map [data-node=rat_closed][data-on-path]");
  await look(staff, "two-pests-session", true);
});

it("imports a diagram in the console, puts it on trial, and drops it", async () => {
  const chart = join(scratchFolder(), "chart.mmd");
  writeFileSync(chart, 'graph TD\n a{"¿Prende 1 < 2?"} -->|Sí| b[Bien]\n a -->|No| c[Enchufalo] --> a');
  await addAccount(server, "iso27001", "importer", ["editor"]);
  const page = await consoleOf("importer", { locale: "es" });
  await page.click("[data-nav=editor]");
  await openView(page, "yaml");
  await page.selectOption("[name=file]", "tests/audit.yaml");
  await page.click("[data-action=remove-file]");
  await page.click("dialog [type=submit]");
  await page.click("[data-action=import-diagram]");
  await page.setInputFiles("dialog [type=file]", chart);
  await page.waitForSelector("dialog [data-rule=guessed]");
  await look(page, "import");
  await page.click("[data-action=apply]");
  await page.waitForSelector(".flow-map [data-node=c]");
  await page.click("[data-action=publish]");
  await page.selectOption("[name=share]", "10");
  // The diagram has none of the guards that it replaces.
  await page.check("dialog [type=checkbox]");
  await look(page, "trial-publish");
  await page.click("[data-action=confirm]");
  await page.click("[data-trial] a");
  await page.waitForSelector("[data-verdict=too_few]");
  await look(page, "trial-figures");
  await page.click("[data-action=drop]");
  await page.click("dialog [type=submit]");
  await page.waitForSelector("[data-figure=trial]", { state: "detached" });
});
