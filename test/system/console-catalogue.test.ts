import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, PHONE } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look, openConsole, signIn } from "../support/console.ts";
import { call } from "../support/customer.ts";
import { openView } from "../support/editor.ts";
import { eventually } from "../support/eventually.ts";
import { BAITS, baitShop, shopifyCsv } from "../support/exports.ts";
import { startServer } from "../support/serve.ts";
import { writeProject } from "../support/shop.ts";

const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><circle cx="32" cy="32" r="28" fill="teal"/></svg>';

let feed = shopifyCsv([BAITS[0]]);
const site = createServer(({ url }, response) => {
  if (url === "/feed") response.end(feed);
  else response.setHeader("content-type", "image/svg+xml").end(PICTURE);
});
let [shop, server, browser, page, troubles] = [];

beforeAll(async () => {
  await once(site.listen(0, "127.0.0.1"), "listening");
  shop = `http://127.0.0.1:${site.address().port}`;
  const settings = `catalogue: { shop_url: "${shop}", currency: ARS }`;
  const root = writeProject({
    shop: { ...baitShop([BAITS[0]]), "tenant.yaml": settings },
    own: { "flows.yaml": "{ format: 1, name: x, start: x, nodes: { x: { say: x } } }" },
    bare: baitShop([BAITS[0]]),
    fed: { ...baitShop([BAITS[0]]), "tenant.yaml": `catalogue: { url: "${shop}/feed", every_minutes: 0.02 }` },
  });
  [server, browser] = await Promise.all([startServer({ root, env: CONSOLE_ENV }), launchBrowser()]);
  for (const tenant of ["shop", "own", "bare", "fed"]) await addAccount(server, tenant, tenant, ["editor", "ops"]);
  ({ page, troubles } = await openConsole(browser, server, { locale: "es" }));
  await signIn(page, "shop");
});
afterAll(() => Promise.all([browser?.close(), server?.stop(), site.close().closeAllConnections()]));

const act = (name: string, on = page) => on.click(`[data-action=${name}]`);
const choose = (text: string, on = page) =>
  on.setInputFiles("[type=file]", { name: "products_export_1.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
const admin = (method: string, path: string, body?: object) =>
  call(method, `${server.url}/v1/admin/tenants/shop/${path}`, body, {
    authorization: `Bearer ${CONSOLE_ENV.SENDA_ADMIN_TOKEN}`,
  });

it("takes a Shopify export to a customer, and a recall to their open chat", async () => {
  await page.goto(`${server.url}/admin/shop/editor?view=catalogue`);
  await act("upload");
  await choose("Aquí va la lista");
  await page.waitForSelector("dialog [data-code='schema/unknown-export']");
  expect(await page.isDisabled("[data-action=apply]")).toBe(true);

  const products = [...BAITS, { id: "mist", price: 3 }].map((each) => ({
    ...each,
    price: each.price + 0.5,
    image: `${shop}/${each.id}.svg`,
  }));
  await page.context().setOffline(true);
  await choose(`${shopifyCsv(products)}bad,Bad,,Bait,,true,shopify,1,deny,#N/A,\n`);
  await page.waitForSelector("dialog [data-problem=unreachable]");
  await act("retry");
  await page.waitForSelector("dialog [data-problem=unreachable]");
  await page.context().setOffline(false);
  for (const part of [
    "[data-added='6']",
    "[data-unclassified='2']",
    "[data-code='ignored-row/value']",
    "[data-cell='pellets/amount']",
  ])
    await page.waitForSelector(`dialog ${part}`);
  await look(page, "catalogue-upload");
  await act("apply");

  await page.waitForSelector("[data-product=mist]");
  await look(page, "catalogue-list");
  await page.selectOption("[name=safety]", "unclassified");
  await page.check("[name=all]");
  await act("classify");
  await page.click("dialog [type=submit]");
  await page.check("[name=rule-0]");
  await look(page, "catalogue-classify");
  await page.click("dialog [type=submit]");
  await page.waitForSelector("[data-unclassified='0']");
  await act("publish");
  await act("confirm");
  await page.waitForSelector("dialog", { state: "detached" });

  const chat = await (await browser.newContext({ ...PHONE, reducedMotion: "reduce" })).newPage();
  await chat.goto(`${server.url}/chat/shop`);
  await chat.getByRole("button", { name: "Yes", exact: true }).click();
  const card = chat.locator("[data-product=station]");
  await eventually(() => card.locator("img").evaluate((image) => image.naturalWidth)).toBe(64);
  expect(await chat.locator("[data-product]").count()).toBe(1);
  const [opened] = await Promise.all([chat.context().waitForEvent("page"), card.locator("a").click()]);
  await opened.waitForURL(`${shop}/products/station?senda_ref=*`);
  const ref = new URL(opened.url()).searchParams.get("senda_ref");
  await opened.close();
  const sales = async () => (await admin("GET", "analytics")).body.sales.by_product[0];
  await eventually(sales).toMatchObject({ id: "station", clicked: 1, bought: 0 });
  await admin("POST", "conversions", { ref, order_id: "A-1", amount: 8.5, currency: "ARS" });

  await page.click("[data-nav=stock]");
  await page.click("[data-product=station] [name=withdrawn]");
  await chat.waitForSelector("[data-product=station][data-withdrawn]");
  await chat.waitForSelector("[data-product=barrier] a");
  await look(chat, "catalogue-chat");
  await look(page, "catalogue-stock");
  await page.click("[data-product=station] a");
  await page.waitForSelector("[data-filter=product]");
  await eventually(() => page.locator("main a[href*='/sessions/']").count()).toBe(1);
  await page.goBack();
  await page.waitForSelector("[data-product=station] [name=withdrawn][aria-checked=true]");
  await page.click("[data-nav=analytics]");
  await page.locator("[data-figure=by_product] [data-part=sold-out]").scrollIntoViewIfNeeded();
  await look(page, "catalogue-sales");
  expect(troubles).toEqual([]);
});

it("has a table's columns corrected and confirmed once, on a phone and across a reload", async () => {
  const { page: phone, troubles } = await openConsole(browser, server, { ...PHONE, locale: "es" });
  const list = (price: string) =>
    `Lista de marzo\nCódigo;Detalle;Lista 1;Lista 2;Stock\nA1;Cebo en gel;9.000;${price};hay\nA2;Polvo;700;900;a pedido`;
  await signIn(phone, "own");
  await phone.goto(`${server.url}/admin/own/editor?view=catalogue`);
  await act("upload", phone);
  await choose(list("12.500"), phone);
  await phone.selectOption("[name=column-price]", "Lista 2");
  await phone.selectOption("[name=decimal]", ",");
  await phone.selectOption("[data-word=hay]", "in_stock");
  await phone.reload();
  await phone.selectOption("[data-word='a pedido']", "sold_out");
  await phone.waitForSelector("[data-sample=A1] [data-amount='12500']");
  await phone.waitForSelector("[data-sample=A2] [data-in-stock=false]");
  expect(await phone.isDisabled("[data-action=apply]")).toBe(true);
  await look(phone, "catalogue-mapping");
  await act("confirm-columns", phone);
  await act("apply", phone);
  await phone.waitForSelector("[data-product=A2]");

  await act("upload", phone);
  await choose(list("13.500"), phone);
  await phone.waitForSelector("dialog [data-cell='A1/amount']");
  expect(await phone.locator("[data-part=mapping]").count()).toBe(0);
  expect(troubles).toEqual([]);
});

it("asks apart before a trial that holds a stricter rule is dropped", async () => {
  const versions = async () => (await admin("GET", "versions")).body;
  const { live } = await versions();
  const { sources } = (await admin("GET", `versions/${live}`)).body;
  const flow = sources["flows.yaml"].replace("{ pets: false }", "{ pets: false, hurt: false }");
  await admin("POST", "versions", { sources: { ...sources, "flows.yaml": flow }, base: live, share: 10 });
  await page.goto(`${server.url}/admin/shop/editor`);
  await act("drop");
  await page.click("dialog:has([data-lost=safety]) [type=submit]");
  expect((await versions()).trial).toBeDefined();
  await page.check("[name=accept]");
  await page.click("dialog [type=submit]");
  await eventually(async () => (await versions()).trial).toBeUndefined();
});

it("asks apart before a publication or a rollback loses a safety rule, on a phone too", async () => {
  const { live } = (await admin("GET", "versions")).body;
  const { sources } = (await admin("GET", `versions/${live}`)).body;
  const stricter = {
    ...sources,
    "flows.yaml": sources["flows.yaml"].replace("{ pets: false }", "{ pets: false, hurt: false }"),
  };
  await admin("POST", "versions", { sources: stricter, base: live });
  await page.setViewportSize(PHONE.viewport);
  await page.goto(`${server.url}/admin/shop/editor?view=history`);
  await page.click(`[data-version='${live}']`);
  await act("rollback");
  await page.click("dialog:has([data-lost=safety]) [type=submit]");
  expect((await admin("GET", "versions")).body.live).not.toBe(live);
  await page.check("[name=accept]");
  await page.click("dialog [type=submit]");
  await eventually(async () => (await admin("GET", "versions")).body.live).toBe(live);

  await page.goto(`${server.url}/admin/shop/editor?view=catalogue`);
  await page.waitForSelector("[data-product=mist]");
  await look(page, "catalogue-phone-list");
  await act("upload");
  await choose(shopifyCsv(BAITS.map((each) => ({ ...each, tags: "harmless" }))));
  await act("apply");
  await act("publish");
  await page.waitForSelector("[data-lost=safety]");
  expect(await page.isDisabled("[data-action=confirm]")).toBe(true);
  await look(page, "catalogue-phone-cautions");
  await page.check("[name=accept]");
  await act("confirm");
  await page.waitForSelector("dialog", { state: "detached" });
  await page.goto(`${server.url}/admin/shop/stock`);
  await page.waitForSelector("[data-product=station] [name=withdrawn][aria-checked=true]");
  await look(page, "catalogue-phone-stock");
});

it("has an unknown column mapped and a cleared warning confirmed, tells of a broken feed, and offers a sound one's news", async () => {
  ({ page } = await openConsole(browser, server));
  await signIn(page, "fed");
  await page.goto(`${server.url}/admin/fed/editor?view=products`);
  await act("import");
  await choose("Id;Precauciones\npellets;Keep dry");
  await act("apply");
  await act("import");
  await choose("Id;PVP;Precauciones\npellets;9;");
  await page.selectOption("[name=column-pvp]", "price");
  await page.waitForSelector("[data-cell='pellets/price']");
  expect(await page.isDisabled("[data-action=apply]")).toBe(true);
  await page.check("[name=accept]");
  await look(page, "catalogue-import");
  await act("apply");

  const shows = (selector: string) => async () => {
    await page.goto(`${server.url}/admin/fed/editor?view=catalogue`);
    await page.waitForSelector("[data-product=pellets]");
    return page.locator(selector).count();
  };
  feed = "";
  await eventually(shows("[data-feed=unreadable]")).toBe(1);
  await look(page, "catalogue-feed");
  feed = shopifyCsv(BAITS);
  await eventually(shows("[data-part=proposal]")).toBe(1);
  await page.click("[data-part=proposal] button");
  await act("apply");
  await page.waitForSelector("[data-product=barrier]");
});

it("asks for a currency and an address, shows Products as customers get them, and sets a price", async () => {
  const { page, troubles } = await openConsole(browser, server, {
    locale: "es",
    viewport: { width: 1280, height: 800 },
  });
  await signIn(page, "bare");
  await page.goto(`${server.url}/admin/bare/editor?view=catalogue`);
  await act("upload", page);
  await choose(
    `${shopifyCsv([BAITS[0]])}secret,Secreto,,Bait,,false,shopify,1,deny,60,\nmist,Niebla,,Bait,,true,shopify,1,deny,3,\n`,
    page,
  );
  await page.selectOption("dialog [name=currency]", "ARS");
  await page.fill("dialog [name=shop_url]", "tienda.example");
  await look(page, "catalogue-details");
  await act("apply", page);
  await page.waitForSelector("[data-product=mist]");
  await page.check("[data-product=mist] input");
  await act("classify", page);
  await page.check("[name=rule-0]");
  await page.click("dialog [type=submit]");
  await page.waitForSelector("[data-product=mist][data-safety=ruled]");

  await openView(page, "products");
  const cell = (id: string, column: string) =>
    page.locator(`[data-id=${id}] [data-column=${column}] :is(input, textarea)`);
  await eventually(() => cell("secret", "price").inputValue()).toBe("$60");
  expect(await cell("secret", "name").inputValue()).toBe("Secreto");
  expect(await cell("secret", "url").inputValue()).toBe("https://tienda.example/products/secret");
  expect([await cell("secret", "active").isChecked(), await cell("secret", "active").isDisabled()]).toEqual([
    false,
    true,
  ]);
  expect(await page.innerText("[data-id=mist] [data-column=safety]")).not.toContain("if_");
  await cell(BAITS[0].id, "active").uncheck();
  await page.waitForSelector("[data-part=off-sale]");
  await look(page, "catalogue-products");
  await act("recall", page);
  await page.waitForSelector("[data-part=off-sale]", { state: "detached" });

  await page.click("[data-nav=stock]");
  await page.waitForSelector("[name=withdrawn][aria-checked=true]");
  await act("price", page);
  await page.fill("[name=amount]", "$ 8.500,50");
  await page.click("dialog [type=submit]");
  await page.waitForSelector("[data-action=put-back]");
  expect(await page.innerText(".product-price")).toContain("8,500.50");
  await look(page, "catalogue-price");
  expect(troubles).toEqual([]);
});
