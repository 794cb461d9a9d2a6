import sharp from "sharp";
import { expect, it, onTestFinished } from "vitest";
import { launchBrowser, PHONE } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look, openConsole, signIn } from "../support/console.ts";
import { eventually } from "../support/eventually.ts";
import { mailbox } from "../support/mailbox.ts";
import { startServer } from "../support/serve.ts";
import { SHOP, writeProject } from "../support/shop.ts";

it("lets an owner set the shop up in Spanish, and loses nothing that was typed", async () => {
  const [browser, box] = await Promise.all([launchBrowser(), mailbox()]);
  const env = { ...CONSOLE_ENV, SENDA_SMTP_URL: box.url, SENDA_MAIL_FROM: "chat@agency.test" };
  const server = await startServer({ root: writeProject({ shop: SHOP }), env });
  onTestFinished(() => Promise.all([browser.close(), box.close(), server.stop()]));
  const asOperator = async (method: string, body?: object) => {
    const headers = { authorization: `Bearer ${CONSOLE_ENV.SENDA_ADMIN_TOKEN}` };
    const init = { method, headers, body: body && JSON.stringify(body) };
    return (await fetch(`${server.url}/v1/admin/tenants/shop/settings`, init)).json();
  };
  await addAccount(server, "shop", "ana", ["owner"]);
  const { page, troubles } = await openConsole(browser, server, {
    locale: "es",
    timezoneId: "Europe/Madrid",
    viewport: { width: 1280, height: 860 },
  });
  const chatRequests: string[] = [];
  page.on("request", (request) => request.url().includes("/v1/tenants/") && chatRequests.push(request.url()));
  await signIn(page, "ana");
  await page.click("[data-nav=settings]");
  const named = (key: string) => `[name="${key}"]`;
  const save = () => page.click("[data-action=save-settings]");
  const before = await asOperator("GET");

  const typed = {
    name: "Vivero Sol",
    origins: "www.vivero.test",
    "hours.mon": "9-13, 16-20",
    "hours.tue": "por la tarde",
    closed: "2031-05-01",
    "theme.accent": "#b3261e",
    "theme.radius": "redondo",
    "notify.email": "ana@vivero.test",
    retention_days: "90",
    "whatsapp.phone_number_id": "1055",
    "whatsapp.token": "a-secret-token",
  };
  for (const [key, text] of Object.entries(typed)) await page.fill(named(key), text);
  await page.fill(named("new-endpoint"), "pedidos");
  await page.keyboard.press("Enter");
  await page.fill(named("endpoints.pedidos.url"), "pedidos.vivero.example/estado");
  await page.check(named("no-report"));
  await page.selectOption(named("theme.position"), "left");
  const preview = page.locator("[data-part=widget-preview]");
  await eventually(() => preview.locator(".name").first().textContent()).toBe("Vivero Sol");
  expect(await preview.locator(".root").first().getAttribute("style")).toContain("#b3261e");
  expect(await page.locator("[data-group=operator]").count()).toBe(0);
  expect(await page.evaluate("JSON.stringify([localStorage, sessionStorage])")).not.toContain("a-secret-token");

  await page.reload();
  expect(await page.inputValue(named("hours.tue"))).toBe("por la tarde");
  expect(await page.inputValue(named("whatsapp.token"))).toBe("");
  await save();
  await page.waitForSelector("dialog");
  await look(page, "settings-retention");
  await page.click("dialog [type=submit]");
  await eventually(() => page.evaluate("document.activeElement.name")).toBe("hours.tue");
  expect(await page.$$eval("[aria-invalid=true]", (all) => all.map(({ name }) => name))).toEqual([
    ...["hours.tue", "theme.radius"],
    ...["whatsapp.token", "whatsapp.app_secret", "whatsapp.verify_token"],
  ]);
  expect(await asOperator("GET")).toEqual(before);
  await look(page, "settings-refused", true);

  await asOperator("PATCH", { theme: { font: "Georgia" }, hours: { sat: "10-14" } });
  const mended = { "hours.tue": "16-20", "theme.radius": "4", "whatsapp.token": "t", "whatsapp.app_secret": "s" };
  for (const [key, text] of Object.entries(mended)) await page.fill(named(key), text);
  await page.click('[data-setting="whatsapp.verify_token"] [data-action=make-secret]');
  await save();
  await page.click("dialog [type=submit]");
  await page.waitForSelector('[data-unsaved="0"]');
  expect(await asOperator("GET")).toMatchObject({
    origins: ["https://www.vivero.test"],
    hours: { mon: "9-13, 16-20", tue: "16-20", sat: "10-14" },
    closed: ["2031-05-01"],
    theme: { accent: "#b3261e", radius: 4, font: "Georgia", position: "left" },
    retention_days: 90,
    timezone: "Europe/Madrid",
    notify: { monthly_report: [] },
    endpoints: { pedidos: { url: "https://pedidos.vivero.example/estado" } },
  });
  const callback = await page.innerText("[data-part=callback] pre");
  const verifyToken = await page.innerText("[data-part=made-secret] pre");
  const challenge = await fetch(`${callback}?hub.mode=subscribe&hub.challenge=42&hub.verify_token=${verifyToken}`);
  expect(await challenge.text()).toBe("42");

  const file = (buffer: Buffer) => ({ name: "logo.png", mimeType: "image/png", buffer });
  await page.setInputFiles("[name=logo]", file(Buffer.from("<svg/>")));
  await page.waitForSelector("[data-problem=not_a_logo]");
  const logo = sharp({ create: { width: 80, height: 80, channels: 3, background: "orange" } });
  await page.setInputFiles("[name=logo]", file(await logo.png().toBuffer()));
  const widthOf = (image: { naturalWidth: number }) => image.naturalWidth;
  await eventually(() => preview.locator(".avatar img").first().evaluate(widthOf)).toBe(80);
  await page.click("[data-action=test-mail]");
  await page.waitForSelector("[data-test=mail] [data-tone=good]");
  expect(box.mails).toMatchObject([{ to: ["ana@vivero.test"], from: { name: "Vivero Sol" } }]);
  await look(page, "settings", true);
  await page.setViewportSize(PHONE.viewport);
  await look(page, "settings-phone", true);
  expect([chatRequests, troubles]).toEqual([[], []]);

  await page.goto(`${server.url}/chat/shop`);
  await eventually(() => page.locator(".avatar img").evaluate(widthOf)).toBe(80);
  expect(await page.title()).toBe("Vivero Sol");
});
