import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CompiledVersions } from "#conversation";
import { loadTenant, readSources, type Sources } from "#flow";
import { audit, goLive, publish, pull, replay, rollback, versionFault } from "#release";
import { signTurn } from "#store";
import { customer } from "./support/customer.ts";
import { runSenda, scratchFolder, startServer } from "./support/serve.ts";
import { chain, SHOP, shopWith, versionOf, writeProject } from "./support/shop.ts";
import { openShop, SECRET } from "./support/stored-shop.ts";
import { LEAF_TABLE, tableShop } from "./support/table-shop.ts";

const RENAMED = shopWith("flows.yaml", "  nest:\n", "  hole:\n", shopWith("flows.yaml", "to: nest,", "to: hole,"));
const OTHER_PRODUCT = shopWith("flows.yaml", "recommend: [sugar_gel]", "recommend: [dry_bait]");
const greeting = (word: string) => shopWith("flows.yaml", "en: Hello", `en: ${word}`);
const idOf = (sources: Sources) => versionOf(sources).id;

const press = (answers: object) => ({ answers });
const type = (facts: object) => ({ text: JSON.stringify(facts) });
const TO_POWDER = [type({ location: "outdoor" }), press({ can_find_nest: true }), press({ pets: false })];

async function busyShop() {
  const shop = await openShop();
  const indoor = await shop.talk(type({ location: "indoor", notes: "under my pillow" }));
  const outdoor = await shop.talk(...TO_POWDER);
  await shop.talk(press({ location: "outdoor" }), { action: "back" }, { action: "handoff" });
  return { shop, indoor, outdoor };
}

describe("replay", () => {
  it("changes nobody for the same flow, a renamed node or new wording", async () => {
    const { shop } = await busyShop();
    for (const next of [SHOP, RENAMED, shopWith("flows.yaml", "Where?", "Where are they?")]) {
      expect(await shop.impact(next)).toMatchObject({ replayed: 3, changed: 0, examples: [] });
    }
  });

  it("names who would get another product, without their words", async () => {
    const { shop, indoor } = await busyShop();
    const impact = await shop.impact(OTHER_PRODUCT);
    expect(impact).toMatchObject({ changed: 1, by_kind: { product: 1, question: 0, handoff: 0 } });
    expect(impact.examples).toMatchObject([
      { session_id: indoor.id, turn: 1, before: { product_ids: ["sugar_gel"] }, after: { product_ids: ["dry_bait"] } },
    ]);
    expect(JSON.stringify(impact)).not.toContain("pillow");
  });

  it("tells a new question and a new hand-off from another product", async () => {
    const { shop, outdoor } = await busyShop();
    const asking = shopWith("flows.yaml", "  gel: {", "  gel: { ask: rooms, text: Rooms?, next: gel2 }\n  gel2: {");
    expect((await shop.impact(asking)).examples).toMatchObject([{ kind: "question", after: { question: "rooms" } }]);
    const retired = shopWith("products.yaml", "name: Powder,", "name: Powder, active: false,");
    expect((await shop.impact(retired)).examples).toMatchObject([
      { session_id: outdoor.id, turn: 3, kind: "handoff", after: { handoff_reason: "product_unavailable" } },
    ]);
    const calm = shopWith("flows.yaml", " urgent: true,", "");
    await shop.talk(press({ poisoning: true }));
    expect((await shop.impact(calm)).examples).toMatchObject([{ before: { urgent: true }, after: { urgent: false } }]);
  });

  it.each([
    ["question", "{ ask: rooms, text: Rooms?, next: gel2 }", "rooms"],
    ["approval", "{ approve: checked, next: gel2 }", "gel"],
  ])("counts those that stop at a newer %s as unfinished, though both versions stop there", async (_, step, name) => {
    const { shop } = await busyShop();
    const declared = shopWith("flows.yaml", "fields:\n", "fields:\n  checked: { type: boolean, label: Checked }\n");
    const live = shopWith("flows.yaml", "  gel: {", `  gel: ${step}\n  gel2: {`, declared);
    const next = shopWith("flows.yaml", "recommend: [sugar_gel]", "recommend: [dry_bait]", live);
    expect(await replay(shop.sessions, "shop", versionOf(next), versionOf(live))).toMatchObject({
      replayed: 3,
      changed: 0,
      unfinished: 1,
      stopped_at: [{ name, count: 1 }],
    });
  });

  it("counts one as unfinished that missed its advice and then began again, and none that its customer left", async () => {
    const shop = await openShop();
    await shop.talk(press({ location: "indoor" }), { action: "restart" });
    await shop.talk(press({ location: "outdoor" }));
    await shop.talk();
    const asking = shopWith("flows.yaml", "  gel: {", "  gel: { ask: rooms, text: Rooms?, next: gel2 }\n  gel2: {");
    expect([await shop.impact(SHOP), await shop.impact(asking)]).toMatchObject([{ unfinished: 0 }, { unfinished: 1 }]);
  });

  it("drops a value that the flow no longer has, and asks for it again", async () => {
    const shop = await openShop();
    await shop.talk(press({ location: "indoor" }));
    await shop.talk(type({ location: "indoor" }));
    const { examples } = await shop.impact(shopWith("flows.yaml", "indoor", "house"));
    expect(examples.map(({ after }) => after.question)).toEqual(["location", "location"]);
  });

  it("does not take answers to questions that are gone for misunderstandings", async () => {
    const shop = await openShop(chain(5));
    await shop.talk(...[0, 1, 2, 3, 4].map((n) => type({ [`q${n}`]: true })));
    expect((await shop.impact(chain(1))).by_kind).toEqual({
      handoff: 0,
      product: 0,
      diagnosis: 0,
      advice: 0,
      wait: 0,
      question: 1,
    });
  });

  it("counts and names damaged sessions, and passes over erased ones", async () => {
    const { shop, indoor, outdoor } = await busyShop();
    await shop.rewrite(`sessions/${indoor.id}`, (text) => text.slice(0, -40));
    await shop.rewrite(`sessions/${outdoor.id}`, (text) => text.replace('"turn":1,', '"turn":1,,'));
    await shop.sessions.erase("shop", (await shop.talk()).id);
    const impact = await shop.impact(SHOP);
    expect(impact).toMatchObject({ replayed: 1, damaged: 2 });
    expect(impact.damaged_sessions).toEqual([indoor.id, outdoor.id].sort());
  });
});

describe("publish", () => {
  it("writes nothing on a dry run, and afterwards does not count the same change again", async () => {
    const { shop } = await busyShop();
    const run = (dryRun: boolean) => publish(shop, "shop", OTHER_PRODUCT, { from: "disk", dryRun });
    expect(await run(true)).toMatchObject({ status: "dry_run", impact: { changed: 1 } });
    expect([await shop.live(), await shop.read(`versions/${idOf(OTHER_PRODUCT)}`)]).toEqual([idOf(SHOP), ""]);
    expect(await run(false)).toMatchObject({ status: "published", version: idOf(OTHER_PRODUCT), previous: idOf(SHOP) });
    expect(await run(false)).toMatchObject({ status: "unchanged", impact: { replayed: 3, changed: 0 } });
  });

  it("refuses errors, failing tests and files that no project can hold", async () => {
    const shop = await openShop();
    const failing =
      "- { name: wrong, turns: [{ answers: { location: indoor }, expect: { product_ids: [dry_bait] } }] }";
    for (const [sources, code] of [
      [shopWith("flows.yaml", "to: gel", "to: nowhere"), "check_failed"],
      [{ ...SHOP, "tests/../../../x.yaml": "[]" }, "check_failed"],
      [{ ...SHOP, "tests/wrong.yaml": failing }, "tests_failed"],
    ] as const) {
      expect((await publish(shop, "shop", sources, { from: "disk" })).refusal?.code).toBe(code);
    }
    expect(await shop.live()).toBe(idOf(SHOP));
  });

  it("does not move the pointer to a version that reads back otherwise", async () => {
    const shop = await openShop();
    const { put } = shop.objects;
    shop.objects.put = (key, body, etag) => put(key, Buffer.from(body.toString().replace("Howdy", "Rowdy")), etag);
    await expect(publish(shop, "shop", greeting("Howdy"), { from: "disk" })).rejects.toThrow("Nothing went live");
    expect(await shop.live()).toBe(idOf(SHOP));
  });

  it("knows its own write when the reply to it was lost", async () => {
    const shop = await openShop();
    const { put } = shop.objects;
    shop.objects.put = async (key, body, etag) => put(key, body, etag).then(() => null);
    const result = await publish(shop, "shop", RENAMED, { from: "disk", base: idOf(SHOP) });
    expect(result.status).toBe("published");
    expect((await shop.versions.pointer("shop"))?.history).toHaveLength(2);
  });

  it("lets only one of two editors who began from the same version through", async () => {
    const shop = await openShop();
    const origin = { from: "browser", base: idOf(SHOP), by: "editor" } as const;
    const edits = [greeting("One"), greeting("Two")];
    const outcomes = await Promise.all(edits.map((edit) => goLive(shop, "shop", versionOf(edit), edit, origin)));
    expect(outcomes.toSorted()).toEqual(["published", "stale_base"]);
    expect(await publish(shop, "shop", RENAMED, origin)).toMatchObject({
      refusal: { code: "stale_base" },
      tests: { passed: true },
    });
  });

  it("keeps an edit from the browser until it is pulled, or forced", async () => {
    const shop = await openShop();
    await shop.edit(greeting("Edited"));
    expect([await shop.start(SHOP), await shop.start(RENAMED)]).toEqual(["unchanged", "kept_browser_edit"]);
    expect((await publish(shop, "shop", SHOP, { from: "disk" })).refusal?.code).toBe("browser_edit");
    expect((await publish(shop, "shop", RENAMED, { from: "disk", force: true })).status).toBe("published");
    await rollback(shop, "shop");
    expect(await shop.start(OTHER_PRODUCT)).toBe("kept_browser_edit");
    await pull(shop, scratchFolder(), "shop");
    expect(await shop.start(OTHER_PRODUCT)).toBe("published");
  });

  it("replaces a live version that is damaged", async () => {
    const { shop } = await busyShop();
    await shop.rewrite(`versions/${idOf(SHOP)}`, () => "{");
    const restarted = { ...shop, compiled: new CompiledVersions(shop.versions) };
    const result = await publish(restarted, "shop", SHOP, { from: "disk" });
    expect(result).toMatchObject({ refusal: null, impact: { replayed: 3, changed: 0 } });
    expect(await versionFault(shop.versions, "shop", idOf(SHOP))).toBeUndefined();
  });
});

describe("rollback", () => {
  it("keeps going back, survives a restart, and can go forward by id", async () => {
    const shop = await openShop();
    await shop.start(RENAMED);
    await shop.start(OTHER_PRODUCT);
    expect(await rollback(shop, "shop")).toMatchObject({ version: idOf(RENAMED) });
    expect(await rollback(shop, "shop")).toMatchObject({ version: idOf(SHOP) });
    expect(await rollback(shop, "shop")).toMatchObject({ refusal: { code: "no_earlier_version" } });
    expect([await shop.start(OTHER_PRODUCT), await shop.live()]).toEqual(["unchanged", idOf(SHOP)]);
    expect(await rollback(shop, "shop", { to: idOf(RENAMED).slice(0, 6) })).toMatchObject({ version: idOf(RENAMED) });
  });

  it("refuses a stale base, and a version that is unknown or altered", async () => {
    const shop = await openShop();
    await shop.start(RENAMED);
    expect(await rollback(shop, "shop", { base: idOf(SHOP) })).toMatchObject({ refusal: { code: "stale_base" } });
    expect(await rollback(shop, "shop", { to: "" })).toMatchObject({ refusal: { code: "unknown_version" } });
    await shop.rewrite(`versions/${idOf(SHOP)}`, (text) => text.replace("Hello", "Jello"));
    expect(await rollback(shop, "shop")).toMatchObject({ refusal: { code: "damaged_version" } });
    expect(await shop.live()).toBe(idOf(RENAMED));
  });
});

describe("pull", () => {
  const { "products.yaml": _, ...rest } = greeting("Edited");
  const EDITED = { ...rest, "products.csv": "id,name,usage\nsugar_gel,Azúcar,a\nnest_powder,P,b\ndry_bait,B,c\n" };

  it("keeps real names, swaps YAML for CSV, and removes tests that are gone", async () => {
    const before = { ...SHOP, "tests/old.yaml": "[]\n" };
    const root = writeProject({ shop: { ...before, "tenant.yaml": "language: es\n" } });
    renameSync(join(root, "flows/shop/flows.yaml"), join(root, "flows/shop/Flows.yml"));
    writeFileSync(
      join(root, "knowledge/shop/faq.yaml"),
      `\uFEFF${SHOP["faq.yaml"].replaceAll("\n", "\r\n")}`,
      "utf16le",
    );
    const shop = await openShop(before);
    await shop.edit(EDITED);
    expect(await pull(shop, root, "shop")).toMatchObject({
      written: ["flows/shop/Flows.yml", "knowledge/shop/products.csv"],
      removed: ["flows/shop/tests/old.yaml", "knowledge/shop/products.yaml"],
    });
    expect(readdirSync(join(root, "flows/shop")).sort()).toEqual(["Flows.yml", "tenant.yaml", "tests"]);
    expect((await loadTenant(root, "shop")).version?.id).toBe(idOf(EDITED));
  });

  it("writes a table that was edited in the browser, and the old one after a rollback", async () => {
    const [before, after] = [tableShop(), tableShop(LEAF_TABLE.replace("2..6", "2..7"))];
    const [shop, root] = [await openShop(before), writeProject({ shop: before })];
    await shop.edit(after);
    expect((await pull(shop, root, "shop")).written).toEqual(["flows/shop/troubles.csv"]);
    expect((await readSources(root, "shop")).sources).toEqual(after);
    await rollback(shop, "shop");
    await pull(shop, root, "shop");
    expect((await readSources(root, "shop")).sources).toEqual(before);
  });

  it("refuses to overwrite local edits, even broken ones, unless forced", async () => {
    const shop = await openShop();
    const root = writeProject({ shop: { ...SHOP, "flows.yaml": "half: [written", "tests/new.yaml": "[]" } });
    const detail = expect.stringContaining("flows/shop/flows.yaml, flows/shop/tests/new.yaml.");
    expect(await pull(shop, root, "shop")).toMatchObject({ refusal: { code: "local_edits", detail } });
    expect(readFileSync(join(root, "flows/shop/flows.yaml"), "utf8")).toBe("half: [written");
    await pull(shop, root, "shop", { force: true });
    expect((await readSources(root, "shop")).sources).toEqual(SHOP);
  });

  it("changes no file when one cannot be written", async () => {
    const shop = await openShop();
    await shop.edit(EDITED);
    const root = writeProject({ shop: SHOP });
    mkdirSync(join(root, "knowledge/shop/products.csv"));
    await expect(pull(shop, root, "shop", { force: true })).rejects.toThrow("is not a file");
    expect((await readSources(root, "shop")).sources).toEqual(SHOP);
    expect(readdirSync(join(root, "flows/shop"))).toEqual(["flows.yaml"]);
  });
});

describe("audit", () => {
  it("passes honest sessions, also one whose product a later version withheld", async () => {
    const { shop } = await busyShop();
    const waiting = await shop.talk(...TO_POWDER.slice(0, 2));
    await shop.start(shopWith("products.yaml", "name: Powder,", "name: Powder, active: false,"));
    expect((await waiting.send(press({ pets: false }))).state.handoff_reason).toBe("product_unavailable");
    await shop.rewrite(`sessions/${waiting.id}`, (text) => JSON.stringify(JSON.parse(text), null, 2));
    expect(await audit(shop, SECRET, ["shop"])).toMatchObject({ passed: true, sessions: 4, turns: 14, versions: 2 });
  });

  it.each([
    ["a changed message", "altered", 1, ({ turns }) => (turns[1].input.text = "other")],
    ["a changed signature", "altered", 1, ({ turns }) => (turns[1].mac = "x")],
    ["a changed number", "altered", 2, ({ turns }) => (turns[2].turn = 7)],
    ["a changed head", "altered", 0, (document) => (document.created_at = "2001")],
    ["a missing turn", "removed", 2, ({ turns }) => turns.splice(2, 1)],
    ["a missing greeting", "removed", 0, ({ turns }) => turns.shift()],
    ["a missing last turn", "removed", 3, ({ turns }) => turns.pop()],
    ["a changed snapshot", "removed", 4, ({ snapshot }) => (snapshot.facts.pets = true)],
    ["swapped turns", "reordered", 1, ({ turns }) => turns.splice(1, 2, turns[2], turns[1])],
    [
      "a signed turn that the engine would not make",
      "diverged",
      3,
      ({ turns }) => {
        const { mac: _, ...turn } = turns[3];
        turn.envelope.product_ids = ["dry_bait"];
        turns[3] = signTurn(SECRET, turns[2].mac, turn);
      },
    ],
  ])("names the session and turn of %s", async (_, kind, turn, tamper) => {
    const { shop, outdoor } = await busyShop();
    await shop.rewrite(`sessions/${outdoor.id}`, (text) => {
      const document = JSON.parse(text);
      tamper(document);
      return JSON.stringify(document);
    });
    const faults = [{ session_id: outdoor.id, kind, turn }];
    expect(await audit(shop, SECRET, ["shop"])).toMatchObject({ passed: false, wrong_secret: false, faults });
  });

  it("notices a session copied over another, and an altered version", async () => {
    const { shop, indoor, outdoor } = await busyShop();
    const copy = await shop.read(`sessions/${indoor.id}`);
    await shop.rewrite(`sessions/${outdoor.id}`, () => copy);
    expect((await audit(shop, SECRET, ["shop"])).faults).toMatchObject([{ session_id: outdoor.id, kind: "altered" }]);
    await shop.rewrite(`versions/${idOf(SHOP)}`, (text) => text.replace("powder-warning", "harmless"));
    const [fault] = (await audit(shop, SECRET, ["shop"])).faults;
    expect(fault).toMatchObject({ kind: "version", detail: expect.stringContaining(`${idOf(SHOP)} was altered`) });
  });

  it("tells a wrong secret from one session that was altered throughout", async () => {
    const { shop } = await busyShop();
    expect(await audit(shop, "another secret altogether", ["shop"])).toMatchObject({ wrong_secret: true });
    const { id } = await shop.talk();
    await shop.rewrite(`sessions/${id}`, (text) => text.replace("Hello", "Jello"));
    const result = await audit(shop, SECRET, ["shop"], { session: id });
    expect(result).toMatchObject({ wrong_secret: false, sessions: 1, faults: [{ kind: "altered", turn: 0 }] });
  });
});

describe("the commands", () => {
  it("say which trial a publication would end, and how many conversations were not replayed to their end", async () => {
    const root = writeProject({ shop: SHOP });
    const server = await startServer({ root });
    await (await customer(server.url)).press({ location: "indoor" }).finally(() => server.stop());
    const env = { SENDA_DATA_DIR: server.dataDir, SENDA_MODEL: "none" };
    function publishing(files: Sources, ...flags: string[]) {
      writeProject({ shop: files }, root);
      return runSenda(["publish", "shop", "--root", root, ...flags], { env });
    }
    await publishing(RENAMED, "--share", "10");
    const asking = shopWith("flows.yaml", "  gel: {", "  gel: { ask: rooms, text: Rooms?, next: gel2 }\n  gel2: {");
    const { code, stdout } = await publishing(asking);
    expect(code).toBe(1);
    expect(stdout).toContain(`--accept trial.${idOf(RENAMED).slice(0, 8)}`);
    expect(stdout).toContain("1 could not be replayed to their end");
  });

  it("publish to a running server, where a waiting customer finishes on their own version", async () => {
    const root = writeProject({ shop: SHOP });
    const server = await startServer({ root });
    const senda = (args: string[], env = {}) =>
      runSenda([...args, "--root", root], { env: { SENDA_DATA_DIR: server.dataDir, ...env } });
    const served = async () => (await customer(server.url)).first.state.flow_version;
    try {
      const waiting = await customer(server.url);
      await waiting.press({ location: "outdoor" });
      writeProject({ shop: RENAMED }, root);
      const published = await senda(["publish", "shop", "--json"]);
      expect(JSON.parse(published.stdout)).toMatchObject({
        version: idOf(RENAMED),
        impact: { replayed: 1, changed: 0 },
      });
      await expect.poll(served, { timeout: 45_000, interval: 250 }).toBe(idOf(RENAMED));
      const { state } = await waiting.press({ can_find_nest: false });
      expect(state).toMatchObject({
        flow_version: idOf(SHOP),
        path: ["location", "nest", "bait"],
        status: "completed",
      });
    } finally {
      await server.stop();
    }

    expect((await senda(["rollback", "shop"])).stdout).toContain(`${idOf(SHOP)} of "shop" is live`);
    expect((await senda(["pull", "shop"])).stdout).toContain("flows/shop/flows.yaml");
    expect(await senda(["audit"])).toMatchObject({ code: 0, stdout: expect.stringContaining("all intact") });
    const wrong = await senda(["audit", "shop"], { SENDA_SECRET: SECRET });
    expect(wrong).toMatchObject({ code: 1, stdout: expect.stringContaining("wrong secret") });
    rmSync(join(server.dataDir, "secret.json"));
    expect(await senda(["audit"])).toMatchObject({ code: 2, stderr: expect.stringContaining("SENDA_SECRET") });
    expect(existsSync(join(server.dataDir, "secret.json"))).toBe(false);
    writeProject({ shop: shopWith("flows.yaml", "to: gel", "to: nowhere") }, root);
    expect(await senda(["publish", "shop"])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("unknown-node"),
    });
  }, 240_000);
});
