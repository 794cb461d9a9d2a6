import { afterAll, beforeAll, expect, it } from "vitest";
import { editing } from "../../packages/drafter/src/fixtures/bikes.ts";
import { examplesFor, LINER, POOL_PRODUCTS } from "../../packages/drafter/src/fixtures/replies.ts";
import { launchBrowser } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look, openConsole, signIn } from "../support/console.ts";
import { modelServer } from "../support/model-server.ts";
import { startServer } from "../support/serve.ts";
import { SHOP, writeProject } from "../support/shop.ts";

const INVENTED = { section: "faq", name: "envio", yaml: '{ question: "¿Hacen envíos?", answer: "Siempre gratis." }' };

let model: Awaited<ReturnType<typeof modelServer>>;
let server: Awaited<ReturnType<typeof startServer>>;
let browser: Awaited<ReturnType<typeof launchBrowser>>;

beforeAll(async () => {
  model = await modelServer(({ text }) => {
    if (text.includes("Task: write")) return examplesFor(text);
    if (text.includes("Shock chlorine")) return { ...LINER, edits: [...LINER.edits, INVENTED] };
    return editing(["top", "greeting", `{ en: ${text.includes("Be formal") ? "Good day" : "<b>Hi</b>"}, es: Hola }`]);
  });
  const env = { ...CONSOLE_ENV, SENDA_MODEL: "openai:scripted-1b", SENDA_MODEL_BASE_URL: model.url };
  [server, browser] = await Promise.all([startServer({ root: writeProject({ shop: SHOP }), env }), launchBrowser()]);
}, 200_000);
afterAll(() => Promise.all([browser.close(), server.stop(), model.close()]));

it("drafts a change in the console, redrafts it on request, and serves it once approved", {
  timeout: 400_000,
}, async () => {
  await addAccount(server, "shop", "editor", ["editor"]);
  const { page, troubles } = await openConsole(browser, server);
  page.setDefaultTimeout(75_000);

  const see = (name: string, selector: string) =>
    page.waitForSelector(selector).then(() => look(page, `draft-${name}`));

  await signIn(page, "editor");
  await page.click("[data-nav=drafts]");
  await page.fill("[name=description]", "Greet customers more warmly.");
  await page.setInputFiles("[name=from]", {
    name: "notes.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("Sé breve"),
  });
  await see("start", "[data-fit=small]");
  await page.click("[data-action=draft]");
  await see("map", "[data-node=pets]");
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
  await see("written", "[data-draft=written]");

  const started = await fetch(`${server.url}/v1/tenants/shop/sessions`, { method: "POST", body: "{}" });
  expect(await started.text()).toContain("Good day");
  expect(troubles).toEqual([]);
});

it("takes a new shop from a description to a flow in the editor, with a verdict on each rule", {
  timeout: 400_000,
}, async () => {
  async function operator(method: string, path: string, body?: object) {
    const headers = { authorization: `Bearer ${CONSOLE_ENV.SENDA_ADMIN_TOKEN}`, "content-type": "application/json" };
    return (
      await fetch(`${server.url}/v1/admin/tenants${path}`, { method, headers, body: JSON.stringify(body) })
    ).json();
  }
  await operator("POST", "", { name: "pools" });
  await addAccount(server, "pools", "olga", ["editor"]);
  const { page, troubles } = await openConsole(browser, server, {
    locale: "es",
    viewport: { width: 1280, height: 1700 },
  });
  page.setDefaultTimeout(75_000);
  await signIn(page, "olga");
  await page.goto(new URL("/admin/pools/editor?view=launch&stage=flow", server.url).href);
  await page.click("[data-begin=description]");
  await page.waitForSelector("[data-fit=small]");
  await look(page, "describe-small");

  await operator("PATCH", "/pools/settings", { model: "openai:scripted" });
  await page.reload();
  await page.fill("[name=description]", "Vendo cloro y bombas para piscinas.");
  await page.setInputFiles("[name=from]", {
    name: "lista.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(POOL_PRODUCTS),
  });
  await look(page, "describe-form");
  await page.click("[data-action=draft]");
  await page.waitForSelector("[data-part=left_out]");
  for (const kind of ["only_if", "safe"]) {
    expect(await page.isDisabled("[data-action=approve]")).toBe(true);
    await page.click(`[data-kind=${kind}] [data-action=confirm-rule]`);
    await page.waitForSelector(`[data-kind=${kind}][data-verdict=confirmed]`);
    await page.reload();
  }
  await page.waitForSelector("[data-part=uncovered] [data-product=pump-s]");
  for (const written of ["Siempre gratis.", "¿Tiene revestimiento de vinilo?"])
    await page.waitForSelector(`[data-part=words] li:has-text("${written}")`);
  await look(page, "describe-review");
  await page.setViewportSize({ width: 390, height: 2400 });
  await look(page, "describe-phone");

  await page.click("[data-action=approve]");
  await page.waitForSelector(".stack[data-draft]", { state: "detached" });
  await page.goto(new URL("/admin/pools/editor?view=flow", server.url).href);
  await page.waitForSelector("text=¿Tiene revestimiento de vinilo?");
  expect([(await operator("GET", "/pools/versions")).live, troubles]).toEqual([null, []]);
});
