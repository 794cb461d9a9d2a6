import { expect, it } from "vitest";
import { customer } from "../support/customer.ts";
import { scratchFolder, startServer } from "../support/serve.ts";
import { chain, SHOP, shopWith, writeProject } from "../support/shop.ts";

const env = { SENDA_RATE_LIMIT: "off" };

it("has kept every turn that it answered when it is killed under load", async () => {
  const root = writeProject({ shop: chain(300) });
  const first = await startServer({ root, env });
  const customers = await Promise.all(Array.from({ length: 8 }, () => customer(first.url)));
  let total = 0;
  const answered = await Promise.all(
    customers.map(async (ana) => {
      for (let turn = 0; turn < 300; turn++) {
        if (!(await ana.press({ [`q${turn}`]: true }).catch(() => null))) return turn;
        if (++total === 200) void first.kill();
      }
      throw new Error("The server outlived its kill.");
    }),
  );

  const second = await startServer({ root, env, dataDir: first.dataDir });
  for (const [index, ana] of customers.entries()) {
    const { turn, state } = (await ana.resume(second.url)).body;
    expect([answered[index], (answered[index] ?? 0) + 1]).toContain(turn);
    expect(Object.keys(state.facts)).toHaveLength(turn);
  }
  expect(await second.stop()).toBe(0);
});

it("applies every message when two servers get them for one session at once", async () => {
  const options = { root: writeProject({ shop: chain(40) }), env, dataDir: scratchFolder() };
  const servers = await Promise.all([startServer(options), startServer(options)]);
  const ana = await customer(servers[0].url);
  const sends = Array.from({ length: 40 }, (_, at) =>
    servers.map(({ url }) => ana.send({ message_id: `m${at}`, answers: { [`q${at}`]: true } }, url)),
  );
  const answers = await Promise.all(sends.flat());
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200]));
  expect((await ana.resume()).body).toMatchObject({ turn: 40, state: { status: "completed" } });
  await Promise.all(servers.map(({ stop }) => stop()));
});

it("lets a conversation finish on its own version after the node where it waits is renamed", async () => {
  const root = writeProject({ shop: SHOP });
  const first = await startServer({ root });
  const ana = await customer(first.url, "shop", { answers: { location: "outdoor" } });
  await first.stop();

  writeProject(
    { shop: shopWith("flows.yaml", "to: nest,", "to: hole,", shopWith("flows.yaml", "  nest:", "  hole:")) },
    root,
  );
  const second = await startServer({ root, dataDir: first.dataDir });
  const { state } = await ana.press({ can_find_nest: false }, second.url);
  expect(state).toMatchObject({ path: ["location", "nest", "bait"], flow_version: ana.first.state.flow_version });
  expect((await customer(second.url, "shop", { answers: { location: "outdoor" } })).first.state.current_node).toBe(
    "hole",
  );
  await second.stop();
});
