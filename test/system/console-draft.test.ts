import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { editing } from "../../packages/drafter/src/fixtures/bikes.ts";
import { launchBrowser } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, openConsole, seriousFindings, signIn } from "../support/console.ts";
import { modelServer } from "../support/model-server.ts";
import { startServer } from "../support/serve.ts";
import { SHOP, writeProject } from "../support/shop.ts";

it("drafts a change in the console, redrafts it on request, and serves it once approved", {
  timeout: 400_000,
}, async () => {
  const model = await modelServer(({ text }) =>
    editing(["top", "greeting", `{ en: ${text.includes("Be formal") ? "Good day" : "<b>Hi</b>"}, es: Hola }`]),
  );
  const env = { ...CONSOLE_ENV, SENDA_MODEL: "openai:scripted-1b", SENDA_MODEL_BASE_URL: model.url };
  const [server, browser] = await Promise.all([
    startServer({ root: writeProject({ shop: SHOP }), env }),
    launchBrowser(),
  ]);
  onTestFinished(async () => void (await Promise.all([browser.close(), server.stop(), model.close()])));
  await addAccount(server, "shop", "editor", ["editor"]);
  const { page, troubles } = await openConsole(browser, server);
  page.setDefaultTimeout(75_000);

  /** Set SCREENSHOTS to a folder to see each view. */
  async function look(name: string, selector: string) {
    await page.waitForSelector(selector);
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `draft-${name}.png`) });
    expect.soft(await seriousFindings(page), name).toEqual([]);
  }

  await signIn(page, "editor");
  await page.click("[data-nav=drafts]");
  await page.fill("[name=description]", "Greet customers more warmly.");
  await page.setInputFiles("[name=from]", {
    name: "notes.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("Sé breve"),
  });
  await look("start", "[data-fit=small]");
  await page.click("[data-action=draft]");
  await look("map", "[data-node=pets]");
  expect(model.requests[0]?.text).toContain("Sé breve");

  await page.waitForSelector('[data-sign="+"]:has-text("<b>Hi</b>")');
  await page.click("[data-action=changes]");
  await page.fill("dialog [name=text]", "Be formal");
  await page.route("**/decision", (route) => route.abort(), { times: 1 });
  await page.click("dialog [type=submit]");
  await page.waitForSelector("dialog [role=alert]");
  await page.click("dialog [type=submit]");
  await page.waitForSelector('[data-sign="+"]:has-text("Good day")');
  await page.click("[data-action=approve]");
  await look("written", "[data-draft=written]");

  const started = await fetch(`${server.url}/v1/tenants/shop/sessions`, { method: "POST", body: "{}" });
  expect(await started.text()).toContain("Good day");
  expect(troubles).toEqual([]);
});
