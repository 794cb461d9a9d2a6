import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, openConsole, signIn } from "../support/console.ts";
import { customer } from "../support/customer.ts";
import { openView } from "../support/editor.ts";
import { eventually } from "../support/eventually.ts";
import { modelServer } from "../support/model-server.ts";
import { runSenda, type Server, startServer } from "../support/serve.ts";
import { scriptFor, staffManualProject, TYPED } from "../support/staff-manual-shop.ts";

// Follows the steps of docs/staff. With SCREENSHOTS=docs/staff, it also takes their pictures again.

const PHONE_NUMBER = "+54 11 5555 0100";

describe.each(["en", "es"] as const)("the staff's manual in %s", (language) => {
  const typed = TYPED[language];
  let model: Awaited<ReturnType<typeof modelServer>>;
  let root: string;
  let server: Server;
  let browser: Browser;
  let page: Page;
  let waiting: Awaited<ReturnType<typeof customer>>;
  let advised: typeof waiting;

  async function consoleOf(tenant: string, account: string, role: string) {
    await addAccount(server, tenant, account, [role]);
    const options = { locale: language, viewport: { width: 1100, height: 800 }, deviceScaleFactor: 1.5 };
    const opened = await openConsole(browser, server, { ...options, reducedMotion: "reduce" });
    // Publishing the garden shop explores all of it, which takes over a minute on a busy machine.
    opened.page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 240_000));
    await signIn(opened.page, account);
    return opened.page;
  }

  beforeAll(async () => {
    model = await modelServer(scriptFor(typed));
    root = staffManualProject();
    const env = { ...CONSOLE_ENV, SENDA_RATE_LIMIT: "off", SENDA_MODEL: "openai:x", SENDA_MODEL_BASE_URL: model.url };
    [server, browser] = await Promise.all([startServer({ root, env }), launchBrowser()]);
    page = await consoleOf("jardin", "staff", "owner");
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop(), model?.close()]));

  const see = (selector: string) => page.waitForSelector(selector);
  const gone = (selector: string) => page.waitForSelector(selector, { state: "detached" });
  const press = (action: string) => page.click(`[data-action=${action}]`);
  const open = (section: string) => page.click(`[data-nav=${section}]`);
  const arrive = (answers?: object) => customer(server.url, "jardin", { language, answers });

  const openTab = (view: string) => page.goto(`${server.url}/admin/jardin/editor?view=${view}`);

  async function submit() {
    await page.click("dialog [type=submit]");
    await gone("dialog");
  }

  async function findStep(words: string) {
    await page.fill(".canvas-search input", words);
    await page.keyboard.press("Enter");
    await see("[data-panel=step] h2:focus");
  }

  /** Saves the page from the top of `from` to the bottom of `to`, as wide as `from`. */
  async function picture(name: string, from: string, to = from, on = page) {
    const [first, last] = [on.locator(from).first(), on.locator(to).first()];
    await last.waitFor();
    if (!process.env.SCREENSHOTS) return;
    await on.mouse.move(0, 0);
    await on.waitForSelector(".toast, .spinner, [data-check=checking]", { state: "detached" });
    await on.evaluate("scrollTo(0, 0)");
    const [top, bottom] = [await first.boundingBox(), await last.boundingBox()];
    const margin = from === to ? 0 : 8;
    const clip = { ...top, height: bottom.y + bottom.height + margin - top.y };
    const folder = join(process.env.SCREENSHOTS, language, "images");
    mkdirSync(folder, { recursive: true });
    const taken = await on.screenshot({ clip, fullPage: from !== "dialog" });
    await sharp(taken)
      .webp({ quality: 80, effort: 6 })
      .toFile(join(folder, `${name}.webp`));
  }

  it("handles an emergency, and answers a waiting customer", async () => {
    waiting = await arrive();
    await waiting.say(typed.leaves);
    await waiting.send({ action: "handoff" });
    await waiting.press({ contact_name: typed.name });
    await waiting.press({ contact_phone: PHONE_NUMBER });
    const urgent = await arrive();
    await urgent.say(typed.poison);
    await see("[data-waiting='2']");
    await see(`[data-session="${urgent.id}"]`);
    await picture("inbox", ".page", "main .panel");

    await page.click("tr[data-session] a");
    await see(`.session[data-session="${urgent.id}"]`);
    await picture("emergency", ".page", ".composer");
    expect(await page.getAttribute(".help-link", "href")).toContain("emergency");
    await press("resolve");
    await see("[data-needs-human=false]");

    await open("inbox");
    await page.click(`[data-session="${waiting.id}"] a`);
    await page.fill("[name=reply]", typed.reply);
    await press("reply");
    await see("[data-status=with_staff] [data-role=staff]");
    await picture("answer", ".page", ".composer");
    await press("resolve");
    await gone("[data-waiting]");
  });

  it("finds that customer among the leads", async () => {
    await open("leads");
    await picture("leads", ".page", `[data-lead="${waiting.id}"]`);
  });

  it("approves a finding", async () => {
    const claimant = await customer(server.url, "refunds", { language });
    await claimant.press({ story: typed.claim.join(" ") });
    const desk = await consoleOf("refunds", "ops", "ops");
    await desk.click("tr[data-status=waiting_approval] a");
    await desk.waitForSelector("[data-field=damaged] blockquote");
    await picture("approve", "[data-panel=approval]", undefined, desk);
    expect(await desk.getAttribute(".help-link", "href")).toContain("approve");
    await desk.click("[data-action=approve]");
    await eventually(async () => (await claimant.resume()).body.state.current_node).toBe("done");
    await desk.close();
  });

  it("finds a conversation, and proposes it as a test", async () => {
    advised = await arrive();
    await advised.say(typed.leaves);
    await advised.press({ pets_or_children: false, edible_plants: false, can_find_nest: false });
    await open("sessions");
    await page.fill("[name=q]", typed.search);
    await page.waitForURL(/q=/);
    await see(`[data-session="${advised.id}"]`);
    await eventually(() => page.locator("tr[data-session]").count()).toBe(2);
    await picture("conversations", ".page", "main .panel");
    await page.click(`[data-session="${advised.id}"] a`);
    await press("golden");
    await picture("test", "dialog");
    await page.click("dialog [type=submit]");
    await see("[data-golden]");

    await openTab("yaml");
    await press("proposed");
    await press("add-proposed");
    await gone("dialog");
    await press("discard");
    await submit();
  });

  it("erases a customer who is found by their phone number", async () => {
    await open("sessions");
    await page.fill("[name=q]", PHONE_NUMBER);
    await eventually(() => page.locator("tr[data-session]").count()).toBe(1);
    await page.click("tr[data-session] a");
    await press("erase");
    await picture("erase", "dialog");
    await submit();
    expect((await waiting.resume()).status).toBe(404);
  });

  it("changes a question and a recommendation, tries them, publishes and rolls back", async () => {
    const question = async () => (await arrive({ pest: "ants" })).first.messages.at(-1).text;
    const before = await question();
    await openTab("flow");
    await findStep(typed.location);
    await picture("question", ".page");
    await page.fill(`[data-panel=step] [data-box=text] textarea[lang=${language}]`, typed.question);

    await page.click("[data-panel=step] [data-way='1'] [data-action=insert]");
    await page.check("dialog [name=kind][value=confirm]");
    await page.fill("dialog [data-box=text] textarea[lang=es]", "¿Es la cocina de un restaurante?");
    await page.fill("dialog [data-box=text] textarea[lang=en]", "Is it a restaurant's kitchen?");
    await submit();
    await see("[data-panel=step] [data-rule=dead-end] [data-fix=person]");
    await picture("dead-end", ".editor-beside");
    await press("undo");

    await page.goto(`${server.url}/admin/jardin/editor?view=flow&step=leafcutter_bait`);
    await page.fill("[data-panel=step] [name=product]", "trunk");
    await page.click("[data-offered=trunk_barrier]");
    await press("preview");
    await page.click("[data-panel=preview] [data-value=ants]");
    await see("[data-panel=preview] [data-node=location]");

    await press("publish");
    await see("[data-action=accept]");
    while (
      await page.locator("[data-action=accept], [data-part=tests][data-tone=good]").first().getAttribute("data-action")
    ) {
      await press("accept");
    }
    await see("[data-action=confirm]:enabled");
    await picture("publish", "dialog");
    await page.selectOption("[name=share]", "10");
    await press("confirm");
    await press("promote");
    await submit();
    await eventually(question).toBe(typed.question);

    await openView(page, "history");
    await page.locator("[data-version]").last().click();
    await see("[data-action=rollback]");
    await picture("history", ".page", ".editor-history ol");
    await press("rollback");
    await submit();
    await eventually(question).toBe(before);
  });

  it("adds a safety rule with its question, and an emergency", async () => {
    await openTab("safety");
    await press("add-rule");
    await page.fill("dialog [name=product]", "rat");
    await page.click("dialog [data-offered=rat_mesh]");
    await page.selectOption("dialog [name=subject]", "edible_plants");
    await page.selectOption("dialog [name=value]", "false");
    await page.fill("dialog [data-box=because] textarea[lang=es]", TYPED.es.why);
    await page.fill("dialog [data-box=because] textarea[lang=en]", TYPED.en.why);
    await picture("safety", "dialog");
    await submit();
    await see("[data-check=danger]");
    await openView(page, "flow");
    const errors = page.locator("[data-rule=unsafe-product]");
    await errors.first().waitFor();
    const before = await errors.count();
    await page.click("[data-fix=ask_first]");
    await eventually(() => errors.count()).toBeLessThan(before);

    await openView(page, "safety");
    const emergencies = page.locator("[data-part=emergencies] .form-items > div");
    const known = await emergencies.count();
    await press("add-emergency");
    await page.fill("dialog [data-box=label] textarea >> nth=0", "Mordedura de rata");
    await page.fill("dialog [data-box=text] textarea >> nth=0", "Llamá al 911.");
    await submit();
    await eventually(() => emergencies.count()).toBe(known + 1);
    await press("discard");
    await submit();
  });

  it("writes a dose, and sees the answers that break its limit", async () => {
    const pool = await consoleOf("pool", "chemist", "editor");
    await pool.setViewportSize({ width: 1100, height: 1300 });
    await pool.goto(`${server.url}/admin/pool/editor?view=fields&field=volume`);
    await pool.fill("[name=max]", "200000");
    await pool.click("[data-action=add-computed]");
    for (const [tag, label] of Object.entries({ es: "Dosis", en: "Dose" })) {
      await pool.fill(`dialog [data-box=label] textarea[lang=${tag}]`, label);
      await pool.fill(`dialog [data-box=unit] textarea[lang=${tag}]`, "g");
    }
    await pool.click("dialog [type=submit]");
    await pool.fill("[name=is]", typed.formula);
    await pool.click("[data-action=add-limit]");
    await pool.click("dialog [data-offered=chlorine]");
    await pool.fill("dialog [name=value]", "5000");
    await pool.click("dialog [type=submit]");
    await picture("dose", "[data-box=is]", "[data-box=limit] [data-rule=unsafe-product]", pool);
    expect(await pool.getAttribute(".help-link", "href")).toContain("doses");
    await pool.close();
  });

  it("opens a table, and an ending that asks later whether it helped", async () => {
    await openTab("signs");
    await picture("table", ".page", "tbody tr:last-child");
    expect(await page.getAttribute(".help-link", "href")).toContain("tables");
    await page.goto(`${server.url}/admin/jardin/editor?view=flow&step=leafcutter_bait`);
    await page.locator("[data-box=feedback_after]").evaluate((box) => box.scrollIntoView({ block: "center" }));
    await picture("later", "[data-panel=step] .field:has([name=result])", "[data-box=feedback_after]");
  });

  it("adds a language, and shows only the texts that it lacks", async () => {
    await openTab("languages");
    await picture("languages", ".page", "[data-text] >> nth=2");
    await page.selectOption("main [name=language]", "pt");
    await page.check("[name=missing]");
    await page.fill("[data-text=name] textarea[lang=pt]", "Consultor de pragas");
    await press("discard");
    await submit();
  });

  it("changes a price, uploads and classifies products, teaches a message, and publishes", async () => {
    for (const text of typed.missed) {
      const misread = await arrive({ pest: "ants" });
      await misread.say(text);
      await misread.press({ location: "outdoor" });
    }
    await openTab("products");
    await see("[data-id=dry_bait]");
    await picture("products", ".page", "tbody tr:nth-child(2)");
    await page.fill("[data-id=dry_bait] [data-column=price] textarea", "$ 9.000");
    await page.keyboard.press("Enter");
    await see("[data-action=publish]:enabled");

    await openView(page, "catalogue");
    await press("upload");
    const rows = typed.products.map((name) => `${name.toLowerCase().replaceAll(" ", "-")},${name},true,5900`);
    const buffer = Buffer.from(["Handle,Title,Published,Variant Price", ...rows].join("\n"));
    await page.setInputFiles("[type=file]", { name: "products_export.csv", mimeType: "text/csv", buffer });
    await see("dialog [data-added='2']");
    await picture("upload", "dialog");
    await press("apply");
    await see("[data-unclassified='2']");
    await page.selectOption("[name=safety]", "unclassified");
    await page.check("[name=all]");
    await press("classify");
    await page.check("[name=rule-0]");
    await picture("classify", "dialog");
    await submit();
    await see("[data-unclassified='0']");

    await openView(page, "learning");
    await see("[data-question=location] li >> nth=1");
    await picture("teach", "[data-question=location]");
    await press("example");
    await see("[data-action=example][data-added]");
    await press("publish");
    await press("confirm");
    await gone("dialog");
    await open("stock");
    await see("[data-product=dry_bait]:has-text('$ 9.000')");
  });

  it("marks stock, recalls a product, and finds who was recommended it", async () => {
    await open("stock");
    await page.click("[data-product=nest_powder] [name=in_stock]");
    await page.click("[data-product=dry_bait] [name=withdrawn]");
    await see("[data-product=dry_bait] [name=withdrawn][aria-checked=true]");
    await picture("stock", ".page", "[data-product=nest_powder]");
    await page.click("[data-product=dry_bait] a");
    await see("[data-filter=product]");
    await see(`[data-session="${advised.id}"]`);
    await open("stock");
    await page.click("[data-product=dry_bait] [name=withdrawn]");
    await submit();
    await see("[data-product=dry_bait] [name=withdrawn][aria-checked=false]");
  });

  it("invites a colleague", async () => {
    await open("accounts");
    await press("invite");
    await page.fill("dialog [name=email]", "desk@shop.example");
    await picture("accounts", "dialog");
    await page.click("dialog [type=submit]");
    await press("done");
    await see("[data-invitation='desk@shop.example']");
  });

  it("publishes a change that was described in words", async () => {
    await open("drafts");
    await page.fill("[name=description]", typed.change);
    await picture("describe", ".page", "main .panel");
    await press("draft");
    await press("approve");
    await see("[data-draft=written]");
  });

  it("starts a new chat from an example", async () => {
    const newcomer = await consoleOf("empty", "editor", "editor");
    await newcomer.click("[data-action=next]");
    await picture("launch", ".launch", undefined, newcomer);
    expect(await newcomer.getAttribute(".help-link", "href")).toContain("launch");
    await newcomer.click("[data-begin=example]");
    await newcomer.check("dialog [name=example]");
    await newcomer.click("dialog [type=submit]");
    await newcomer.waitForSelector("[data-action=publish]:enabled");
    await newcomer.close();
  });

  it("reads the figures", async () => {
    const demo = await runSenda(["demo", "jardin", "--count", "60", "--seed", "1", "--root", root], {
      env: { SENDA_DATA_DIR: server.dataDir },
    });
    expect(demo.code, demo.stderr).toBe(0);
    await open("analytics");
    await page.check("[name=generated]");
    await see("[data-generated='60']");
    await picture("figures", ".page", "[data-figure]");
  });

  it("allows a site, and finds the way to leave", async () => {
    await open("settings");
    await page.fill("[name=origins]", "https://shop.example");
    await press("save-settings");
    await see("[data-unsaved='0']");
    await picture("settings", ".page", "[name=origins]");
    await picture("leaving", "[data-panel=leaving]");
  });

  it("lists the shops for an operator", async () => {
    const made = await runSenda(["user", "operator", "staff", "--root", root], {
      env: { SENDA_DATA_DIR: server.dataDir },
    });
    expect(made.code, made.stderr).toBe(0);
    await page.goto(`${server.url}/admin/shops`);
    await picture("shops", ".page", "[data-shop=refunds]");
    expect(await page.getAttribute(".help-link", "href")).toContain("shops");
  });
});
