import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { OPERATIONS, ROUTES } from "#admin";
import { openApi } from "#protocol";
import { type Admin, startAdmin } from "./support/admin.ts";

let admin: Admin;
let as: Record<string, Admin["anyone"]>;

beforeAll(async () => {
  admin = await startAdmin();
  await admin.reindex();
  const [ops, editor, owner, stranger] = await Promise.all([
    admin.staff("ops", ["ops"]),
    admin.staff("editor", ["editor"]),
    admin.staff("owner", ["owner"]),
    admin.staff("stranger", ["owner"], ["other"]),
  ]);
  as = { ops, editor, owner, stranger };
}, 60_000);
afterAll(() => admin.stop());

/** Who may use a route, said apart from the table that is under test. A route that none of these names is the editor's. */
function allowedAt(path: string): string[] {
  const [area = ""] = path.split("/").slice(5);
  if (["accounts", "log", "settings", "logo"].includes(area)) return ["owner"];
  if (area === "leads" || path.endsWith("/analytics/mail")) return ["owner"];
  if (["sessions", "export", "misses", "unanswered", "team", "saved-replies"].includes(area)) return ["ops", "owner"];
  return path.includes("/images/") ||
    ["map", "analytics", "stock", "feed", "conversions", "health", "labels"].includes(area)
    ? ["ops", "editor", "owner"]
    : ["editor", "owner"];
}

const pathOf = (path: string, tenant: string, id = "missing") =>
  path.replace("{tenant}", tenant).replace(/\{\w+\}/g, id);

describe.each(ROUTES.map(({ operation }) => [operation.method.toUpperCase(), operation.path]))(
  "%s %s",
  (method, path) => {
    const here = pathOf(path, "shop");
    // No write takes this body, so a request that is let in changes nothing.
    const body = method === "GET" ? undefined : [];

    it("lets in its roles and the token, and gives every other role a 403", async () => {
      const statuses: Record<string, number> = { token: (await admin.token(method, here, body)).status };
      for (const [name, call] of Object.entries(as)) statuses[name] = (await call(method, here, body)).status;
      const open = statuses.token ?? 0;
      expect([200, 204, 400, 404]).toContain(open);
      const expected = Object.keys(as).map((name) => [name, allowedAt(path).includes(name) ? open : 403]);
      expect(statuses).toEqual({ token: open, ...Object.fromEntries(expected) });
    });

    it("gives a 401 with no account, or with a wrong token", async () => {
      expect((await admin.anyone(method, here, body)).status).toBe(401);
      expect((await as.owner?.(method, here, body, { authorization: "Bearer wrong" }))?.status).toBe(401);
    });

    it("answers alike for another tenant and for one that does not exist", async () => {
      for (const call of [as.owner, admin.anyone] as Admin["anyone"][]) {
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
        expect((await as.owner?.(method, here, {}, { "x-csrf-token": "" }))?.body).toMatchObject({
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
        const answer = await as.owner?.(method, pathOf(path, "shop", id), method === "GET" ? undefined : (valid ?? {}));
        expect(answer?.status).toBe(404);
        expect((await resume()).body.turn).toBe(0);
      });
  },
);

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
