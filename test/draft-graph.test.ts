import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { describe, expect, it, onTestFinished } from "vitest";
import { diskTarget, ModelDraftRefused, ModelDrafts, modelDraftText } from "#drafter";
import { check, readSources } from "#flow";
import { scriptedModel } from "#model";
import { sqliteObjects } from "#store";
import { planTeaching } from "#teach";
import { findFaults } from "../packages/drafter/src/find-faults.ts";
import { editing, PLAN, PRODUCTS } from "../packages/drafter/src/fixtures/bikes.ts";
import {
  examplesFor,
  POOL,
  POOL_DESCRIPTION,
  POOL_PRODUCTS,
  REPAIRS,
  REPAIRS_DESCRIPTION,
} from "../packages/drafter/src/fixtures/replies.ts";
import { DOSING_SHOP } from "./support/dosing-shop.ts";
import { eventually } from "./support/eventually.ts";
import { scratchFolder } from "./support/serve.ts";
import { SHOP, shopWith, writeProject } from "./support/shop.ts";

const NEW = { "products.csv": PRODUCTS };
const DOWN = Symbol("the model is down");
const GREETING = editing(["top", "greeting", "{ en: Welcome, es: Bienvenido }"]);
const DAY = 86_400_000;

/** Draws, but sends the powder to homes with pets. */
const unsafe = (text: string) =>
  editing(["nodes", "bait", `{ recommend: [nest_powder], text: { en: ${text}, es: x } }`]);

/** A project and a model that gives these replies in turn. Every call opens the drafts anew, as a new process would. */
async function project(files: Record<string, string>, ...replies: unknown[]) {
  const root = writeProject({ shop: files });
  const objects = await sqliteObjects(join(scratchFolder(), "objects.db"));
  onTestFinished(() => objects.close());
  const [asked, clock, disk] = [[] as string[], { time: Date.now() }, diskTarget(root, "shop")];
  const lessons: string[] = [];
  const model = scriptedModel(
    () => null,
    ({ name, messages, schema }) => {
      if (name === "examples") {
        lessons.push(messages[0].content);
        if (replies[0] === DOWN) throw new Error("down");
        return examplesFor(messages[0].content);
      }
      asked.push(messages.map(({ content }) => content).join("\n") + JSON.stringify(schema));
      const reply = replies.length > 1 ? replies.shift() : replies[0];
      if (reply === DOWN) throw new Error("down");
      return typeof reply === "function" ? reply() : reply;
    },
  );
  const writes: unknown[] = [];
  const write: typeof disk.write = (...given) => {
    writes.push(given);
    return disk.write(...given);
  };
  const ports = { target: { ...disk, write }, model: async () => model, findFaults };
  const drafts = () => new ModelDrafts(objects, () => new Date(clock.time));
  const begin = (request = {}, more = {}) =>
    drafts().start({ tenant: "shop", description: "Help with tyres", ...request }, { ...ports, ...more });
  const decide = async ({ id, hash }, action: string, { text = "", ...more } = {}) => {
    const decision = ["approve", "changes"].includes(action) ? { action, hash, text } : { action };
    return (await drafts().decide("shop", id, decision as never, "ana", { ...ports, ...more })).done;
  };
  const judge = async ({ id, hash }, verdicts: object) =>
    (await drafts().decide("shop", id, { action: "rules", hash, ...verdicts }, "ana", ports)).done;
  const start = async (request = {}) => (await begin(request)).done;
  const onDisk = async () => (await readSources(root, "shop")).sources;
  return { root, objects, asked, lessons, clock, writes, disk, drafts, begin, start, decide, judge, onDisk };
}

describe("a new flow", () => {
  it("is drafted alike beside files so large that they are compiled in another process", async () => {
    const faq = Array.from({ length: 700 }, (_, at) => `f${at},Question ${at}?,${"An answer. ".repeat(8)}`);
    const large = { ...NEW, "faq.csv": ["id,question,answer", ...faq].join("\n") };
    const [small, beside] = [await (await project(NEW, PLAN)).start(), await (await project(large, PLAN)).start()];
    expect(beside).toMatchObject({ status: "waiting", after: { "flows.yaml": small.after["flows.yaml"] } });
    const refused = (await project(large, PLAN)).begin({
      from: [{ name: "list.csv", bytes: Buffer.from("a,b\n1,2") }],
    });
    await expect(refused).rejects.toSatisfy(
      (error) => error instanceof ModelDraftRefused && error.code === "bad_input",
    );
  });

  it("waits with nothing written, and once approved is written exactly as shown", async () => {
    const { start, decide, onDisk, objects } = await project(NEW, PLAN);
    const draft = await start();
    expect(draft).toMatchObject({ status: "waiting", running: false, notice: null });
    expect(modelDraftText(draft)).toMatch(
      /└─ .*What is wrong with it\?[\s\S]*=== flows\/shop\/tests\/drafted.yaml \(new\)/,
    );
    expect(await onDisk()).toEqual(NEW);
    expect(JSON.parse(String((await objects.get(`tenants/shop/drafts/${draft.id}.json`))?.body)).format).toBe(1);

    const done = await decide(draft, "approve");
    expect(done).toMatchObject({ status: "written", approved_by: "ana", repairs: 0 });
    expect(done.tests).toBeGreaterThan(8);
    expect(await onDisk()).toEqual(draft.after);
    expect(draft.after?.["tests/drafted.yaml"]).toContain("{ current_node: tubeless_yes, product_ids: [ sealant ] }");
  });

  it("writes nothing twice, whether approvals repeat or race", async () => {
    const { start, decide, writes } = await project(NEW, PLAN);
    const draft = await start();
    await Promise.allSettled([decide(draft, "approve"), decide(draft, "approve"), decide(draft, "approve")]);
    expect((await decide(draft, "approve")).status).toBe("written");
    expect(writes).toHaveLength(1);
    await expect(decide(draft, "reject")).rejects.toThrow("has ended as written");
  });

  it("leaves no trace when rejected, and cannot be approved afterwards", async () => {
    const { start, decide, root } = await project(NEW, PLAN);
    const draft = await start();
    expect((await decide(draft, "reject")).status).toBe("rejected");
    expect((await decide(draft, "reject")).status).toBe("rejected");
    await expect(decide(draft, "approve")).rejects.toThrow("has ended as rejected");
    expect(existsSync(join(root, "flows"))).toBe(false);
  });

  it("is redrafted on request, and the approval of the earlier draft is void", async () => {
    const { start, decide, asked } = await project(NEW, PLAN, { ...PLAN, greeting: "Good day." });
    const first = await start();
    const second = await decide(first, "changes", { text: "Be formal" });
    expect(asked[1]).toMatch(/Tell me about your tyre[\s\S]*<change>\nBe formal/);
    expect(second.after?.["flows.yaml"]).toContain("greeting: Good day.");
    await expect(decide(first, "approve")).rejects.toMatchObject({ code: "draft_changed" });
    expect((await decide(second, "approve")).status).toBe("written");
  });

  it.each([
    ["a product that the shop lacks", '"sealant"', '"glue"', "allowed values"],
    ["a withdrawn product", '"sealant"', '"solvent"', "allowed values"],
    ["a question that is not there", '"ask":"tubeless"', '"ask":"valve"', "no question has that topic"],
    ["a circle", '{"advice":"Seal it.","products":["sealant"]}', '{"ask":"Trouble"}', "error cycle"],
    ["an address of its own", "Seal it.", "See https://glue.example/buy.", "address https://glue.example/buy."],
    ["a file's name", '"name":', '"file":"../tenant.yaml","name":', "additional properties"],
  ])("sends a reply with %s straight back to the model", async (_what, from, to, finding) => {
    const { start, asked } = await project(NEW, JSON.parse(JSON.stringify(PLAN).replace(from, to)), PLAN);
    expect(await start()).toMatchObject({ status: "waiting", repairs: 1 });
    expect(asked[1]).toContain(finding);
  });

  it("takes an address that the person gave, and names that YAML or the format would misread", async () => {
    const odd = JSON.stringify(PLAN)
      .replace("Seal it.", "a: b # https://shop.example/seal")
      .replaceAll(/"tubeless"/gi, '"Any"')
      .replace('"Yes"', '"Unsure"')
      .replace('"No"', '"__proto__"')
      .replace("It is worn", "1.10");
    const { start, decide } = await project(NEW, JSON.parse(odd));
    const draft = await start({ description: "Link to https://shop.example/seal." });
    expect(await decide(draft, "approve")).toMatchObject({ status: "written", repairs: 0 });
  });

  it("takes the place of the old flow and its tests only when asked to", async () => {
    const old = { ...SHOP, "tests/old.yaml": "- { name: a, turns: [{ expect: { current_node: location } }] }\n" };
    const plan = JSON.parse(JSON.stringify(PLAN).replace("sealant", "sugar_gel").replace('"patches"', '"dry_bait"'));
    const { start, decide, onDisk } = await project(old, plan);
    const draft = await start({ replace: true });
    expect(modelDraftText(draft)).toContain("--- flows/shop/tests/old.yaml\n+++ /dev/null");
    await decide(draft, "approve");
    expect(Object.keys(await onDisk()).sort()).toEqual([
      "faq.yaml",
      "flows.yaml",
      "products.yaml",
      "tests/drafted.yaml",
    ]);
  });
});

describe("findings", () => {
  it("go back to the model, and its new draft needs approval again", async () => {
    const { start, decide, asked, onDisk } = await project(SHOP, unsafe("one"), GREETING);
    const second = await decide(await start(), "approve");
    expect(asked[1]).toContain("error unsafe-product");
    expect(second).toMatchObject({ status: "waiting", repairs: 1, notice: { code: "repaired" }, approved_by: null });
    expect(await onDisk()).toEqual(SHOP);
    expect((await decide(second, "approve")).status).toBe("written");
  });

  it("go back three times at most, and the old files stay", async () => {
    const { start, decide, asked, onDisk } = await project(SHOP, ...["a", "b", "c", "d"].map(unsafe), GREETING);
    let draft = await start();
    for (let approvals = 0; approvals < 4; approvals++) draft = await decide(draft, "approve");
    expect(draft).toMatchObject({ status: "failed", repairs: 3, notice: { code: "gave_up" } });
    expect([asked.length, await onDisk()]).toEqual([4, SHOP]);
  });

  it("do not bring the person the same draft again", async () => {
    const { start, decide, asked } = await project(SHOP, unsafe("same"));
    expect((await decide(await start(), "approve")).status).toBe("failed");
    expect(asked).toHaveLength(4);
  });

  it("include a golden conversation that the change breaks, which the model may replace in full view", async () => {
    const test = (name: string, product: string) =>
      `- name: ${name}\n  turns:\n    - answers: { location: indoor }\n      expect: { product_ids: [${product}] }\n`;
    const other = "# Opens well.\n- { name: opens, turns: [{ expect: { current_node: location } }] }\n";
    const change = editing([
      "nodes",
      "gel",
      '{ recommend: [dry_bait], text: "{{ species }} ants. {{ rooms }} {{ notes }} {{ nest_depth }}" }',
    ]);
    const turns = [{ say: "inside", field: "location", value: "indoor" }];
    const tests = [{ name: "indoors", turns, ends_at: "gel", products: ["dry_bait"] }];
    const files = { ...SHOP, "tests/mine.yaml": test("indoors", "sugar_gel") + other };
    const { start, decide, asked, onDisk } = await project(files, change, { ...change, tests });
    const second = await decide(await start(), "approve");
    expect(asked[1]).toMatch(/The test ".*indoors" fails/);
    expect(await decide(second, "approve")).toMatchObject({ status: "written" });
    expect((await onDisk())["tests/mine.yaml"]).toBe(other);
  });

  it("include a warning only if the draft brought it", async () => {
    const { start, decide } = await project(SHOP, editing(["nodes", "lost", "{ say: { en: a, es: b } }"]));
    const { findings } = await decide(await start(), "approve");
    expect(findings.join()).toContain("unreachable-node");
    expect(findings.join()).not.toContain("missing-translation");
  });
});

describe("trouble", () => {
  it("fails a draft whose model never answers, with no second call", async () => {
    const { start, asked } = await project(NEW, DOWN);
    expect(await start()).toMatchObject({ status: "failed", notice: { code: "model_failed" } });
    expect(asked).toHaveLength(1);
  });

  it("keeps the draft that the person has when the model stops answering", async () => {
    const { start, decide } = await project(SHOP, unsafe("a"), DOWN);
    const first = await start();
    const kept = { status: "waiting", hash: first.hash, repairs: 0, changes: [], notice: { code: "model_failed" } };
    expect(await decide(first, "changes", { text: "More" })).toMatchObject(kept);
    expect(await decide(first, "approve")).toMatchObject(kept);
  });

  it("writes nothing when the check breaks off, and takes a second approval", async () => {
    const { start, decide, onDisk } = await project(SHOP, GREETING);
    const draft = await start();
    const stopped = await decide(draft, "approve", { findFaults: () => Promise.reject(new Error("Too slow.")) });
    expect([stopped.notice, await onDisk()]).toEqual([{ code: "check_stopped", detail: "Too slow." }, SHOP]);
    expect((await decide(draft, "approve")).status).toBe("written");
  });

  it("leaves no file when one of them cannot be written", async () => {
    const { start, decide, root } = await project(NEW, PLAN);
    const draft = await start();
    mkdirSync(join(root, "flows/shop"), { recursive: true });
    writeFileSync(join(root, "flows/shop/tests"), "a file where the folder belongs");
    expect(await decide(draft, "approve")).toMatchObject({ status: "waiting", notice: { code: "write_failed" } });
    expect(readdirSync(join(root, "flows/shop"))).toEqual(["tests"]);
  });

  it("does not call written what does not read back", async () => {
    const { start, decide, disk } = await project(SHOP, GREETING);
    const target = { ...disk, write: async () => true };
    expect((await decide(await start(), "approve", { target })).status).toBe("waiting");
  });

  it("keeps an edit made meanwhile, and asks again", async () => {
    const { start, decide, root, onDisk } = await project(SHOP, GREETING);
    const draft = await start();
    const edited = shopWith("flows.yaml", "Call now.", "Call a vet now.");
    writeProject({ shop: edited }, root);
    const again = await decide(draft, "approve");
    expect([again.status, again.notice?.code, await onDisk()]).toEqual(["waiting", "files_changed", edited]);
    await expect(decide(draft, "approve")).rejects.toMatchObject({ code: "draft_changed" });
    await decide(again, "approve");
    expect((await onDisk())["flows.yaml"]).toMatch(/Welcome[\s\S]*Call a vet now/);
  });

  it.each(["continue", "reject"])("can %s a draft whose process died while the model wrote", async (action) => {
    const { begin, decide, clock, drafts, asked } = await project(NEW, () => new Promise(() => {}), PLAN);
    const { id } = await begin();
    await eventually(() => asked.length).toBe(1);
    await expect(decide({ id, hash: "" }, action)).rejects.toMatchObject({ code: "draft_busy" });
    clock.time += 60_000;
    expect(await drafts().read("shop", id)).toMatchObject({ status: "drafting", running: false });
    expect((await decide({ id, hash: "" }, action)).status).toBe(action === "reject" ? "rejected" : "waiting");
  });

  it.each([["flows.yaml"], ["flows.yaml", "tests/drafted.yaml"]])(
    "finishes a write that died midway",
    async (...names) => {
      const { start, decide, disk, root, onDisk, writes } = await project(NEW, PLAN);
      const [draft, dying] = [await start(), new AbortController()];
      const write = () => {
        writeProject({ shop: Object.fromEntries(names.map((name) => [name, draft.after?.[name] ?? ""])) }, root);
        dying.abort();
        return new Promise(() => {});
      };
      await expect(decide(draft, "approve", { target: { ...disk, write }, signal: dying.signal })).rejects.toThrow();
      expect((await decide(draft, "continue")).status).toBe("written");
      expect([await onDisk(), writes.length]).toEqual([draft.after, 2 - names.length]);
    },
  );

  it("forgets a draft after 14 idle days", async () => {
    const { start, decide, clock, drafts, objects } = await project(NEW, PLAN);
    const draft = await start();
    clock.time += 13 * DAY;
    expect(await drafts().list()).toMatchObject([{ id: draft.id }]);
    clock.time += DAY;
    expect(await drafts().list()).toEqual([]);
    expect(await objects.get(`tenants/shop/drafts/${draft.id}.json`)).toBeNull();
    await expect(decide(draft, "approve")).rejects.toMatchObject({ code: "unknown_draft" });
  });
});

describe("files as people save them", () => {
  it("changes flows.yml in place, with its line ends, and touches no other file", async () => {
    const { "flows.yaml": flow, ...rest } = SHOP;
    const saved = `# Ours.\n${flow}`.replaceAll("\n", "\r\n");
    const { start, decide, root } = await project({ ...rest, "Flows.yml": saved }, GREETING);
    const products = () => statSync(join(root, "knowledge/shop/products.yaml")).ino;
    const inode = products();
    await decide(await start(), "approve");
    const expected = saved.replace("Hello, es: Hola", "Welcome, es: Bienvenido");
    expect([readFileSync(join(root, "flows/shop/Flows.yml"), "utf8"), products()]).toEqual([expected, inode]);
  });

  it.each(["utf8", "utf16", "windows-1252"])("reads notes and a table of products in %s", async (encoding) => {
    const { start, decide, asked, onDisk } = await project({}, PLAN);
    const given = (name: string, text: string) => ({
      name,
      bytes: iconv.encode(text.replaceAll("\n", "\r\n"), encoding),
    });
    const table = `Tarifa\n\n${PRODUCTS.replaceAll(",", ";").replace("Patch kit", "Parches de cámara")}`;
    await decide(
      await start({ from: [given("notas.txt", "Cámara pinchada\n"), given("Tarifa.CSV", table)] }),
      "approve",
    );
    expect(asked[0]).toMatch(/patches: Parches de cámara[\s\S]*<notes>\nCámara pinchada\n<\/notes>/);
    expect((await onDisk())["products.csv"]).toContain("Parches de cámara");
  });

  it("merges a given table into the products that the shop has", async () => {
    const { start } = await project(SHOP, GREETING);
    const { after } = await start({ from: [{ name: "more.csv", bytes: Buffer.from("id,name\ntrap,Trap\n") }] });
    expect(after?.["products.yaml"]).toMatch(/sugar_gel[\s\S]*trap/);
  });

  it.each([
    ["notes.docx", "PK\x03\x04rest", "Excel or Word"],
    ["notes.pdf", "%PDF-1.7", "not text"],
    ["notes.txt", " \n", "empty"],
    ["notes.txt", "x".repeat(60_001), "limit is 60000"],
    ["stock.yaml", "- id: a\n\tname: Glue\n", "tab"],
    ["stock.csv", "colour,price\nRed,2\n", "id"],
    ["stock.csv", "id,name\na,Glue\na,Tape\n", '"a"'],
  ])("refuses %s before the model is asked, and says why", async (name, text, why) => {
    const { start, asked } = await project({}, PLAN);
    await expect(start({ from: [{ name, bytes: Buffer.from(text) }] })).rejects.toThrow(why);
    expect(asked).toEqual([]);
  });

  it("refuses a tenant's name that is a path", async () => {
    const { begin, root } = await project({}, PLAN);
    await expect(begin({ tenant: "../x" }, { target: diskTarget(root, "../x") })).rejects.toThrow("tenant's name");
  });
});

describe("a product's safety", () => {
  it("is left to a person in a new flow, whose check names each product until then", async () => {
    const { start, decide, onDisk } = await project(NEW, PLAN);
    expect((await decide(await start(), "approve")).status).toBe("written");
    const { version, findings } = check(await onDisk());
    expect(version.flow.safe).toBeUndefined();
    expect(findings.map(({ code, params }) => `${code} ${params.ids}`)).toEqual([
      "unclassified-product/shown sealant",
      "unclassified-product/shown patches",
    ]);
  });

  it.each([
    ["adds a product to the safe ones", "{ products: [sugar_gel, dry_bait, nest_powder], safe: true }", "failed"],
    ["describes what is safe", "{ products: [sugar_gel, dry_bait], where: { tags: any }, safe: true }", "failed"],
    ["repeats what a person declared", "{ products: [dry_bait, sugar_gel], safe: true }", "waiting"],
  ])("is not the model's to declare, in a change that %s", async (_, rule, status) => {
    const files = shopWith("flows.yaml", "safety:\n", "safety:\n  - { products: [sugar_gel, dry_bait], safe: true }\n");
    const change = editing(["top", "safety", `- ${rule}\n- { products: [nest_powder], only_if: { pets: false } }`]);
    expect((await (await project(files, change)).start()).status).toBe(status);
  });
});

it("keeps a flow's computed values and rules through a change, and names a never_together that a reply drops", async () => {
  const kept = await project(
    DOSING_SHOP,
    editing(["computed", "shock", "{ label: Shock, is: rate * volume / 200, unit: g }"]),
  );
  const { after } = await kept.start();
  expect(after["flows.yaml"]).toBe(DOSING_SHOP["flows.yaml"].replace("volume / 100,", "volume / 200,"));

  const rules = /^safety:\n(.*\n.*\n)/m.exec(DOSING_SHOP["flows.yaml"])[1];
  const dropped = await project(DOSING_SHOP, editing(["top", "safety", rules]));
  expect(modelDraftText(await dropped.start())).toMatch(/^never_together: /m);
});

describe("a draft in the whole format", () => {
  const POOL_FILES = { "products.csv": POOL_PRODUCTS };
  const request = { description: POOL_DESCRIPTION };
  const poolWith = (from: string, to: string) => JSON.parse(JSON.stringify(POOL).replaceAll(from, to));
  const ids = ({ rules }) => rules.map(({ id }) => id);
  const codes = ({ left_out }) => left_out.map(({ code }) => code);
  const unchecked = { findFaults: async () => ({ findings: [], tests: 0 }) };

  it("is taught, and is written only once a person has decided on each rule", async () => {
    const { begin, decide, judge, onDisk, asked } = await project(POOL_FILES, POOL);
    const draft = await (await begin(request, unchecked)).done;
    expect(asked[0]).toMatch(/shock: .*It bleaches vinyl liners.*Stir it[\s\S]*max_litres: 50000/);
    expect(draft).toMatchObject({ status: "waiting", repairs: 0, notice: null, teaching: null });
    expect(draft.rules.map(({ kind, basis }) => [kind, basis?.source])).toEqual([
      ["only_if", "product"],
      ["only_if", "description"],
      ["never_together", "product"],
      ["safe", undefined],
      ["safe", undefined],
    ]);
    expect(draft.uncovered).toMatchObject({ count: 1, products: [{ id: "pump-s", recommended: true }] });
    expect(draft.left_out[0]).toEqual({ kind: "left_out", by: "model", message: POOL.left_out[0] });
    expect(modelDraftText(draft)).toContain(POOL.left_out[0]);

    const [first, ...others] = ids(draft);
    await judge(draft, { confirm: others });
    await expect(decide(draft, "approve")).rejects.toMatchObject({ code: "rules_undecided" });
    await expect(judge(draft, { confirm: ["other"] })).rejects.toMatchObject({ code: "bad_input" });
    await judge(draft, { confirm: [first] });
    expect((await decide(draft, "approve", unchecked)).status).toBe("written");
    const { version, findings } = check(await onDisk());
    expect(findings.filter(({ file }) => file.startsWith("flows/"))).toEqual([]);
    expect([version.flow.safety.length, [...version.knowledge.faqs.keys()]]).toEqual([2, ["delivery"]]);
    expect(planTeaching(version).topics.flatMap(({ steps }) => steps)).toEqual([]);
    expect(version.flow.routeExamples).toContainEqual({ route: "not_covered", text: "my hot tub is foaming" });
  });

  it("holds a table of signs, a way back and an approval, and says so when it could not be taught", async () => {
    const { start, lessons } = await project({}, REPAIRS, DOWN);
    const draft = await start({ description: REPAIRS_DESCRIPTION });
    expect(draft).toMatchObject({ status: "waiting", repairs: 0, after: { "averias.csv": expect.any(String) } });
    expect(codes(draft)).toContain("part/draft-untaught");
    expect(lessons.length).toBeLessThanOrEqual(2);
  });

  it.each([
    ["a number with no bounds", ", min: 0, max: 14", "", 'number "ph" needs both min and max'],
    ["a product that the shop lacks", "[acid]", "[vinegar]", "unknown-product"],
    ["a quote that nobody wrote", "It bleaches vinyl liners.", "It melts liners.", "did not write"],
    ["an address in an FAQ", "On Fridays.", "See www.pools.example", "address www.pools.example"],
    ["an FAQ in one language", ', es: \\"Los viernes.\\"', "", "needs its answer in en, es"],
    ["a rule that is no proposal", '"name":"guards"', '"name":"safety"', "Propose a new or altered one"],
    ["a way that breaks a rule", "vinyl: false, shock_dose", "shock_dose", "In nodes.shock: "],
  ])("goes back to the model with %s, before anyone sees it or it is taught", async (_what, from, to, finding) => {
    const { start, asked, lessons } = await project(POOL_FILES, poolWith(from, to), DOWN);
    await start(request);
    expect([asked[1], lessons]).toEqual([expect.stringContaining(finding), []]);
  });

  it("keeps verdicts and examples through a redraft, and says which rule the model withdrew", async () => {
    const { begin, decide, judge, asked, lessons } = await project(POOL_FILES, POOL, {
      ...POOL,
      rules: POOL.rules.slice(1),
    });
    const draft = await (await begin(request, unchecked)).done;
    const [vinyl, dose, apart] = ids(draft);
    const judged = await judge(draft, { confirm: [vinyl, dose], reject: [apart] });
    expect(judged.after["flows.yaml"]).not.toContain("never_together");
    expect(judged.uncovered.products.map(({ id }) => id)).toContain("acid");

    const calls = lessons.length;
    const again = await decide(judged, "changes", { text: "Shorter", ...unchecked });
    expect(asked[1]).toMatch(/<rejected_rule>\nnever_together/);
    expect(again.rules.map(({ verdict }) => verdict)).toEqual(["confirmed", "rejected", null, null]);
    expect(again.after["flows.yaml"]).not.toContain("never_together");
    expect(codes(again)).toContain("part/draft-rule-withdrawn");
    expect([lessons.length, again.after["examples.yaml"]]).toEqual([calls, draft.after["examples.yaml"]]);
  });

  it("never shows to everyone a product that the person would not call safe", async () => {
    const reply = { ...POOL, rules: POOL.rules.slice(-1) };
    const { begin, decide, judge, asked, onDisk } = await project(POOL_FILES, reply);
    const draft = await (await begin(request, unchecked)).done;
    await decide(await judge(draft, { reject: ids(draft) }), "approve", unchecked);
    expect([asked[1], await onDisk()]).toEqual([expect.stringContaining("pump-s, pump-l"), POOL_FILES]);
  });

  it("teaches only what a change adds, and removes the examples of what it removes", async () => {
    const files = { ...SHOP, "examples.yaml": "(faq):\n  hours: [open on sundays]\npets:\n  true: [a dog]\n" };
    const faq = "{ question: { en: Delivery?, es: ¿Envíos? }, answer: { en: Yes., es: Sí. } }";
    const { start, lessons } = await project(files, editing(["faq", "hours", ""], ["faq", "delivery", faq]));
    const draft = await start();
    expect(lessons).toHaveLength(2);
    expect(draft.after["examples.yaml"]).toMatch(/a dog[\s\S]*delivery/);
    expect(draft.after["examples.yaml"]).not.toContain("sundays");
    expect(codes(draft)).toEqual(["part/draft-faqs-removed", "part/draft-examples-removed"]);
  });

  it("gives the model's reasons at once when it can do nothing", async () => {
    const { start, asked } = await project(SHOP, { edits: [], left_out: ["The chat cannot take payments."] });
    const draft = await start();
    expect([draft.status, draft.notice?.code, asked.length]).toEqual(["failed", "declined", 1]);
    expect(modelDraftText(draft)).toContain("cannot take payments");
  });
});
