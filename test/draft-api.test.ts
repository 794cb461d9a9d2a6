import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { noModel, scriptedModel } from "#model";
import { editing } from "../packages/drafter/src/fixtures/bikes.ts";
import { answering, LINER, POOL_DESCRIPTION, POOL_PRODUCTS } from "../packages/drafter/src/fixtures/replies.ts";
import { type Admin, startAdmin } from "./support/admin.ts";
import { shopWith } from "./support/shop.ts";

let admin: Admin;
beforeAll(async () => {
  admin = await startAdmin();
  const model = scriptedModel(Object, () => editing(["top", "greeting", "{ en: Welcome, es: Bienvenido }"]));
  Object.assign(admin.ports.tenant("shop"), { model });
  Object.assign(admin.ports.tenant("other"), { model: noModel() });
}, 60_000);
afterAll(() => admin.stop());

const read = async (path: string) => (await admin.token("GET", path)).body;

async function settled(id: string) {
  await expect
    .poll(async () => (await read(`shop/drafts/${id}`)).running, { timeout: 120_000, interval: 300 })
    .toBe(false);
  return read(`shop/drafts/${id}`);
}

it("publishes an approved draft through the gate, and never over a version that nobody saw", {
  timeout: 300_000,
}, async () => {
  const editor = await admin.staff("eva", ["editor"]);
  const request = { description: "Say welcome", message_id: "one" };
  const { id } = (await editor("POST", "shop/drafts", request)).body;
  expect(await editor("POST", "shop/drafts", request)).toMatchObject({ status: 202, body: { id } });
  const approve = (hash: string) => editor("POST", `shop/drafts/${id}/decision`, { action: "approve", hash });
  const first = await settled(id);
  expect((await admin.token("GET", `other/drafts/${id}`)).status).toBe(404);

  const sources = shopWith("flows.yaml", "Call now.", "Call a vet now.");
  await editor("POST", "shop/versions", { sources, base: (await read("shop/versions")).live });
  await approve(first.hash);
  const second = await settled(id);
  expect(second).toMatchObject({ status: "waiting", notice: { code: "files_changed" } });
  expect(await approve(first.hash)).toMatchObject({ status: 409, body: { code: "draft_changed" } });

  await approve(second.hash);
  expect(await settled(id)).toMatchObject({ status: "written", approved_by: "eva" });
  await approve(second.hash);
  const { live, items } = await read("shop/versions");
  expect(items).toHaveLength(3);
  expect((await read(`shop/versions/${live}`)).sources["flows.yaml"]).toMatch(/Welcome[\s\S]*Call a vet now/);
});

it("says so when there is no model, or a file cannot be used", async () => {
  expect(await read("other/drafts")).toMatchObject({ model: { fit: "none" }, items: [] });
  expect((await admin.token("POST", "other/drafts", { description: "x" })).body.code).toBe("no_model");
  const from = [{ name: "a.pdf", base64: btoa("%PDF-1.7") }];
  expect((await admin.token("POST", "shop/drafts", { description: "x", from })).body).toMatchObject({
    status: 422,
    detail: expect.stringContaining("a.pdf"),
  });
});

it("names the safety rule that a waiting draft would lose, and publishes it only when that is accepted", async () => {
  Object.assign(admin.ports.tenant("shop"), { model: scriptedModel(Object, () => editing(["top", "safety", ""])) });
  const { id } = (await admin.token("POST", "shop/drafts", { description: "Simplify" })).body;
  const { cautions, hash } = await settled(id);
  expect(cautions.lost).toMatchObject([{ kind: "safety", name: "pets", products: ["nest_powder"] }]);
  async function approve(accept?: string[]) {
    await admin.token("POST", `shop/drafts/${id}/decision`, { action: "approve", hash, accept });
    return settled(id);
  }
  expect(await approve()).toMatchObject({ status: "waiting", notice: { detail: expect.stringContaining("pets") } });
  expect((await approve(["pets"])).status).toBe("written");
});

describe("a tenant with no files, whose catalogue is only in an editor's draft", () => {
  const changes = { "products.csv": POOL_PRODUCTS };

  async function drafted(tenant: string, request: object) {
    await admin.token("POST", "", { name: tenant });
    Object.assign(admin.ports.tenant(tenant), { model: scriptedModel(Object, answering(LINER)) });
    const editor = await admin.staff(`${tenant}-editor`, ["editor"], [tenant]);
    await editor("PUT", `${tenant}/draft`, { revision: 0, base: null, changes });
    const { id } = (await editor("POST", `${tenant}/drafts`, { description: POOL_DESCRIPTION, ...request })).body;
    const path = `${tenant}/drafts/${id}`;
    async function settled() {
      await expect.poll(async () => (await editor("GET", path)).body.running, { timeout: 120_000 }).toBe(false);
      return (await editor("GET", path)).body;
    }
    const { hash, rules } = await settled();
    const decide = (decision: object) => editor("POST", `${path}/decision`, { hash, ...decision });
    expect(await decide({ action: "approve" })).toMatchObject({ status: 409, body: { code: "rules_undecided" } });
    for (const rule of rules) expect((await decide({ action: "rules", confirm: [rule.id] })).status).toBe(202);
    await decide({ action: "approve" });
    return { editor, path, draft: await settled() };
  }

  it("gets the flow in that draft, which nobody else sees, and nothing is published", {
    timeout: 300_000,
  }, async () => {
    const { editor, path, draft } = await drafted("pools", { into: "editor" });
    expect(draft.status).toBe("written");
    expect((await editor("GET", "pools/draft")).body.changes).toEqual({ ...draft.after, ...changes });
    expect((await read("pools/versions")).live).toBeNull();
    expect([(await read("pools/drafts")).items, (await read(path)).code]).toEqual([[], "unknown_draft"]);
    expect((await admin.token("POST", `${path}/decision`, { action: "reject" })).status).toBe(404);
  });

  it("publishes the catalogue with the flow, and says so", { timeout: 300_000 }, async () => {
    const { draft } = await drafted("spas", {});
    expect(draft.left_out).toContainEqual(expect.objectContaining({ code: "part/draft-unpublished" }));
    expect((await read(`spas/versions/${(await read("spas/versions")).live}`)).sources).toMatchObject(changes);
  });
});
