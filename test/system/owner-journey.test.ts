import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { launchBrowser, PHONE } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look, signIn } from "../support/console.ts";
import { call } from "../support/customer.ts";
import { eventually } from "../support/eventually.ts";
import { filesWith } from "../support/leaving-contract.ts";
import {
  acceptInvitation,
  askForPerson,
  getProduct,
  type Journey,
  launchChat,
  openShop,
  startJourney,
  VIVERO,
} from "../support/owner-journey.ts";
import { runSenda, scratchFolder, startServer } from "../support/serve.ts";
import { manyProducts, shopifyShop } from "../support/shop-platforms.ts";

let browser: Browser;
let journey: Journey;
let operator: Page;
let owner: Page;
let customer: Page;

beforeAll(async () => {
  browser = await launchBrowser();
  journey = await startJourney(browser);
});
afterAll(() => Promise.all([browser?.close(), journey?.stop()]));

describe("a new shop, in Spanish, with no file touched and no restart", () => {
  it("is made by the operator, and its invited owner lands on Launch", async () => {
    operator = await openShop(journey);
    owner = await acceptInvitation(journey);
    expect(await owner.locator("[data-stage][data-done=true]").count()).toBe(0);
  });

  it("reads the products from the shop's address, before there is a flow", async () => {
    const shop = await shopifyShop({ products: manyProducts(3), currency: "ARS" });
    onTestFinished(shop.close);
    // A shop on this machine is read only once the operator has named its address.
    const operate = (method: string, path: string, body: object) =>
      fetch(`${journey.server.url}/v1/admin/tenants${path}`, {
        method,
        headers: { authorization: `Bearer ${CONSOLE_ENV.SENDA_ADMIN_TOKEN}`, "content-type": "application/json" },
        body: JSON.stringify(body),
      });
    await operate("POST", "", { name: "otra" });
    await operate("PATCH", "/otra/settings", { catalogue: { shop_url: shop.url } });
    await operator.goto(`${journey.server.url}/admin/otra`);
    await operator.fill("[data-open-stage=products] [name=address]", shop.url);
    await operator.click("[data-action=fetch]");
    await operator.waitForSelector("dialog [data-added='3']");
    await operator.reload();
    await operator.waitForSelector("dialog [data-added='3']");
    await operator.click("[data-action=apply]");
    await operator.waitForSelector("[data-products='3']");
    await operator.click("[data-stage=settings]");
    expect(await operator.getAttribute("[data-proposed]", "data-proposed")).toBe(shop.url);
  });

  it("tells an editor whom to ask for the settings, and lets them begin with an example's products", async () => {
    await addAccount(journey.server, VIVERO.tenant, "leo", ["editor"]);
    const page = await journey.visit(`${journey.server.url}/admin/`);
    await page.setViewportSize(PHONE.viewport);
    await signIn(page, "leo");
    await page.click("[data-stage=settings]");
    expect(await page.textContent("[data-part=ask-owner]")).toContain(VIVERO.owner);
    await page.goBack();
    await page.click("[data-open-stage=products] ~ * [data-action=next]");
    await page.click("[data-begin=example]");
    await page.check("dialog [value=piscina]");
    await page.click("dialog [type=submit]");
    await page.click("[data-part=samples] button");

    await page.click("[data-action=upload]");
    const buffer = Buffer.from(
      "id\ttitle\tlink\tprice\tavailability\ncloro\tCloro\thttps://a.test/c\t5 USD\tin stock\n",
    );
    await page.setInputFiles("dialog [type=file]", { name: "a.tsv", mimeType: "text/plain", buffer });
    await page.click("[data-action=apply]:enabled");
    await page.click("[data-action=next]");
    await page.click("[data-action=use-own]");
    await page.waitForSelector("[data-selector=pump]");
    await look(page, "launch-phone", true);
    await page.click("[data-action=drop-all]");
    await page.waitForSelector("[data-stage=flow][data-done=true]");
    await page.click("[data-stage=publish]");
    await page.waitForSelector("[data-lacks=site]");
    await page.close();
  });

  it("goes from a catalogue through a flow and settings to a live chat", async () => {
    await launchChat(journey, owner);
    expect(await owner.locator("[data-stage][data-done=false]").count()).toBe(0);
    await owner.setViewportSize(PHONE.viewport);
    await look(owner, "launch-phone-publish", true);
  });

  it("shows a customer the shop's product on the shop's own page", async () => {
    customer = await getProduct(journey);
    const card = customer.locator(`[data-product=${VIVERO.product}]`);
    expect(await card.textContent()).toContain("Cebo del Sur");
    expect(await card.locator("a").first().getAttribute("href")).toContain("cebo");
  });

  it("mails a hand-off in the shop's name", async () => {
    const { headers, text } = await askForPerson(journey, customer);
    expect(headers.from).toContain(VIVERO.name);
    expect(text).toContain(VIVERO.customerMail);
    expect(journey.troubles()).toEqual([]);
  });

  it("moves to a server with no files, where the conversation goes on, and leaves no byte on the first", async () => {
    const [resumed] = await Promise.all([customer.waitForRequest(/\/sessions\/[\w-]+$/), customer.reload()]);
    const [path, { authorization }] = [new URL(resumed.url()).pathname, await resumed.allHeaders()];
    await customer.close();

    await owner.goto(`${journey.server.url}/admin/${VIVERO.tenant}/settings`);
    await owner.click("[data-panel=leaving] [data-action=export]");
    const [download] = await Promise.all([owner.waitForEvent("download"), owner.click("dialog [type=submit]")]);

    const [root, dataDir] = [scratchFolder(), scratchFolder()];
    const senda = (...args: string[]) => runSenda([...args, "--root", root], { env: { SENDA_DATA_DIR: dataDir } });
    expect(await senda("import-tenant", await download.path())).toMatchObject({ code: 0 });
    const second = await startServer({ root, dataDir });
    onTestFinished(async () => void (await second.stop()));
    const message = { message_id: "after-the-move", text: "¿Hola?" };
    expect((await call("POST", `${second.url}${path}/messages`, message, { authorization })).status).toBe(200);
    const audit = await senda("audit", "--json");
    expect([audit.code, JSON.parse(audit.stdout).sessions]).toEqual([0, 1]);

    const texts = [VIVERO.tenant, VIVERO.name, VIVERO.ownerMail, VIVERO.customerMail, VIVERO.product];
    expect(filesWith(journey.server.dataDir, texts)).not.toEqual([]);
    await owner.click("[data-panel=leaving] [data-action=erase]");
    await owner.fill("[name=confirm]", VIVERO.tenant);
    await owner.click("dialog [type=submit]");
    await eventually(() => filesWith(journey.server.dataDir, texts)).toEqual([]);
  });
});
