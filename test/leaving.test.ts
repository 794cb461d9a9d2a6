import { createHash } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { Accounts } from "#admin";
import { audit } from "#release";
import { beginErasure, Fence, readRegister, StoreUnavailable } from "#store";
import { movingByApi } from "../packages/cli/src/backup/moving-by-api.ts";
import { withRedactedSources } from "../packages/privacy/src/copies/sign-redaction.ts";
import { type Admin, gives, startAdmin } from "./support/admin.ts";
import { textOfExport } from "./support/leaving-contract.ts";
import { scratchFolder } from "./support/serve.ts";
import { DESK, SHOP } from "./support/shop.ts";

const OTHER_SECRET = "the secret of the other server";

let first: Admin;
let file: Buffer;
let ids: string[];

beforeAll(async () => {
  first = await startAdmin();
  const customers = [await first.customer(), await first.customer()];
  for (const one of customers) await one.say("in my kitchen", gives("location", "indoor", "kitchen"));
  ids = customers.map(({ id }) => id);
  await first.customer("other");
  file = (await first.token("GET", "shop/export-all")).bytes;
});
afterAll(() => first.stop());

/** A server with another secret, and one tenant of its own. */
async function otherServer() {
  const admin = await startAdmin({ native: SHOP });
  onTestFinished(admin.stop);
  const secrets = { secret: OTHER_SECRET };
  const ports = { ...admin.ports, ...secrets, auditSecrets: secrets, root: admin.root };
  Object.assign(admin.ports, { moving: movingByApi(ports, scratchFolder()) });
  return { ...admin, upload: (bytes: Buffer) => admin.token("POST", "/v1/admin/imports", bytes) };
}

const packed = (lines: object[]) => gzipSync(lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
const linesOf = (bytes: Buffer) =>
  gunzipSync(bytes)
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** The export as someone who knows its format could change it. */
function edited(change: (lines: ReturnType<typeof linesOf>) => object[]) {
  const lines = change(linesOf(file).slice(0, -1));
  return packed([
    ...lines,
    {
      sha256: createHash("sha256")
        .update(gunzipSync(packed(lines)))
        .digest("hex"),
    },
  ]);
}
const withEntry = (key: string, body = "{}") => edited((lines) => [...lines, { key, body: btoa(body) }]);
const withHead = (more: object) => edited(([head, ...rest]) => [{ ...head, ...more }, ...rest]);
const withSession = (from: string, to: string) =>
  edited((lines) =>
    lines.map((line) =>
      line.key?.endsWith(`sessions/${ids[0]}.json`)
        ? { ...line, body: Buffer.from(`${Buffer.from(line.body, "base64")}`.replace(from, to)).toString("base64") }
        : line,
    ),
  );

describe("an export", () => {
  it("is logged, and holds no signature of the server's and nothing of another tenant", async () => {
    const macs = [...(await first.stored("tenants/shop/sessions")).matchAll(/"mac":"(.+?)"/g)].map(([, mac]) => mac);
    expect(macs).toHaveLength(4);
    for (const text of [...macs, "tenants/other", first.ports.secret]) expect(textOfExport(file)).not.toContain(text);
    expect((await first.token("GET", "shop/log")).body.items).toMatchObject([{ action: "exportTenant" }]);
  });

  it("keeps a broken chain broken, at the same turn", async () => {
    const broken = await startAdmin();
    onTestFinished(broken.stop);
    const [one] = [await broken.customer(), await broken.customer()];
    await one.say("in my kitchen", gives("location", "indoor", "kitchen"));
    await one.send({ action: "back" });
    const key = `tenants/shop/sessions/${one.id}.json`;
    const { objects } = broken.ports;
    await objects.put(key, Buffer.from(`${(await objects.get(key))?.body}`.replace("in my kitchen", "in my cellar")));
    const second = await otherServer();
    expect((await second.upload((await broken.token("GET", "shop/export-all")).bytes)).status).toBe(201);
    const { faults, sessions } = await audit(second.ports, OTHER_SECRET, ["shop"]);
    expect({ faults, sessions }).toMatchObject({
      sessions: 2,
      faults: [{ session_id: one.id, kind: "altered", turn: 1 }],
    });
  });
});

describe("an import", () => {
  it("brings photos, and signs a version's erasure anew unless that was forged", async () => {
    const source = await startAdmin({ shop: DESK, other: SHOP });
    onTestFinished(source.stop);
    const one = await source.customer();
    const picture = await sharp({ create: { width: 8, height: 8, channels: 3, background: "red" } })
      .jpeg()
      .toBuffer();
    await one.send({ action: "handoff" });
    expect((await one.call("POST", "/photos", picture)).status).toBe(200);
    const { versions, secret } = source.ports;
    for (const [tenant, signer] of [
      ["shop", secret],
      ["other", "a forger's secret"],
    ]) {
      const document = versions.of(tenant).at((await versions.pointer(tenant)).version);
      const sources = (held) => ({ ...held.sources, "examples.yaml": "# redacted\n" });
      await document.update((held) => withRedactedSources({ secret: signer }, tenant, held, sources(held)));
    }
    const second = await otherServer();
    for (const tenant of ["shop", "other"])
      await second.upload((await source.token("GET", `${tenant}/export-all`)).bytes);
    expect(await second.stored("tenants/shop/photos/")).toContain(one.id);
    expect(await second.stored("tenants/shop/photos/")).toBe(await source.stored("tenants/shop/photos/"));
    const { faults } = await audit(second.ports, OTHER_SECRET, ["shop", "other"]);
    expect(faults).toMatchObject([{ tenant: "other", kind: "version" }]);
  });

  it("refuses a file whole, with its cause", async () => {
    const second = await otherServer();
    const before = await second.stored();
    const flipped = Buffer.from(file);
    flipped[file.length >> 1] ^= 1;
    const cases: Record<string, Buffer[]> = {
      export_damaged: [
        file.subarray(0, -4),
        file.subarray(0, file.length >> 1),
        flipped,
        packed(linesOf(file).slice(0, -1)),
        packed(linesOf(file).toSpliced(2, 1)),
        Buffer.concat([file, file]),
        Buffer.from("name,price\n"),
        Buffer.alloc(0),
        withHead({ settings: { text: "origins: 7: [" } }),
      ],
      not_an_export: [packed([{ hello: "world" }]), packed([]), withHead({ tenant: "../shop" })],
      export_is_backup: [packed([{ format: 1, kind: "senda-backup", at: "2030" }])],
      export_too_new: [withHead({ format: 2 }), withSession('"format":2', '"format":9')],
      export_not_own: [
        ...["accounts/eve.json", "tenants.json", "tenants/native/live.json", "tenants/shop/../native/live.json"],
        ...["tenants/%73hop/live.json", "pending/index/1.native.shop.0.json", "scheduled/native/1.a.1.json"],
        ...["tenants/shop/settings.json", "tenants/shop/tokens/mine.json"],
      ]
        .map((key) => withEntry(key))
        .concat(withSession('"tenant":"shop"', '"tenant":"native"')),
      export_name_taken: [
        edited(([head]) => [{ ...head, tenant: "native" }]),
        edited(([head]) => [{ ...head, tenant: "Native" }]),
      ],
    };
    for (const [code, files] of Object.entries(cases))
      for (const [at, each] of files.entries())
        expect((await second.upload(each)).body.code, `${code} ${at}`).toBe(code);
    expect(await second.stored()).toBe(before);
  });

  it("serves nothing when it is cut short, and can be run again", async () => {
    const second = await otherServer();
    const { objects } = second.ports;
    const put = objects.put;
    const failing = vi
      .spyOn(objects, "put")
      .mockImplementation((key, ...rest) =>
        key.includes("/versions/") ? Promise.reject(new StoreUnavailable("down")) : put(key, ...rest),
      );
    expect((await second.upload(withEntry("tenants/shop/left-over.json"))).status).toBe(503);
    expect((await second.anyone("GET", "/v1/tenants/shop")).status).toBe(404);
    expect((await second.token("GET", "/v1/admin/tenants")).body.items).toMatchObject([
      { name: "native", state: "active", is_live: true },
      { name: "shop", state: "importing" },
    ]);
    failing.mockRestore();
    await objects.put("tenants/shop/left-over.json", Buffer.from("{}"));
    expect((await second.upload(file)).body).toEqual({ tenant: "shop", sessions: 2, secrets: [] });
    expect(await second.stored()).not.toContain("left-over");
    expect(await audit(second.ports, OTHER_SECRET, ["shop"])).toMatchObject({ passed: true, turns: 4 });
    expect((await second.token("GET", "shop/sessions?q=kitchen")).body.items).toHaveLength(2);
  });

  it("signs no turn that was edited in the file, and takes the settings as an owner's", async () => {
    const second = await otherServer();
    await second.upload(withSession("in my kitchen", "in my cellar"));
    expect((await audit(second.ports, OTHER_SECRET, ["shop"])).faults).toMatchObject([{ session_id: ids[0], turn: 1 }]);

    const third = await otherServer();
    const text = "model: openai:gpt\nwebhook: { url: 'https://shop.test/hook', secret_env: SENDA_SECRET }\n";
    expect((await third.upload(withHead({ settings: { text } }))).body.secrets).toEqual(["webhook.secret"]);
    expect((await third.token("GET", "shop/settings")).text).not.toMatch(/SENDA_SECRET|openai/);
  });
});

describe("a suspended tenant", () => {
  it("refuses customers in their language, lets staff read, export and recall, and goes on when resumed", async () => {
    const admin = await startAdmin();
    onTestFinished(admin.stop);
    const owner = await admin.staff("olga", ["owner"]);
    const [one, leaving] = [await admin.customer("shop", { language: "es" }), await admin.customer()];
    expect((await owner("POST", "shop/suspend")).status).toBe(403);
    expect((await admin.token("POST", "shop/suspend")).status).toBe(204);

    const refused = {
      code: "suspended",
      language: "es",
      emergency_line: { text: expect.stringContaining("Call now.") },
    };
    expect(await one.send({ text: "mi perro comió el cebo" })).toMatchObject(refused);
    expect((await one.call("POST", "/voice-notes", Buffer.from("x"))).body).toMatchObject(refused);
    expect((await admin.anyone("POST", "/v1/tenants/shop/sessions", { language: "es" })).body).toMatchObject(refused);
    expect((await leaving.call("DELETE", "")).status).toBe(204);
    expect((await (await admin.customer("other")).resume()).status).toBe(200);

    expect((await owner("GET", one.at)).status).toBe(200);
    expect((await owner("GET", "shop/export-all")).status).toBe(200);
    expect((await owner("PUT", "shop/stock", { items: [{ id: "dry_bait", withdrawn: true }] })).status).toBe(200);
    expect((await owner("POST", `${one.at}/replies`, { text: "Hola" })).body.code).toBe("suspended");
    expect((await owner("POST", "shop/resume")).status).toBe(403);
    await admin.token("POST", "shop/resume");
    expect((await one.send({ answers: { location: "indoor" } })).turn).toBe(1);
  });
});

describe("an erasure", () => {
  it("must be confirmed, and takes the tenant's rows, counters and grants, and no other's", async () => {
    const admin = await startAdmin();
    onTestFinished(admin.stop);
    const { index, objects } = admin.ports;
    const owner = await admin.staff("olga", ["owner"]);
    await admin.staff("both", ["ops"], ["shop", "other"]);
    const [kept] = [await admin.customer("other"), await admin.customer()];
    await admin.reindex();
    const count = (tenant: string) => index.count("calls", new Date(2100, 0), tenant);
    await Promise.all([count("shop"), count("other")]);
    await objects.put("drafting.json", Buffer.from(JSON.stringify({ format: 1, tenants: ["shop", "other"] })));

    for (const query of ["", "?confirm=other"]) expect((await owner("DELETE", `shop${query}`)).status).toBe(400);
    expect((await admin.token("DELETE", "nobody?confirm=nobody")).status).toBe(404);
    const { generation } = await index.state();
    expect((await owner("DELETE", "shop?confirm=shop")).status).toBe(204);

    expect(await admin.stored()).not.toMatch(/olga|"shop"|[/.]shop[/.]/);
    expect((await new Accounts(admin.ports).get("both"))?.grants).toEqual([{ tenant: "other", roles: ["ops"] }]);
    expect([await count("shop"), await count("other")]).toEqual([1, 2]);
    expect((await index.list({ tenant: "shop", limit: 10 })).items).toEqual([]);
    expect((await admin.token("GET", "other/sessions")).body.items).toMatchObject([{ session_id: kept.id }]);
    expect([(await index.latest())?.tenant, (await index.state()).generation]).toEqual([undefined, generation]);
  });

  it("lets no write that was under way bring anything back, until a new tenant has the name", async () => {
    const admin = await startAdmin();
    onTestFinished(admin.stop);
    const fence = new Fence(admin.ports.objects);
    await beginErasure(admin.ports, "shop");
    fence.follow(await readRegister(fence.objects));
    const write = (key: string) => fence.objects.put(key, Buffer.from("{}"));
    for (const key of ["tenants/shop/reviews/a/b.json", "pending/index/1.shop.a.0.json", "scheduled/shop/1.a.0.json"])
      await expect(write(key)).rejects.toThrow(StoreUnavailable);
    await write("tenants/shop2/x.json");
    await admin.token("DELETE", "shop?confirm=shop");
    await expect(write("tenants/shop/x.json")).rejects.toThrow(StoreUnavailable);
    await admin.token("POST", "/v1/admin/tenants", { name: "shop" });
    await expect(write("tenants/shop/x.json")).resolves.toEqual(expect.any(String));
  });
});
