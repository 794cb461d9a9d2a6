import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look, openConsole, signIn } from "../support/console.ts";
import { modelServer } from "../support/model-server.ts";
import { type Server, startServer } from "../support/serve.ts";

const [QUINCHO, MARKUP] = ["las veo en el quincho", "<b>atrás</b> del galpón"];
const DELIVERY = [
  "¿Hacen envíos a domicilio?",
  "me lo mandan a casa?",
  "<b>reparten</b> en Tigre?",
  "llevan el pedido",
];
const PARKING = "¿Tienen estacionamiento?";

let server: Server;
let model: Awaited<ReturnType<typeof modelServer>>;
let browser: Browser;

/** Types a first message, and taps an answer if one is given. Gives the facts that the message set. */
async function customer(text: string, location?: string) {
  const post = async (path: string, body: object, token = "") => {
    const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
    const url = `${server.url}/v1/tenants/jardin/sessions${path}`;
    return (await fetch(url, { method: "POST", headers, body: JSON.stringify(body) })).json();
  };
  const { session_id, token } = await post("", { language: "es", answers: { pest: "ants" } });
  const { state } = await post(`/${session_id}/messages`, { message_id: "1", text }, token);
  if (location) await post(`/${session_id}/messages`, { message_id: "2", answers: { location } }, token);
  return state.facts;
}

beforeAll(async () => {
  // It understands only what its prompt has as an example.
  model = await modelServer(({ text, body }) => {
    if (text.startsWith('{"1":')) {
      const numbers = Object.entries(JSON.parse(text)).filter(([, asked]) => DELIVERY.includes(asked));
      return { groups: [numbers.map(([number]) => Number(number))] };
    }
    if ([...DELIVERY, PARKING].includes(text)) return { route: "faq", updates: [], faq_id: null, product_id: null };
    const example = body.messages[0].content.split("\n").find((line) => line.includes(JSON.stringify(text)));
    const { field, value } = JSON.parse(example ?? "{}");
    const updates = example ? [{ field, value, quote: text, certain: true }] : [];
    return { route: "diagnose", updates, faq_id: null, product_id: null };
  });
  const env = { ...CONSOLE_ENV, SENDA_MODEL: "openai:scripted", SENDA_MODEL_BASE_URL: model.url };
  [server, browser] = await Promise.all([startServer({ env }), launchBrowser()]);
  await addAccount(server, "jardin", "staff", ["editor", "ops"]);
}, 180_000);
afterAll(() => Promise.all([browser?.close(), server?.stop(), model?.close()]));

it("takes a missed message to an example and a case, in Spanish, and the next customer is understood", async () => {
  for (const _ of [1, 2]) expect(await customer(QUINCHO, "outdoor")).toEqual({ pest: "ants" });
  await customer(MARKUP);
  const { page, troubles } = await openConsole(browser, server, { locale: "es" });
  await signIn(page, "staff");
  const view = `${server.url}/admin/jardin/editor?view=learning`;
  const rows = page.locator("[data-question=location] li");
  await vi.waitFor(
    async () => {
      await page.goto(view);
      await rows.nth(1).waitFor({ timeout: 3_000 });
    },
    { timeout: 60_000 },
  );
  expect(await rows.locator("bdi").allTextContents()).toEqual([QUINCHO, MARKUP]);
  expect(await rows.nth(1).locator("[data-action=example]").isDisabled()).toBe(true);

  await page.context().setOffline(true);
  await rows.first().locator("[data-action=example]").click();
  await page.waitForSelector("[data-tone=danger]");
  await page.context().setOffline(false);
  for (const action of ["example", "case"]) {
    await rows.first().locator(`[data-action=${action}]`).click();
    await rows.first().locator(`[data-action=${action}][data-added]`).waitFor();
  }

  const meaning = rows.first().locator("select");
  for (const value of ['"indoor"', '"outdoor"']) {
    await meaning.selectOption(value);
    await rows.first().locator("[data-action=example]:not([data-added])").click();
    await rows.first().locator("[data-action=example][data-added]").waitFor();
    await page.waitForSelector("[data-draft=saved]");
    await page.reload();
    await rows.first().locator("[data-action=example][data-added]").waitFor();
    expect(await meaning.inputValue()).toBe(value);
  }

  const second = await page.context().newPage();
  await second.setViewportSize({ width: 375, height: 740 });
  await second.goto(view);
  await second.waitForSelector("[data-action=example][data-added]");
  await second.locator("[data-question] select").nth(1).selectOption('"outdoor"');
  await second.locator("[data-action=case]").nth(1).click();
  await rows.nth(1).locator("[data-action=case][data-added]").waitFor();
  await look(second, "phone");
  await look(page, "learning-list");
  expect(await customer(QUINCHO)).toEqual({ pest: "ants" });

  await page.click("[data-action=publish]");
  await page.waitForSelector('[data-part=cases][data-mended="1"][data-broke="0"]', { timeout: 90_000 });
  await look(page, "learning-publish");
  await page.click("[data-action=confirm]");
  await page.waitForSelector("dialog", { state: "detached", timeout: 90_000 });
  expect(await customer(QUINCHO)).toEqual({ pest: "ants", location: "outdoor" });

  await page.click("[data-nav=analytics]");
  await page.locator("[data-figure=understanding] tbody tr").scrollIntoViewIfNeeded();
  await look(page, "learning-analytics");
  expect(troubles).toEqual([]);
});

it("takes unanswered questions to an FAQ in the draft, on a phone, and dismisses others", async () => {
  for (const text of [DELIVERY[0], PARKING, ...DELIVERY]) await customer(text);
  const { page, troubles } = await openConsole(browser, server, { locale: "es" });
  await signIn(page, "staff");
  const groups = page.locator("[data-part=unanswered] li");
  await vi.waitFor(
    async () => {
      await page.goto(`${server.url}/admin/jardin/analytics`);
      await groups.first().getByText(DELIVERY[3]).waitFor({ state: "attached", timeout: 3_000 });
    },
    { timeout: 60_000 },
  );
  expect(await groups.first().locator("bdi").allTextContents()).toEqual([DELIVERY[0], ...DELIVERY.slice(1).reverse()]);
  await groups.first().locator("[data-action=dismiss-wording]").last().click();
  await groups.first().getByText(DELIVERY[1]).waitFor({ state: "detached" });
  await groups.nth(1).locator("[data-action=dismiss]").click();
  await groups.nth(1).waitFor({ state: "detached" });
  await page.click("[data-action=restore]");
  await groups.nth(1).scrollIntoViewIfNeeded();
  await look(page, "unanswered");

  await page.setViewportSize({ width: 375, height: 740 });
  await groups.first().locator("[data-action=write-faq]").click();
  await page.fill('[name="answer.es"]', "Sí, a todo el país.");
  expect(await page.inputValue('[name="question.es"]')).toBe("");
  await page.fill('[name="question.es"]', "Envíos");
  await page.reload();
  expect(await page.inputValue('[name="question.es"]')).toBe("Envíos");
  await look(page, "unanswered-form");
  await page.click("dialog [type=submit]");
  await groups.first().locator("[data-action=write-faq]").waitFor({ state: "detached" });
  await groups.nth(1).scrollIntoViewIfNeeded();
  await look(page, "unanswered-phone");
  await page.goto(`${server.url}/admin/jardin/editor?view=faq`);
  const answer = page.locator('[data-id=envios] [data-column="answer.es"] textarea');
  expect(await answer.inputValue()).toBe("Sí, a todo el país.");
  expect(troubles).toEqual([]);
});
