import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { sqliteObjects } from "#store";
import { launchBrowser, PHONE } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look, openConsole, signIn } from "../support/console.ts";
import { customer } from "../support/customer.ts";
import { eventually } from "../support/eventually.ts";
import { modelServer } from "../support/model-server.ts";
import { receiver } from "../support/receiver.ts";
import { runSenda, scratchFolder, startServer } from "../support/serve.ts";
import { SHOP, shopWith, writeProject } from "../support/shop.ts";

it("tells staff what is failing, and lets them erase a damaged conversation", async () => {
  const [model, hook, browser] = await Promise.all([
    modelServer(() => ({ status: 402 })),
    receiver(() => 500),
    launchBrowser(),
  ]);
  onTestFinished(() => Promise.all([model.close(), hook.close(), browser.close()]));
  const [root, dataDir] = [
    writeProject({ shop: { ...SHOP, "tenant.yaml": `webhook: { url: "${hook.url}" }` } }),
    scratchFolder(),
  ];
  await runSenda(["publish", "shop", "--root", root], { env: { SENDA_DATA_DIR: dataDir } });
  writeProject({ shop: shopWith("flows.yaml", "to: gel,", "to: <b>gel,") }, root);
  const env = { ...CONSOLE_ENV, SENDA_MODEL: "openai:test", SENDA_MODEL_BASE_URL: model.url };
  const server = await startServer({ root, dataDir, env });
  const objects = sqliteObjects(join(dataDir, "objects.db"));
  onTestFinished(() => Promise.all([server.stop(), objects.close()]));

  const [ana, ben] = [await customer(server.url), await customer(server.url)];
  await ana.say("hola");
  await ana.press({ poisoning: true });
  await objects.put(`tenants/shop/sessions/${ben.id}.json`, Buffer.from("{"));
  await objects.put(`pending/index/1.shop.${ben.id}.0.json`, Buffer.from("{}"));
  await addAccount(server, "shop", "desk", ["ops"]);
  const { page, troubles } = await openConsole(browser, server, { locale: "es" });
  await signIn(page, "desk");
  const shown = () =>
    page.$$eval("[data-trouble]", (all) => all.map(({ dataset }) => dataset.cause ?? dataset.trouble).sort());
  await eventually(shown).toEqual(["errors", "model_no_credit", "refused", "set_aside"]);
  await page.click("[data-trouble=files] summary");
  expect(await page.innerText("[data-trouble=files]")).toContain("<b>gel");
  await look(page, "health");
  await page.setViewportSize(PHONE.viewport);
  await look(page, "health-phone");

  await page.click("[data-trouble=set_aside] a");
  await page.click("[data-action=erase]");
  await look(page, "health-damaged");
  await page.click("dialog [type=submit]");
  await page.waitForURL(/sessions$/);
  await eventually(shown).not.toContain("set_aside");
  expect([(await ben.resume()).status, troubles]).toEqual([404, []]);
});
