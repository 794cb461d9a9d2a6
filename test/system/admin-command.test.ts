import { afterAll, expect, it, onTestFinished } from "vitest";
import { eventually } from "../support/eventually.ts";
import { scratchFolder, spawnSenda, startServer } from "../support/serve.ts";
import { SHOP, writeProject } from "../support/shop.ts";

const root = writeProject({ shop: SHOP, other: SHOP });
const dataDir = scratchFolder();
const server = await startServer({ root, dataDir });
afterAll(() => server.stop());

async function user(args: string, input: string | Buffer = "") {
  const { child, output, closed } = spawnSenda(["user", ...args.split(" "), "--root", root], {
    SENDA_DATA_DIR: dataDir,
  });
  child.stdin.end(input);
  return { code: await closed, ...output };
}

const post = (path: string, body: object) =>
  fetch(`${server.url}/v1/admin/${path}`, { method: "POST", body: JSON.stringify(body) });
const signIn = async (password: string) => (await post("sign-in", { name: "night", password })).status;

it("prints a set-up link after the addresses, which makes the first account", async () => {
  const link = () => /\/chat\/shop.*\/admin\/set-up#token=(\S+)/s.exec(server.output.stdout)?.[1];
  await eventually(link).toBeDefined();
  expect((await post("set-up", { token: link(), name: "first", password: "a long password" })).status).toBe(201);
});

it("manages an account beside a running server, with passwords from files as people save them", {
  timeout: 240_000,
}, async () => {
  expect(await user("add Night --tenant shop --role editor,ops", "\uFEFFcontraseña one\r\n")).toMatchObject({
    code: 0,
    stdout: "Added night: ops, editor in shop.\n",
  });
  expect(await signIn("contraseña one")).toBe(200);

  await Promise.all([
    user("password night", Buffer.from("\uFEFFcontraseña two\r\n", "utf16le")),
    user("role night --tenant other --role owner"),
  ]);
  expect([await signIn("contraseña one"), await signIn("contraseña two")]).toEqual([401, 200]);
  const { accounts } = JSON.parse((await user("list --json")).stdout);
  expect(accounts.at(-1)).toEqual({
    name: "night",
    created_at: expect.any(String),
    tenants: [
      { tenant: "shop", roles: ["ops", "editor"] },
      { tenant: "other", roles: ["owner"] },
    ],
  });

  await user("remove night");
  expect(await signIn("contraseña two")).toBe(401);
});

it("makes and unmakes an operator, and asks which of two namesakes is meant", { timeout: 240_000 }, async () => {
  const password = "a long password";
  const me = async (name: string, tenant?: string) => (await post("sign-in", { name, password, tenant })).json();
  await Promise.all([
    user("add root --operator", password),
    user("add twin --tenant shop --role ops", password),
    user("add twin --tenant other --role editor", password),
    user("operator first --revoke"),
  ]);
  expect([await me("root"), await me("first")]).toMatchObject([{ operator: true }, { operator: false }]);

  const [promoted, ...refused] = await Promise.all([
    user("operator first"),
    user("remove twin"),
    user("operator twin"),
  ]);
  expect([promoted.code, ...refused.map(({ code }) => code)]).toEqual([0, 2, 2]);
  await user("remove twin --of shop");
  expect([await me("first"), await me("twin", "shop")]).toMatchObject([
    { operator: true },
    { tenants: [{ tenant: "other" }] },
  ]);
});

it("says at its start how to make an operator, where there are accounts and none is one", async () => {
  await Promise.all([user("remove root"), user("operator first --revoke")]);
  const upgraded = await startServer({ root, dataDir });
  onTestFinished(async () => void (await upgraded.stop()));
  await eventually(() => upgraded.output.stderr).toContain("senda user operator");
});

it.each([
  ["add day --role ops", "a long password", "The tenants are: other, shop"],
  ["add day --role ops --tenant shop", "short", "at least 10 characters"],
  ["add day --role ops --tenant shop", Buffer.from("contraseña one", "latin1"), "not UTF-8"],
  ["add day --role ops --tenant shop", Buffer.from("a long password", "utf16le"), "not UTF-8"],
])("exits 2 with the cause for `user %s`", async (args, input, cause) => {
  expect(await user(args, input)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});
