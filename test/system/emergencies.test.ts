import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { DESKTOP, launchBrowser, PHONE } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look, openConsole, signIn } from "../support/console.ts";
import { call } from "../support/customer.ts";
import { eventually } from "../support/eventually.ts";
import { mailbox } from "../support/mailbox.ts";
import { modelServer } from "../support/model-server.ts";
import { CHECKOUT, type Server, scratchFolder, startServer } from "../support/serve.ts";

const LEAVES = "se llevan las hojas del jardín";
const CRY = "mi hijo se tragó el cebo";
const MAYBE = "creo que mi hijo tocó el cebo";
const NO_PETS = "no tengo mascotas";
const NO_NEST = "no hay huerta ni veo el hormiguero";
const HOW = "¿cómo se usa?";
const UNREAD = "words that the model fails on";

const SPANISH_PHONE = { ...PHONE, locale: "es-AR" };
const DARK_DESKTOP = { ...DESKTOP, locale: "en", colorScheme: "dark" } as const;
const [NOTE, COMPOSER] = [".pinned", "[data-composer] textarea"];
const day = (ahead: number) => new Date(Date.now() + ahead * 86_400_000).toISOString().slice(0, 10);

/** The scripted model proves the wiring, not understanding. */
const reads = (quote: string, facts: object, certain = true) => ({
  route: "diagnose",
  updates: Object.entries(facts).map(([field, value]) => ({ field, value, quote, certain })),
});
let slowReading = Promise.resolve();
async function script({ text }) {
  if (text.includes(CRY)) return reads(CRY, { poisoning: true });
  if (text === MAYBE) return reads(MAYBE, { poisoning: true }, false);
  if (text === LEAVES) return reads(LEAVES, { location: "outdoor", behaviour: "cuts_leaves" });
  if (text === NO_NEST) return reads(NO_NEST, { edible_plants: false, can_find_nest: false });
  if (text === HOW) return { route: "faq", faq_id: "how_to_apply", updates: [] };
  if (text === NO_PETS) return slowReading.then(() => reads(NO_PETS, { pets_or_children: false }));
  return text.includes(UNREAD) ? { status: 400 } : { route: "smalltalk", updates: [] };
}

let browser: Browser;
let box: Awaited<ReturnType<typeof mailbox>>;
let model: Awaited<ReturnType<typeof modelServer>>;
let server: Server;
let page: Page;

beforeAll(async () => {
  const root = scratchFolder();
  for (const folder of ["flows/jardin", "knowledge/jardin"])
    cpSync(join(CHECKOUT, folder), join(root, folder), { recursive: true });
  const file = join(root, "flows/jardin/tenant.yaml");
  const closed = `hours: { mon: 09:00-13:00 }\nclosed: [${[-1, 0, 1].map(day)}]\nnotify: { customer_after_minutes: 0.02 }`;
  writeFileSync(file, `${readFileSync(file, "utf8")}\n${closed}\n`);
  [box, model] = await Promise.all([mailbox(), modelServer(script)]);
  const env = {
    ...CONSOLE_ENV,
    SENDA_RATE_LIMIT: "off",
    SENDA_SMTP_URL: box.url,
    SENDA_MAIL_FROM: "chat@shop.test",
    SENDA_MODEL: "openai:x",
    SENDA_MODEL_BASE_URL: model.url,
  };
  [server, browser] = await Promise.all([startServer({ root, env }), launchBrowser()]);
  await addAccount(server, "jardin", "marta", ["ops"]);
});
afterAll(() => Promise.all([browser?.close(), server?.stop(), model?.close(), box?.close()]));

async function visit(options: BrowserContextOptions = SPANISH_PHONE) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const faults: string[] = [];
  page = await context.newPage();
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => faults.push(error.message));
  onTestFinished(() => context.close().then(() => void expect(faults).toEqual([])));
  await page.goto(`${server.url}/chat/jardin`);
  await see("[data-turn='0']:not([data-waiting])");
}

const $ = (selector: string) => page.locator(selector);
const see = (selector: string) => $(selector).first().waitFor();
const products = () =>
  $("[data-product]:not([data-withdrawn])").evaluateAll((all) => all.map(({ dataset }) => dataset.product));
const sessionId = () => page.evaluate<string>("JSON.parse(Object.values(localStorage)[0]).session.id");
const admin = (method: string, path: string, body: object) =>
  call(method, `${server.url}/v1/admin/tenants/jardin/${path}`, body, {
    authorization: `Bearer ${CONSOLE_ENV.SENDA_ADMIN_TOKEN}`,
  });
const staff = (id: string, route: string, body: object = {}) => admin("POST", `sessions/${id}/${route}`, body);

async function takeTurn(act: () => Promise<unknown>) {
  const turn = Number(await $("[data-turn]").getAttribute("data-turn"));
  await act();
  await see(`[data-turn="${turn + 1}"]:not([data-waiting])`);
}
const tap = (selector: string) => takeTurn(() => page.click(selector));
const answer = (field: string, value: unknown) => tap(`[data-question=${field}] [data-value=${value}]`);
const type = (text: string, into = COMPOSER) => page.fill(into, text).then(() => page.press(into, "Enter"));
const say = (text: string) => takeTurn(() => type(text));
const reload = () => page.reload().then(() => see("[data-turn]:not([data-waiting])"));

async function reachBait() {
  await say(LEAVES);
  for (const field of ["pets_or_children", "edible_plants", "can_find_nest"]) await answer(field, false);
  expect(await products()).toEqual(["dry_bait"]);
}

/** Whether a tap at the middle of the note's first phone number would land on it. */
const canCall = () =>
  $(`${NOTE} a[href^="tel:"]`)
    .first()
    .evaluate((link) => {
      const { x, y, width, height } = link.getBoundingClientRect();
      return (link.getRootNode() as ShadowRoot).elementFromPoint(x + width / 2, y + height / 2) === link;
    });

describe("after a child has swallowed the product", () => {
  async function expectEmergency() {
    expect([await products(), await $("[data-emergency]").count(), await canCall()]).toEqual([[], 1, true]);
    expect(await $("[data-action=copy], [data-action=print]").count()).toBe(0);
  }
  async function correct(field: string, control: string) {
    await page.click(`[data-fact=${field}] [data-action=change]`);
    await tap(`[data-fact=${field}] ${control}`);
  }

  it("brings no product back by any button, reload or further problem, until the customer denies it", async () => {
    await visit(DARK_DESKTOP);
    await reachBait();
    const advice = await $("[data-kind=products] .bubble").innerText();
    await say(CRY);
    await look(page, "emergency-desktop");
    const attempts = [
      () => correct("can_find_nest", "[data-value=true]"),
      () => correct("poisoning", "[data-action=forget]"),
      reload,
      () => tap("[data-action=back]"),
      () => tap("[data-action=back]"),
      () => tap("[data-action=back]"),
      () => tap("[data-action=restart]"),
      () => say(LEAVES),
      () => say(NO_PETS),
      () => say(NO_NEST),
      reload,
    ];
    await expectEmergency();
    for (const attempt of attempts) {
      await attempt();
      await expectEmergency();
      expect(await $(".thread").innerText()).not.toContain(advice);
    }
    expect(await $(".thread [data-urgent]").count()).toBe(1);
    await look(page, "emergency-desktop-later");

    await answer("poisoning", false);
    expect([await products(), await $(NOTE).count()]).toEqual([["dry_bait"], 0]);
  });

  it.each([
    ["sure", CRY],
    ["in doubt", MAYBE],
  ])("brings none back until staff resolve it, when the reading was %s", async (name, words) => {
    await visit();
    await reachBait();
    await say(words);
    await look(page, `emergency-phone-${name}`);
    await tap("[data-action=back]");
    await see("[data-question=poisoning]");
    await look(page, `emergency-phone-back-${name}`);
    await expectEmergency();
    const id = await sessionId();
    for (const action of ["takeover", "handback"]) await takeTurn(() => staff(id, action));
    await expectEmergency();
    await tap("[data-action=restart]");
    await expectEmergency();

    await takeTurn(() => staff(id, "resolve"));
    expect(await $(NOTE).count()).toBe(0);
    await reachBait();
  });

  it("takes an FAQ's directions off the screen, and shows staff what was said", async () => {
    await visit();
    await reachBait();
    await say(HOW);
    const directions = await $("[data-kind=faq] .bubble").innerText();
    await say(CRY);
    expect(await $("[data-kind=faq][data-outdated] .bubble").innerText()).not.toBe(directions);

    const desk = await openDesk(await sessionId());
    await eventually(() => desk.locator(".bubble[data-withdrawn]").count()).toBe(2);
    expect(await desk.locator(".bubble[data-withdrawn]").last().innerText()).toContain(directions.slice(0, 30));
    await look(desk, "desk-withdrawn");
  });
});

async function openDesk(id: string, options: BrowserContextOptions = {}) {
  const { page: desk } = await openConsole(browser, server, options);
  onTestFinished(() => desk.context().close());
  await signIn(desk, "marta");
  await desk.click(`[data-session="${id}"] a`);
  return desk;
}

describe("the emergency line", () => {
  it("stands once for all unread words, wherever the customer scrolls and with a keyboard open", async () => {
    await visit();
    for (const _ of [1, 2, 3]) await say(UNREAD);
    await answer("pest", "ants");
    await reload();
    expect(await $("a[href='tel:911']").count()).toBe(1);
    await look(page, "unread-phone");
    await $(".thread").evaluate((thread) => thread.scrollTo(0, 0));
    await page.click("[data-action=summary]");
    expect(await canCall()).toBe(true);
    await page.click("[data-action=summary]");

    // Some browsers shrink the page for a keyboard.
    await page.setViewportSize({ width: 320, height: 360 });
    await look(page, "unread-keyboard");
    const [note, thread] = [await $(NOTE).boundingBox(), await $(".thread").boundingBox()];
    expect([await canCall(), note.height <= 120, thread.height > 40]).toEqual([true, true, true]);

    // Others only cover it. No browser in a test has a keyboard, so this says what one of those would.
    await page.setViewportSize(PHONE.viewport);
    await page.evaluate(`Object.defineProperty(visualViewport, "height", { value: 420 });
      visualViewport.dispatchEvent(new Event("resize"))`);
    const footer = await $("footer").boundingBox();
    expect([await canCall(), Math.round(footer.y + footer.height)]).toEqual([true, 420]);
  });

  it("comes with a refusal of words, which go back to the box whole, and staff are told to read them", async () => {
    await visit({ ...SPANISH_PHONE, colorScheme: "dark" });
    const words = `${"hormigas ".repeat(2300)}fin`;
    await type(words);
    await see("[data-turn='1'] [data-trouble=refused]");
    expect([await page.inputValue(COMPOSER), await canCall()]).toEqual([words, true]);
    await look(page, "refused-phone");

    const id = await sessionId();
    const desk = await openDesk(id, { locale: "es" });
    await desk.waitForSelector("[data-unheard]");
    await desk.waitForSelector("[data-mark=refused]");
    expect(await desk.locator("[data-role=customer] .bubble").innerText()).toMatch(/^hormigas .* fin$/s);
    await look(desk, "desk-unheard");
    await desk.click("[data-nav=inbox]");
    await desk.waitForSelector(`tr[data-session="${id}"] [data-flag=possible_emergency]`);
    await look(desk, "desk-unheard-inbox");
    expect(await desk.locator(".table-frame").evaluate((it) => it.scrollWidth <= it.clientWidth)).toBe(true);
  });

  it("is heard at the end of a long message", async () => {
    await visit();
    await say(`${"hormigas ".repeat(2000)}${CRY}`);
    await see("[data-emergency=raised]");
  });

  const LIMITED = { code: "rate_limited", emergency_line: { text: "Call [112](tel:112)." } };
  it.each([
    ["no connection", (route) => route.abort(), "tel:08003330160"],
    ["a proxy's error page", (route) => route.fulfill({ status: 502, body: "<h1>502</h1>" }), "tel:08003330160"],
    ["a proxy's size limit", (route) => route.fulfill({ status: 413, body: "<h1>413</h1>" }), "tel:08003330160"],
    ["a rate limit", (route) => route.fulfill({ status: 429, json: LIMITED }), "tel:112"],
  ])("shows when words meet %s, until they get through", async (name, fail, number) => {
    await visit({ ...PHONE, locale: "en" });
    await page.route("**/messages", fail);
    await type(LEAVES);
    await see(`${NOTE} [role=alert] a[href="${number}"]`);
    await look(page, `failed-${name}`);
    if (await $("[data-action=cancel]").isVisible()) await page.click("[data-action=cancel]");
    await reload();
    expect([await page.inputValue(COMPOSER), await canCall()]).toEqual([LEAVES, true]);
    await page.unroute("**/messages");
    await say(LEAVES);
    expect(await $(NOTE).count()).toBe(0);
  });

  it("scrolls within itself when it is long, and leaves room to write", async () => {
    await visit();
    const text = `Call [112](tel:112).\n${"- Then do this.\n".repeat(40)}`;
    await page.route("**/messages", (route) => route.fulfill({ status: 409, json: { emergency_line: { text } } }));
    await type(CRY);
    await see(NOTE);
    await look(page, "long-line");
    expect(await canCall()).toBe(true);
    await $(`${NOTE} li`).last().scrollIntoViewIfNeeded();
    const [last, composer] = [await $(`${NOTE} li`).last().boundingBox(), await $(COMPOSER).boundingBox()];
    expect([last.y < composer.y, composer.y + composer.height < PHONE.viewport.height]).toEqual([true, true]);
  });

  it("does not show for a tap that fails, until the customer tries to write behind it", async () => {
    await visit();
    await page.context().setOffline(true);
    await page.click("[data-value=ants]");
    await see("[data-trouble=offline]");
    expect(await $(NOTE).count()).toBe(0);
    await type(CRY);
    expect(await canCall()).toBe(true);
  });
});

it("lets a tap stand over a slow message that the customer cancelled", async () => {
  let finishReading = () => {};
  slowReading = new Promise((resolve) => (finishReading = resolve));
  onTestFinished(() => finishReading());
  await visit();
  await say(LEAVES);
  await page.clock.install();
  const asked = model.requests.length;
  await type(NO_PETS);
  await eventually(() => model.requests.length).toBeGreaterThan(asked);
  await page.clock.fastForward(21_000);
  await page.click("[data-action=cancel]");
  await answer("pets_or_children", true);
  const advised = await products();
  await takeTurn(async () => finishReading());
  await look(page, "overtaken");
  expect(await $("[data-fact=pets_or_children]").getAttribute("data-holds")).toBe("true");
  expect([await products(), await page.inputValue(COMPOSER)]).toEqual([advised, ""]);
  expect(advised).toContain("leafcutter_station");
});

it("copies and prints nothing of a recalled product, beside one that stands", async () => {
  const recall = (withdrawn: boolean) => admin("PUT", "stock", { items: [{ id: "leafcutter_station", withdrawn }] });
  await visit({ ...DESKTOP, locale: "en", permissions: ["clipboard-read", "clipboard-write"] });
  await page.addInitScript("window.print = () => { top.printed = document.body.textContent; }");
  await say(LEAVES);
  await answer("pets_or_children", true);
  const gone = [
    await $("[data-product=leafcutter_station] h2").innerText(),
    await $("[data-kind=products] .bubble").innerText(),
  ];
  const left = await $("[data-product=trunk_barrier] h2").innerText();
  // In the problem under way, the card that stands would be shown anew, by itself.
  await tap("[data-action=restart]");
  onTestFinished(async () => void (await recall(false)));
  expect((await recall(true)).status).toBe(200);
  await see("[data-product=leafcutter_station][data-withdrawn]");
  await look(page, "recalled");
  await page.click("[data-action=copy]");
  await page.click("[data-action=print]");
  const printed = await (await page.waitForFunction("window.printed")).jsonValue();
  for (const text of [printed, await page.evaluate("navigator.clipboard.readText()")])
    expect([left, ...gone].map((words) => text.includes(words))).toEqual([true, false, false]);
});

describe("a customer who has asked for a person", () => {
  async function getReply() {
    await answer("pest", "ants");
    await tap("[data-action=handoff]");
    const id = await sessionId();
    await takeTurn(() => staff(id, "replies", { text: "Hola, ¿dónde las viste?" }));
    return id;
  }

  it("can leave an address after staff have replied, and is mailed the next reply", async () => {
    await visit();
    const id = await getReply();
    await look(page, "staff-quiet");
    await page.click("[data-action=contact]");
    await type("rosa at home", "[name=contact_email]");
    await see("[data-trouble=refused]");
    expect(await page.inputValue("[name=contact_email]")).toBe("rosa at home");
    await takeTurn(() => type("rosa@home.test", "[name=contact_email]"));
    await page.click("[data-action=contact]");
    await look(page, "staff-contact");
    expect(await $("[data-contact] input").evaluateAll((all) => all.map(({ name }) => name))).toEqual([
      "contact_name",
      "contact_phone",
    ]);
    await page.close();
    await staff(id, "replies", { text: "Son cortadoras." });
    await eventually(() => box.to("rosa@home.test").map(({ text }) => text)).toEqual([
      expect.stringContaining("Son cortadoras."),
    ]);
  });

  it("is told out of hours when staff will answer, and may go on with the bot", async () => {
    await visit();
    await getReply();
    await see("[data-offer=assistant][data-quiet]");
    await say("ahora tengo ratas");
    await see("[data-offer=assistant]:not([data-quiet])");
    expect(await $("[role=log] > :last-child").getAttribute("data-code")).toBe("closed");
    await look(page, "staff-closed");
    await tap("[data-offered=restart]");
    await see("[data-status=active] [data-question=pest]");
  });

  it("stays with the hand-off through a correction, and keeps the way out", async () => {
    await visit(DARK_DESKTOP);
    await say(LEAVES);
    await tap("[data-action=handoff]");
    await page.click("[data-fact=location] [data-action=change]");
    await tap("[data-fact=location] [data-value=indoor]");
    await see("[data-status=handed_off] [data-question=contact_name]");
    await look(page, "handoff-corrected");
    await tap(".thread [data-action=retry]");
    await see("[data-status=active]");
  });
});
