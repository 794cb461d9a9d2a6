import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { Analytics } from "#protocol";
import { audit, replay } from "#release";
import { indexPending } from "#worker";
import { rateOf } from "../packages/analytics/src/trial-of.ts";
import { startAdmin } from "./support/admin.ts";
import { GUIDE, PIXEL } from "./support/guide.ts";
import { runSenda, scratchFolder } from "./support/serve.ts";
import { SHOP, shopWith, versionOf, writeProject } from "./support/shop.ts";

async function open(sources: object = GUIDE) {
  const admin = await startAdmin({ shop: sources });
  onTestFinished(admin.stop);
  const talk = async (...messages: object[]) => {
    const customer = await admin.customer();
    for (const message of messages) await customer.send("action" in message ? message : { answers: message });
    return customer;
  };
  const figures = async () => {
    await indexPending(admin.ports);
    return Analytics.parse((await admin.token("GET", "shop/analytics")).body);
  };
  const publish = async (next: object, share?: number) => {
    const { live: base } = (await admin.token("GET", "shop/versions")).body;
    return (await admin.token("POST", "shop/versions", { sources: next, base, share })).body;
  };
  const audited = async () => (await audit(admin.ports, admin.ports.secret, ["shop"])).faults;
  return { ...admin, talk, figures, publish, audited };
}

const FAILS = { light: true, reseat: false };

describe("a guide", () => {
  it("serves each version's own picture, and no other file", async () => {
    const shop = await open();
    const { image } = (await (await shop.talk()).resume()).body.question;
    await shop.publish({ ...GUIDE, "images/light.png": `${PIXEL.slice(0, -4)}AAAA` });
    const { bytes, headers } = await shop.anyone("GET", image);
    expect([bytes.toString("base64"), headers.get("content-type")]).toEqual([PIXEL, "image/png"]);
    expect((await shop.anyone("GET", image.replace("light.png", "..%2Fflows.yaml"))).status).toBe(404);
  });

  it("counts how conversations came out, and audits and replays them", async () => {
    const shop = await open();
    const led = await shop.talk(FAILS, { light: true, reseat: true });
    await shop.talk(FAILS, FAILS, FAILS);
    await shop.talk({ light: false, jam: true }, { action: "helped" });
    await shop.talk({ light: false, jam: true });
    await shop.talk({ light: false, jam: false });
    await shop.talk({ light: true });
    expect((await led.resume()).body.state).toMatchObject({ result: "resolved", path: { length: 5 } });
    expect((await led.resume()).body.state.facts).toEqual({ light: true, reseat: true });
    expect((await shop.figures()).resolution.abandoned).toBe(0);

    shop.clock.time += 3_600_000;
    const { resolution } = await shop.figures();
    expect(resolution).toMatchObject({
      ...{ total: 6, resolved: 2, handed_off: 1, unrated: 1, unresolved: 1, abandoned: 1 },
      by_try: [{ node: "reseat", total: 3, worked: 1, handed_off: 1, abandoned: 1 }],
    });
    expect(resolution.by_ending[0]).toMatchObject({ node: "pull", total: 2, resolved: 1, unrated: 1 });
    expect(await shop.audited()).toEqual([]);

    const impact = (next) => replay(shop.ports.sessions, "shop", versionOf(next), versionOf(GUIDE));
    expect(await impact(GUIDE)).toMatchObject({ replayed: 6, changed: 0 });
    expect(await impact(shopWith("flows.yaml", "at_most: 2", "at_most: 3", GUIDE))).toMatchObject({ changed: 1 });
  });

  it("turns a conversation with a way back into a golden test that passes", async () => {
    const shop = await open();
    const { at } = await shop.talk(
      { light: true },
      { reseat: false },
      { light: false },
      { jam: true },
      { action: "helped" },
    );
    const { yaml } = (await shop.token("POST", `${at}/golden`, {})).body;
    expect(await shop.publish({ ...GUIDE, "tests/led.yaml": yaml })).toMatchObject({ status: "published" });
  });

  it("shows staff each of a customer's problems", async () => {
    const shop = await open(SHOP);
    const customer = await shop.talk({ location: "outdoor", can_find_nest: false });
    const updates = [{ field: "location", value: "indoor", quote: "sink", certain: true, another: true }];
    await customer.say("also by the sink", { updates });
    const { problems, state, transcript } = (await shop.token("GET", customer.at)).body;
    expect([problems, state]).toMatchObject([[{ product_ids: ["dry_bait"] }], { product_ids: ["sugar_gel"] }]);
    expect(transcript.flatMap(({ products = [] }) => products).filter((card) => !card.withdrawn)).toHaveLength(2);
    expect((await shop.figures()).resolution.by_ending.map(({ node }) => node).sort()).toEqual(["bait", "gel"]);
    expect(await shop.audited()).toEqual([]);
  });
});

describe("a trial", () => {
  it("gives a share of customers the version, compares the two, and is promoted once", async () => {
    const shop = await open();
    const { status, version } = await shop.publish(shopWith("paper.yaml", "unresolved", "resolved", GUIDE), 50);
    expect([status, (await shop.figures()).trial.verdict]).toEqual(["trial", "too_few"]);
    // Fewer than 30 on one side happens once in 10 ** 14 runs.
    for (let count = 0; count < 160; count++) await shop.customer("shop", { answers: { light: false, jam: false } });
    const { trial } = await shop.figures();
    expect(trial).toMatchObject({
      verdict: "better",
      trial: { version, resolved: { rate: 1 } },
      live: { resolved: { rate: 0 } },
    });
    expect(trial.live.sessions + trial.trial.sessions).toBe(160);

    const end = () => shop.token("POST", "shop/trial", { version, verdict: "promote" });
    expect([(await end()).status, (await end()).status, (await shop.figures()).trial]).toEqual([200, 409, null]);
    expect((await (await shop.talk()).resume()).body.state.flow_version).toBe(version);
    expect(await shop.audited()).toEqual([]);
  });

  it("withholds from everyone what either version forbids, until it is dropped", async () => {
    const shop = await open(SHOP);
    const customer = await shop.talk();
    const { version } = await shop.publish(shopWith("products.yaml", "name: Gel,", "name: Gel, active: false,"), 1);
    expect((await customer.send({ answers: { location: "indoor" } })).state.product_ids).toEqual([]);
    await shop.token("POST", "shop/trial", { version, verdict: "drop", accept: ["sugar_gel"] });
    expect((await (await shop.talk({ location: "indoor" })).resume()).body.state.product_ids).toEqual(["sugar_gel"]);
    expect(await shop.audited()).toEqual([]);
  });

  it("has Wilson's interval", () => {
    expect(rateOf(81, 263)).toMatchObject({ low: expect.closeTo(0.2553, 3), high: expect.closeTo(0.3662, 3) });
  });

  it("begins and ends from the command line", async () => {
    const [root, env] = [writeProject({ shop: GUIDE }), { SENDA_DATA_DIR: scratchFolder() }];
    const senda = async (...args) =>
      JSON.parse((await runSenda([...args, "shop", "--root", root, "--json"], { env })).stdout);
    const first = await senda("publish");
    writeProject({ shop: shopWith("paper.yaml", "Pull", "Ease", GUIDE) }, root);
    const { version } = await senda("publish", "--share", "10");
    expect(await senda("trial")).toMatchObject({ live: first.version, trial: { version, share: 10 } });
    expect(await senda("trial", "--promote")).toEqual({ status: "promoted", version });
  });
});

it("imports a diagram, writes nothing for a bad one, and overwrites only when told to", async () => {
  const root = scratchFolder();
  const [chart, flow] = [join(root, "chart.mmd"), join(root, "flows/shop/flows.yaml")];
  async function imported(text: string, ...flags: string[]) {
    writeFileSync(chart, `graph TD\n${text}`);
    const { code, stdout } = await runSenda(["import", chart, "--tenant", "shop", "--root", root, "--json", ...flags]);
    return [code, JSON.parse(stdout).findings.map((finding) => finding.code)];
  }
  expect([await imported("a --> ["), existsSync(flow)]).toEqual([[1, ["syntax/not-mermaid"]], false]);
  expect(await imported("a[One] --> b[Two]")).toEqual([0, ["guessed/language"]]);
  expect(await imported("a[Three] --> b[Four]")).toEqual([1, ["schema/file-exists"]]);
  expect(readFileSync(flow, "utf8")).toContain("One");
  await imported("a[Three] --> b[Four]", "--force");
  expect(readFileSync(flow, "utf8")).toContain("Three");
});
