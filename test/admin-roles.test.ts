import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { adminApi, OPERATIONS, ROUTES, SERVER_ROUTES } from "#admin";
import { openApi, StaffRole, TokenRole } from "#protocol";
import { changeTenant } from "#store";
import { type Admin, startAdmin } from "./support/admin.ts";
import { cheapPasswords } from "./support/cheap-passwords.ts";

type Caller = Admin["anyone"];

let admin: Admin;
/** Each kind of credential that is good. */
const as: Record<string, Caller> = {};
/** And each that is not. */
const strangers: Record<string, Caller> = {};

beforeAll(cheapPasswords);
beforeAll(async () => {
  admin = await startAdmin();
  await admin.reindex();
  for (const role of StaffRole.options) as[role] = await admin.staff(role, [role]);
  as["another's owner"] = await admin.staff("theirs", ["owner"], ["other"]);
  as.operator = await admin.operator("operator");
  as["admin token"] = admin.token;

  const make = async (by: Caller, tenant: string, role: string) =>
    (await by("POST", `${tenant}/tokens`, { name: role, roles: [role] })).body;
  for (const role of TokenRole.options) as[`${role} token`] = admin.bearer((await make(as.owner, "shop", role)).token);
  as["operator's owner token"] = admin.bearer((await make(as.operator, "shop", "owner")).token);
  as["another's token"] = admin.bearer((await make(as["another's owner"], "other", "owner")).token);

  const revoked = await make(as.owner, "shop", "owner");
  await as.owner("DELETE", `shop/tokens/${revoked.id}`);
  const orphan = await make(await admin.staff("gone", ["owner"]), "shop", "owner");
  await as.owner("DELETE", "shop/accounts/gone");
  strangers.nobody = admin.anyone;
  strangers["revoked token"] = admin.bearer(revoked.token);
  strangers["removed owner's token"] = admin.bearer(orphan.token);
  strangers["wrong token with a good cookie"] = (method, path, body) =>
    as.owner(method, path, body, { authorization: "Bearer wrong" });
}, 60_000);
afterAll(() => admin.stop());

// A suspension takes no body, so it cannot be spoiled like the other writes.
afterEach(async () => {
  if (!admin.tenants.get("shop")?.isSuspended) return;
  await changeTenant(admin.ports, "shop", "active");
  await admin.ports.refresh("shop");
});

const OPERATORS = ["operator", "admin token"];
const OWNERS_IN_PERSON = [...OPERATORS, "owner"];
const OWNERS = [...OWNERS_IN_PERSON, "owner token", "operator's owner token"];
const OPS = [...OWNERS, "ops", "ops token"];
const EDITORS = [...OWNERS, "editor", "editor token"];
const STAFF = [...OPS, ...EDITORS];

/** Who may use a route, said apart from the table that is under test. A route that none of these names is the editor's. */
function allowedAt(method: string, path: string): string[] {
  if (!path.includes("{tenant}")) return OPERATORS;
  const [area = ""] = path.split("/").slice(5);
  if (["suspend", "resume"].includes(area)) return OPERATORS;
  if (["", "accounts", "invitations", "tokens"].includes(area)) return method === "GET" ? OWNERS : OWNERS_IN_PERSON;
  if (["log", "settings", "logo", "leads", "export-all"].includes(area) || path.endsWith("/analytics/mail"))
    return OWNERS;
  if (["sessions", "export", "misses", "unanswered", "team", "saved-replies"].includes(area)) return OPS;
  if (area === "conversions") return [...STAFF, "orders token"];
  const isForAll =
    path.includes("/images/") || ["map", "analytics", "stock", "feed", "health", "labels"].includes(area);
  return isForAll ? STAFF : EDITORS;
}

const pathOf = (path: string, tenant: string, id = "missing") =>
  path.replace("{tenant}", tenant).replace(/\{\w+\}/g, id);

/** No write takes an empty list, so a request that is let in changes nothing. */
const spoiledBody = (method: string) => (method === "GET" ? undefined : []);

async function statusesOf(callers: Record<string, Caller>, method: string, path: string) {
  const statuses: Record<string, number> = {};
  for (const [name, call] of Object.entries(callers))
    statuses[name] = (await call(method, path, spoiledBody(method))).status;
  return statuses;
}

const forEach = (callers: object, status: (name: string) => number) =>
  Object.fromEntries(Object.keys(callers).map((name) => [name, status(name)]));

const WITH_ROLES = [...ROUTES, ...SERVER_ROUTES].map(({ operation }) => operation);

describe.each(WITH_ROLES.map(({ method, path }) => [method.toUpperCase(), path]))("%s %s", (method, path) => {
  const [here, body] = [pathOf(path, "shop"), spoiledBody(method)];

  it("lets in its roles, and gives every other credential a 403", async () => {
    const statuses = await statusesOf(as, method, here);
    const open = statuses["admin token"];
    expect([200, 204, 400, 404, 422]).toContain(open);
    expect(statuses).toEqual(forEach(as, (name) => (allowedAt(method, path).includes(name) ? open : 403)));
  });

  it("gives a 401 to a stranger, and to a token that is wrong or has ended", async () => {
    expect(await statusesOf(strangers, method, here)).toEqual(forEach(strangers, () => 401));
  });

  it("answers alike for another tenant and for one that does not exist", async () => {
    for (const call of [as.owner, as["owner token"], admin.anyone]) {
      const [real, unreal] = [
        await call(method, pathOf(path, "other"), body),
        await call(method, pathOf(path, "nobody"), body),
      ];
      expect([401, 403]).toContain(real.status);
      expect(unreal.text).toBe(real.text);
    }
  });

  if (method !== "GET")
    it("refuses a cookie without its CSRF token", async () => {
      expect((await as.owner(method, here, {}, { "x-csrf-token": "" })).body).toMatchObject({
        status: 403,
        code: "csrf",
      });
    });

  if (path.includes("/sessions/{id}"))
    it("does not find another tenant's session under this one", async () => {
      const { id, resume } = await admin.customer("other");
      const valid = {
        replies: { text: "hello" },
        notes: { text: "hello" },
        assign: { assignee: null },
        seen: { turn: 0 },
        approval: { approved: true, basis: "any" },
      }[path.split("/").at(-1) ?? ""];
      const answer = await as.owner(method, pathOf(path, "shop", id), method === "GET" ? undefined : (valid ?? {}));
      expect(answer.status).toBe(404);
      expect((await resume()).body.turn).toBe(0);
    });
});

describe("a route that needs no role", () => {
  const open = OPERATIONS.filter(({ id }) => !WITH_ROLES.some((operation) => operation.id === id));
  const FOR_ANYONE = [
    ...["getSetUp", "setUp", "signIn", "readInvitation", "acceptInvitation"],
    ...["canMailLinks", "forgotPassword", "readResetLink", "useResetLink", "confirmEmail"],
  ];

  it.each(open.map(({ id, method, path }) => [id, method.toUpperCase(), path]))(
    "such as %s is for anyone on the console's own page, or else for one's own account",
    async (id, method, path) => {
      if (FOR_ANYONE.includes(id)) {
        const { status, body } = await admin.anyone(method, path, spoiledBody(method), {
          "sec-fetch-site": "cross-site",
        });
        return expect([status, body.code]).toEqual(method === "GET" ? [200, undefined] : [403, "csrf"]);
      }
      const tokens = Object.fromEntries(Object.entries(as).filter(([name]) => name.endsWith("token")));
      const { nobody, "revoked token": revoked } = strangers;
      expect(await statusesOf({ nobody, revoked }, method, path)).toEqual({ nobody: 401, revoked: 401 });
      expect(await statusesOf(tokens, method, path)).toEqual(forEach(tokens, () => (id === "getMe" ? 200 : 401)));
    },
  );
});

it("serves no route that is missing from the tables which these tests are made from", () => {
  const served = (router) =>
    router.stack.flatMap(({ route, handle }) =>
      route ? Object.keys(route.methods).map((method) => `${method} ${route.path}`) : served(handle),
    );
  const listed = OPERATIONS.map(({ method, path }) => `${method} ${path.replace(/\{(\w+)\}/g, ":$1")}`);
  expect(served(adminApi(admin.ports)).sort()).toEqual(listed.sort());
});

it("describes every route once in the OpenAPI document", () => {
  const { paths } = openApi("test", OPERATIONS) as { paths: Record<string, Record<string, { operationId: string }>> };
  const ids = Object.values(paths).flatMap((methods) => Object.values(methods).map(({ operationId }) => operationId));
  expect(new Set(ids).size).toBe(OPERATIONS.length);
  expect(ids).toEqual(expect.arrayContaining(["signIn", ...ROUTES.map(({ operation }) => operation.id)]));
});

it("shuts the token's door while no token is set", async () => {
  const shut = await startAdmin(undefined, { token: undefined });
  for (const authorization of ["Bearer undefined", "Bearer ", "Bearer"])
    expect((await shut.anyone("GET", "shop/map", undefined, { authorization })).status).toBe(401);
  await shut.stop();
});
