import { expect, it, onTestFinished } from "vitest";
import { launchBrowser, PHONE } from "../support/browser.ts";
import { CONSOLE_ENV, look, openConsole, PASSWORD } from "../support/console.ts";
import { customer } from "../support/customer.ts";
import { filesWith, moveAndErase } from "../support/leaving-contract.ts";
import { startPostgres, startS3 } from "../support/real-servers.ts";
import { runSenda, startServer } from "../support/serve.ts";
import { SHOP, writeProject } from "../support/shop.ts";

it("moves a shop to a server with another secret, and leaves no byte of it on the first", () => moveAndErase([{}, {}]));

it("moves a shop between servers on S3 and PostgreSQL, and leaves no byte of it on the first", async () => {
  const [s3, postgres] = await Promise.all([startS3(), startPostgres()]);
  onTestFinished(async () => void (await Promise.all([s3.stop(), postgres.stop()])));
  await postgres.execute("create database second");
  const urls = [postgres.url, postgres.url.replace(/senda$/, "second")];
  const [first, second] = urls.map((url) => ({ ...s3.freshEnv(), SENDA_DATABASE_URL: url }));
  const texts = await moveAndErase([first, second]);

  await postgres.execute("checkpoint");
  const [{ oid }] = await postgres.execute("select oid from pg_database where datname = 'senda'");
  expect(filesWith(`${postgres.data}/base/${oid}`, texts)).toEqual([]);
  for (const table of ["senda_sessions", "senda_terms", "senda_totals"])
    expect(await postgres.execute(`select tenant from ${table} where tenant <> 'stays'`)).toEqual([]);
});

it("lets the operator make, suspend, export, erase and import a shop, in Spanish", async () => {
  const root = writeProject({ shop: SHOP });
  const [browser, server] = await Promise.all([launchBrowser(), startServer({ root, env: CONSOLE_ENV })]);
  onTestFinished(async () => void (await Promise.all([browser.close(), server.stop()])));
  const one = await customer(server.url);
  const { page, troubles } = await openConsole(browser, server, {
    locale: "es",
    viewport: { width: 1280, height: 860 },
  });
  await page.goto(/http\S+set-up\S+/.exec(server.output.stdout)?.[0] ?? "");
  await page.fill("[name=name]", "oscar");
  for (const box of await page.locator("[type=password]").all()) await box.fill(PASSWORD);
  await page.keyboard.press("Enter");
  await page.click("[data-nav=shops]");
  const submit = () => page.click("dialog [type=submit]");
  const act = (action: string) => page.click(`[data-shop=shop] [data-action=${action}]`);

  await page.click("[data-action=new]");
  await page.fill("[name=title]", "Vivero El Ñandú");
  expect(await page.inputValue("dialog [name=name]")).toBe("vivero-el-nandu");
  await look(page, "shops-new");
  await submit();
  await expect.poll(() => page.isChecked("dialog [name=roles][value=owner]")).toBe(true);
  await page.click("dialog [data-action=cancel]");

  await act("suspend");
  await submit();
  await page.waitForSelector("[data-shop=shop][data-state=suspended]");
  expect((await one.resume()).body.code).toBe("suspended");
  await look(page, "shops");
  await page.setViewportSize(PHONE.viewport);
  await look(page, "shops-phone");
  await page.setViewportSize({ width: 1280, height: 860 });

  // An owner does these two at the foot of Settings.
  await page.goto(`${server.url}/admin/shop/settings`);
  await page.waitForSelector("[data-trouble=suspended]");
  await page.click("[data-panel=leaving] [data-action=export]");
  const [download] = await Promise.all([page.waitForEvent("download"), submit()]);
  const file = await download.path();
  await page.click("[data-panel=leaving] [data-action=erase]");
  await page.fill("[name=confirm]", "tienda");
  await submit();
  await page.waitForSelector("dialog [role=alert]");
  await look(page, "shops-erase");
  await page.fill("[name=confirm]", "shop");
  await Promise.all([page.waitForURL(/vivero-el-nandu/), submit()]);
  expect((await one.resume()).status).toBe(404);

  await page.click("[data-nav=shops]");
  await page.click("[data-action=import]");
  await page.setInputFiles("[name=file]", file);
  await submit();
  await page.waitForSelector("[data-imported=shop]");
  await look(page, "shops-imported");
  expect((await one.press({ location: "indoor" })).turn).toBe(1);
  expect((await runSenda(["audit", "--root", root], { env: { SENDA_DATA_DIR: server.dataDir } })).code).toBe(0);
  expect(troubles).toEqual([]);
});
