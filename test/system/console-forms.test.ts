import type { Browser } from "playwright-core";
import sharp from "sharp";
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from "vitest";
import { parse } from "yaml";
import { launchBrowser } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look } from "../support/console.ts";
import { adminOf, type Editor, openEditor } from "../support/editor.ts";
import { eventually } from "../support/eventually.ts";
import { type Server, startServer } from "../support/serve.ts";
import { SHOP, writeProject } from "../support/shop.ts";

const GOLDEN = `# Kept by the shop.
- name: Indoors
  turns:
    - answers: { location: indoor }
      expect: { current_node: gel, product_ids: [sugar_gel] }
`;

let server: Server;
let browser: Browser;
let editor: Editor;

beforeAll(async () => {
  const root = writeProject({ shop: { ...SHOP, "tests/golden.yaml": GOLDEN } });
  [server, browser] = await Promise.all([startServer({ root, env: CONSOLE_ENV }), launchBrowser()]);
  await addAccount(server, "shop", "editora", ["editor"]);
  editor = await openEditor(browser, server, "editora", { viewport: { width: 1800, height: 1000 } });
}, 180_000);
afterAll(() => Promise.all([browser?.close(), server?.stop()]));
beforeEach(async () => {
  await editor.page.goto(`${server.url}/admin/shop/editor`);
  if (Object.keys(await editor.changes()).length > 0) await editor.act("discard").then(editor.submit);
  await editor.page.waitForSelector("[data-step=location]");
});
afterEach(() => expect(editor.troubles).toEqual([]));

const flow = async () => parse((await editor.changes())["flows.yaml"] ?? SHOP["flows.yaml"]);
const unfold = (selector: string) => editor.page.click(`${selector} summary >> nth=0`);

async function drag(way: string, onto: string) {
  await editor.act("fit");
  await editor.page.dragAndDrop(`${way} .react-flow__handle`, onto, { steps: 4 });
}

it("redirects a dragged line, and refuses a circle with its reason", async () => {
  const { page, act, closed } = editor;
  await drag("[data-step=nest] [data-way='1']", "[data-step=gel] .card-head");
  expect((await flow()).nodes.nest.edges[1]).toEqual({
    otherwise: true,
    to: "gel",
    example_message: "I found nothing",
  });

  await drag("[data-step=pets] [data-way='1']", "[data-step=nest] .card-head");
  expect(await page.textContent("[data-part=refused]")).toMatch(/Any pets\? → Can you see the nest\? → Any pets\?/);
  await look(page, "forms-circle");
  expect((await flow()).nodes.pets.edges[1].to).toBe("bait");
  await act("lead-back");
  await closed();
  const { to, at_most, then } = (await flow()).nodes.pets.edges[1];
  expect([to, at_most, then]).toEqual(["nest", 2, "bait"]);
  await editor.isSound();

  await drag("[data-step=gel] [data-way]", ".react-flow__attribution");
  await page.waitForSelector("dialog [name=kind]");
});

it("renames and removes, follows the tests, and says first what else goes", async () => {
  const { page, act, submit, find } = editor;
  await find("gel");
  await unfold("[data-more=step]");
  await act("rename");
  await page.fill("dialog [name=name]", "Gel de azúcar");
  await submit();
  expect((await editor.changes())["tests/golden.yaml"]).toBe(GOLDEN.replace("node: gel", "node: gel_de_azucar"));

  await find("see the nest");
  await page.click("[data-panel=step] header [data-action=remove]");
  await page.waitForSelector("dialog [data-fate]");
  await look(page, "forms-remove");
  await submit();
  expect((await flow()).nodes.nest).toBeUndefined();

  await editor.tab("fields");
  await page.click("[data-field=pets]");
  await page.click("[data-panel=field] header [data-action=remove]", { delay: 500 });
  await page.waitForSelector("[data-refusal]");
});

it("edits a fact and its options, and a condition by rows", async () => {
  const { page, act, submit, tab } = editor;
  await tab("fields");
  await page.click("[data-field=rooms]");
  await act("add-option");
  await page.fill("dialog textarea[lang=en]", "Attic: #1");
  await page.fill("dialog textarea[lang=es]", "Altillo");
  await submit();
  await page.check("[name=sensitive]");
  await look(page, "forms-field");
  expect((await flow()).fields.rooms).toMatchObject({ sensitive: true, values: { attic_1: { en: "Attic: #1" } } });

  await tab("flow");
  await editor.find("see the nest");
  await unfold("[data-panel=step] [data-way='0']");
  await act("add-test");
  await page.selectOption("[name=subject] >> nth=1", "nest_depth");
  await page.fill("input[name=value]", "");
  expect((await flow()).nodes.nest.edges[0].when).toEqual({ can_find_nest: true, nest_depth: { gte: 0 } });
  await page.fill("input[name=value]", "12");
  await page.selectOption("[name=mode]", "any");
  await page.selectOption("[data-box=outcome] select", "species");
  await look(page, "forms-condition");
  expect((await flow()).nodes.nest.edges[0]).toMatchObject({
    when: { any: [{ can_find_nest: true }, { nest_depth: { gte: 12 } }] },
    outcome: { species: "leafcutter" },
  });
});

it("adds a picture, a part, a phrase and every other kind of step", async () => {
  const { page, act, submit } = editor;
  await editor.find("any pets");
  await act("picture");
  const create = { width: 40, height: 30, channels: 3, background: "green" } as const;
  const buffer = await sharp({ create }).png().toBuffer();
  await page.setInputFiles("dialog [type=file]", { name: "Mi Perro.PNG", mimeType: "image/png", buffer });
  await submit();
  expect((await editor.changes())["images/mi-perro.png"]).toBe(buffer.toString("base64"));

  await act("fit");
  await page.click("[data-card=start] .card-head");
  await unfold("[data-more=phrases]");
  await page.fill("[data-more=phrases] textarea[lang=es] >> nth=0", "Propia");
  await unfold("[data-more=parts]");
  await act("new-part");
  await page.fill("dialog [name=name]", "Mascotas");
  await submit();
  await editor.find("any pets");
  await unfold("[data-more=step]");
  await page.selectOption("[name=file]", "mascotas.yaml");
  expect(parse((await editor.changes())["mascotas.yaml"]).nodes.pets.image).toBe("images/mi-perro.png");
  expect(Object.values((await flow()).phrases)).toMatchObject([{ es: "Propia" }]);

  for (const kind of ["try", "branch", "approve", "call", "assess"]) {
    await editor.find("any pets");
    await page.click("[data-panel=step] [data-way='0'] [data-action=insert]");
    await act("all-kinds");
    await page.check(`dialog [value=${kind}]`);
    for (const box of await page.locator("dialog :is(textarea, [name=endpoint]):required").all()) await box.fill(kind);
    if (kind === "assess") await page.selectOption("dialog [data-box=evidence] select", "notes");
    await submit();
    await look(page, `forms-${kind}`);
  }
  const { findings } = await adminOf(server, "shop").call("/draft/check", {
    sources: { ...SHOP, ...(await editor.changes()) },
  });
  expect(findings.filter(({ rule }) => rule === "syntax" || rule === "schema")).toEqual([]);
});

it("adds an emergency, lists what is not translated, and keeps a product behind its rule", async () => {
  const { page, act, submit, tab } = editor;
  await tab("safety");
  await act("add-emergency");
  await page.fill("dialog [data-box=label] textarea[lang=en]", "Someone fainted");
  await page.fill("dialog [data-box=text] textarea[lang=en]", "Call an ambulance.");
  await submit();
  await look(page, "forms-safety");
  const { guards, nodes } = await flow();
  expect(nodes[guards[1].to].urgent).toBe(true);

  await tab("languages");
  await page.check("[name=missing]");
  await look(page, "forms-languages");
  while (await page.$("[data-missing]")) await page.fill("[data-missing] textarea >> nth=0", "Traducido");
  expect((await flow()).nodes[guards[1].to].text).toEqual({ en: "Call an ambulance.", es: "Traducido" });
  await editor.isSound();

  await tab("flow");
  await editor.find("bait");
  await page.fill("[name=product]", "pow");
  await page.click("[data-offered=nest_powder]");
  await page.click("[data-rule=unsafe-product] [data-fix=ask_first] >> nth=0");
  await page.waitForSelector("[data-rule=unsafe-product]", { state: "detached" });
  await page.selectOption("[name=chosen-by]", "where");
  await editor.submit();
  expect((await flow()).nodes.bait.recommend.where).toBeDefined();
});

it("keeps the canvas and the YAML in step, and the last good canvas while the YAML is broken", async () => {
  const { page, tab } = editor;
  await editor.find("any pets");
  await page.fill("[data-box=text] textarea[lang=en]", "<img src=x> pets?");
  await tab("yaml");
  await page.waitForSelector(".cm-activeLine:has-text('pets:')");
  await page.click(".cm-line:has-text('<img src=x> pets?')");
  await page.keyboard.press("End");
  await page.keyboard.insertText("\n  oops: [");
  await tab("flow");
  await page.waitForSelector("[data-part=locked] button");
  await look(page, "forms-locked");
  expect(await page.textContent("[data-step=pets] .card-title")).toContain("pets?");
  expect(await page.locator(".canvas :is(img, [data-action=insert])").count()).toBe(0);
  await editor.act("undo");
  await page.waitForSelector("[data-part=locked]", { state: "detached" });
  expect((await flow()).nodes.pets.text).toBe("<img src=x> pets?");
});

it("shows a golden test's result before and after, and accepts the new one", async () => {
  const { page, act } = editor;
  await editor.find("gel");
  await page.fill("[name=product]", "bait");
  await page.click("[data-offered=dry_bait]");
  await act("publish");
  await page.waitForSelector("[data-test=Indoors]");
  expect((await page.locator("[data-test=Indoors] td").allTextContents()).slice(2)).toEqual(["Gel", "Gel, Bait"]);
  await look(page, "forms-accept");
  await act("accept");
  await page.waitForSelector("[data-part=tests][data-tone=good]");
  expect((await editor.changes())["tests/golden.yaml"]).toBe(GOLDEN.replace("[sugar_gel]", "[sugar_gel, dry_bait]"));
});

it("begins again from an example, which can be undone", async () => {
  const { page } = editor;
  await editor.tab("launch");
  await page.click("[data-stage=flow]");
  await unfold("[data-more=begin]");
  await page.click("[data-begin=example]");
  await page.check("dialog [value=router]");
  await editor.submit();
  await editor.act("edit-flow");
  await page.waitForSelector("[data-card=start]");
  expect(await page.locator("[data-step=location]").count()).toBe(0);
  await editor.isSound();
  await look(page, "forms-example");
  await editor.act("undo");
  await eventually(editor.changes).toEqual({});
});

it("takes a flow's golden tests away with it when a diagram is put over it", async () => {
  const { page } = editor;
  await editor.tab("yaml");
  await editor.act("import-diagram");
  const buffer = Buffer.from("flowchart TD\n  A{Is it on?} -->|Yes| B[Fine]\n  A -->|No| C[Plug it in]\n");
  await page.setInputFiles("dialog [type=file]", { name: "guide.mmd", mimeType: "text/plain", buffer });
  await editor.act("apply");
  await editor.closed();
  await eventually(editor.changes).toMatchObject({ "tests/golden.yaml": null });
  await editor.isSound();
});

it("says in Spanish, and by the flow's words, why a generated test fails", async () => {
  const { page } = editor;
  await editor.tab("yaml");
  await page.click(".cm-content");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(SHOP["flows.yaml"].replace("all over the sink", "on my roses"));
  await editor.act("publish");
  const told = await page.innerText("[data-failed=shared_example] >> nth=0");
  expect(told).toContain("«on my roses»");
  expect(told).not.toMatch(/location\[|earlier edge/);
  await look(page, "forms-failed-test");
});
