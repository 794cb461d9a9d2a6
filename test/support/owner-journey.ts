import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { expect } from "vitest";
import { CONSOLE_ENV, look, openConsole, PASSWORD } from "./console.ts";
import { eventually } from "./eventually.ts";
import { linkIn, mailbox } from "./mailbox.ts";
import { scratchFolder, startServer } from "./serve.ts";
import { PICTURES, STYLES, shopPage } from "./shop-page.ts";

/** The shop of the journey. */
export const VIVERO = {
  tenant: "vivero-del-sur",
  name: "Vivero del Sur",
  owner: "rosa",
  ownerMail: "rosa@vivero.test",
  staffMail: "mostrador@vivero.test",
  product: "cebo-sur",
  customerMail: "ana@clientes.test",
};

const IN_SPANISH = {
  locale: "es",
  timezoneId: "America/Argentina/Buenos_Aires",
  viewport: { width: 1280, height: 800 },
};

const catalogueAt = (site: string) =>
  [
    ["id", "title", "description", "link", "price", "availability"],
    [VIVERO.product, "Cebo del Sur", "Para hormigas cortadoras.", `${site}/cebo`, "8500 ARS", "in stock"],
    ["pala", "Pala de punta", "De acero.", `${site}/pala`, "12000 ARS", "in stock"],
  ]
    .map((cells) => cells.join("\t"))
    .join("\n");

/** The shop's own site, on another origin than Senda's. Its pages carry `line` once that is set. */
async function startSite() {
  const site = { line: "" };
  const server = createServer(({ url = "" }, response) => {
    const send = (type: string, body?: string) => response.writeHead(200, { "content-type": type }).end(body);
    if (url in PICTURES) send("image/svg+xml", PICTURES[url]);
    else if (url in STYLES) send("text/css", STYLES[url]);
    else send("text/html; charset=utf-8", shopPage(site.line));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return Object.assign(site, { url, close: () => void server.close().closeAllConnections() });
}

/** A server with no tenant and no account, a mail server and the shop's site. `env` may name other stores. */
export async function startJourney(browser: Browser, env: Record<string, string> = {}) {
  const [box, site] = await Promise.all([mailbox(), startSite()]);
  const root = scratchFolder();
  mkdirSync(join(root, "flows"));
  const mail = { SENDA_SMTP_URL: box.url, SENDA_MAIL_FROM: "chat@senda.test" };
  const server = await startServer({ root, env: { ...CONSOLE_ENV, ...mail, ...env } });
  const troubles: string[][] = [];

  /** A page in a browser profile of its own, in Spanish. */
  async function visit(address: string): Promise<Page> {
    const opened = await openConsole(browser, server, IN_SPANISH);
    opened.page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 240_000));
    troubles.push(opened.troubles);
    await opened.page.goto(address);
    return opened.page;
  }
  const stop = () => Promise.all([server.stop(), box.close(), site.close()]);
  return { server, root, box, site, visit, stop, troubles: () => troubles.flat() };
}

export type Journey = Awaited<ReturnType<typeof startJourney>>;

async function choosePassword(page: Page, name: string): Promise<void> {
  await page.fill("[name=name]", name);
  await page.fill("[name=password]", PASSWORD);
  await page.keyboard.press("Enter");
}

/** The operator makes the first account, presses New, and invites the shop's owner. Returns the operator's page. */
export async function openShop({ server, visit }: Journey): Promise<Page> {
  const link = () => /http\S+\/admin\/set-up#token=\S+/.exec(server.output.stdout)?.[0];
  await eventually(link).toBeDefined();
  const page = await visit(link() ?? "");
  await choosePassword(page, "operadora");
  await page.click("[data-action=new]");
  await page.fill("dialog [name=title]", VIVERO.name);
  await page.click("dialog [type=submit]");
  await page.waitForSelector("dialog [name=by_mail]:checked");
  await page.fill("dialog [name=email]", VIVERO.ownerMail);
  await page.click("dialog [type=submit]");
  await page.waitForSelector("dialog", { state: "detached" });
  return page;
}

/** The owner follows the link in the mail and chooses a password. Returns the owner's page, which is on Launch. */
export async function acceptInvitation({ box, visit }: Journey): Promise<Page> {
  await eventually(() => box.to(VIVERO.ownerMail)).toHaveLength(1);
  const page = await visit(linkIn(box.to(VIVERO.ownerMail)[0]));
  await choosePassword(page, VIVERO.owner);
  await page.waitForSelector("[data-open-stage=products]");
  return page;
}

/** The owner goes through Launch, and pastes its line into the site. */
export async function launchChat({ site }: Journey, page: Page): Promise<void> {
  const act = (action: string) => page.click(`[data-action=${action}]`);
  const closed = () => page.waitForSelector("dialog", { state: "detached" });
  async function finish(stage: string) {
    await page.waitForSelector(`[data-stage=${stage}][data-done=true][aria-current]`);
    await look(page, `launch-${stage}`, true);
    await act("next");
  }

  await look(page, "launch-empty");
  await act("upload");
  const buffer = Buffer.from(catalogueAt(site.url));
  await page.setInputFiles("dialog [type=file]", { name: "productos.tsv", mimeType: "text/plain", buffer });
  await page.waitForSelector("dialog [data-added='2']");
  await look(page, "launch-upload");
  await act("apply");
  await finish("products");

  await look(page, "launch-starters");
  await page.click("[data-begin=example]");
  await page.check("dialog [value=jardin]");
  await page.click("dialog [type=submit]");
  await page.waitForSelector("[data-lacking=dry_bait]");
  await look(page, "launch-match", true);
  await page.click("[data-lacking=dry_bait] [data-action=choose]");
  await page.click(`dialog [data-offered=${VIVERO.product}]`);
  await page.waitForSelector("[data-draft=saved]");
  await page.reload();
  await act("drop-all");
  await finish("flow");

  await page.fill("[name='emergency_text.es']", "Si alguien tragó un producto, llama al 911.");
  await act("save-settings");
  await page.waitForSelector("[data-unsaved='0']");
  await finish("safety");

  await page.click(".editor-answers [data-value=ants]");
  await finish("trial");

  await page.click(`[data-proposed="${site.url}"] [data-action=allow-site]`);
  await page.waitForSelector("[data-action=allow-site]", { state: "detached" });
  expect(await page.getAttribute("[data-stage=settings]", "data-done")).toBe("false");
  for (const proposal of ["use-zone", "mail-me"]) {
    await act(proposal);
    await page.waitForSelector(`[data-action=${proposal}]`, { state: "detached" });
  }
  await page.fill("[name='notify.email']", VIVERO.staffMail);
  await page.fill("[name='theme.accent']", "#7a3b12");
  await act("save-settings");
  await page.waitForSelector("[data-unsaved='0']");
  await finish("settings");

  await act("launch");
  await page.click("[data-action=confirm]:enabled");
  await closed();
  site.line = (await page.textContent("[data-part=embed] pre")) ?? "";
  expect(await page.locator("[data-lacks]").count()).toBe(0);
  await look(page, "launch-publish", true);
}

const LEAFCUTTERS = {
  pest: "ants",
  location: "outdoor",
  behaviour: "cuts_leaves",
  pets_or_children: false,
  edible_plants: false,
  can_find_nest: false,
};

/** A customer opens the chat on the shop's own page and answers until a product is shown. Returns that page. */
export async function getProduct({ site, visit }: Journey): Promise<Page> {
  const page = await visit(site.url);
  await page.click("[data-action=open]");
  for (const [field, value] of Object.entries(LEAFCUTTERS))
    await page.click(`[data-question=${field}] [data-value=${value}]`);
  await page.waitForSelector("[data-product]");
  return page;
}

/** The customer asks for a person and leaves an address. Returns the mail that staff get. */
export async function askForPerson({ box }: Journey, page: Page) {
  await page.click("[data-action=handoff]");
  const contact = { contact_name: "Ana", contact_phone: "11 5555-1234", contact_email: VIVERO.customerMail };
  for (const [field, text] of Object.entries(contact)) {
    await page.fill(`[data-question=${field}] .box > :first-child`, text);
    await page.click("[data-question] [data-action=confirm]");
  }
  await page.click("[data-question=photo] [data-value=unsure]");
  await eventually(() => box.to(VIVERO.staffMail)).toHaveLength(1);
  return box.to(VIVERO.staffMail)[0];
}
