import { setTimeout as sleep } from "node:timers/promises";
import { hashSources } from "#flow";
import { modelServer } from "../support/model-server.ts";
import { DESK, SHOP, shopWith, writeProject } from "../support/shop.ts";
import { launchSenda, p99Of, post } from "./load.ts";
import type { Ratio } from "./measure.ts";

const TOKEN = "the-token-of-this-benchmark";
/** The most that one address may type. */
const TEXT_EVERY_MS = 510;
const LOUD = shopWith(
  "flows.yaml",
  "max_length: 60, keep: true, sensitive: true, only_when_asked: true",
  "sensitive: true",
  DESK,
);

let counter = 0;
const word = () =>
  (++counter * 2_654_435_761)
    .toString(26)
    .replace(/\d/g, (digit) => "qrstuvwxyz"[digit])
    .slice(-8);
const address = () => `10.${(++counter >> 16) & 255}.${(counter >> 8) & 255}.${counter & 255}`;
/** A new name, new phone numbers to mask and new words to index, up to the limit of a message. */
const worstText = () =>
  [word(), word(), ...Array.from({ length: 440 }, (_, at) => (at % 60 ? word() : 1_100_000_000 + ++counter))]
    .join(" ")
    .slice(0, 4_000);

/** Each question leads to two more, down to the endings. */
function tree(size: number) {
  const node = (at: number) => {
    const field = `q${Math.floor(Math.log2(at))}`;
    const edges = [`when: { ${field}: true }, to: n${2 * at}`, `otherwise: true, to: n${2 * at + 1}`];
    const ways = edges.map((edge, way) => `{ ${edge}, example_message: it is way ${way} }`).join(", ");
    return `  n${at}: ${2 * at < size ? `{ ask: ${field}, text: Q${at}?, edges: [${ways}] }` : "{ say: Done. }"}`;
  };
  const fields = Array.from(
    { length: Math.floor(Math.log2(size)) },
    (_, at) => `  q${at}: { type: boolean, label: Q${at} }`,
  );
  const nodes = Array.from({ length: size }, (_, at) => node(at + 1));
  return {
    "flows.yaml": ["format: 1\nname: Tree\nlanguages: [en]\nstart: n1\nfields:", ...fields, "nodes:", ...nodes].join(
      "\n",
    ),
  };
}

export default async function measure(): Promise<Ratio[]> {
  const model = await modelServer(({ text }) => {
    const name = text.slice(0, 17);
    return { route: "diagnose", updates: [{ field: "name", value: name, quote: name, certain: true }] };
  });
  const root = writeProject({ shop: SHOP, loud: LOUD, large: tree(3) });
  const limited = { SENDA_RATE_LIMIT: "on", SENDA_TRUST_PROXY: "on", SENDA_ADMIN_TOKEN: TOKEN };
  const senda = await launchSenda(root, { ...limited, SENDA_MODEL: "openai:test", SENDA_MODEL_BASE_URL: model.url });

  async function session(tenant: string) {
    const sessions = `${senda.url}/v1/tenants/${tenant}/sessions`;
    const { session_id, token } = await post(sessions, {}, "", address());
    return (message: object, from = address()) =>
      post(`${sessions}/${session_id}/messages`, { message_id: `m${++counter}`, ...message }, token, from);
  }

  const p99While = (work: Promise<unknown>) => p99Of(customers, work);

  const customers = [];
  for (let count = 0; count < 1_000; count++) customers.push(await session("shop"));
  await p99While(sleep(5_000));
  // A conversation fills up, so there are two, and both are long already.
  const chats = [await session("loud"), await session("loud")];
  const loud = (message: object, from?: string) => chats.reverse()[0](message, from);
  for (let turn = 0; turn < 400; turn++) await loud({ text: worstText() });
  await senda.settled();
  const against = await p99While(sleep(30_000));

  let isPublished = false;
  const body = JSON.stringify({ sources: tree(9_999), base: hashSources(tree(3)) });
  const publishing = post(`${senda.url}/v1/admin/tenants/large/versions`, body, TOKEN).finally(
    () => (isPublished = true),
  );
  const typing = async (from: string) => {
    while (!isPublished) await Promise.all([loud({ text: worstText() }, from), sleep(TEXT_EVERY_MS)]);
  };
  const value = await p99While(Promise.all([publishing, typing(address())]));
  await Promise.all([senda.stop(), model.close()]);
  const name =
    "a tenant's p99 while another publishes 10,000 nodes and a customer types the worst allowed, against quiet";
  return [{ name, unit: "ms", atMost: 3, value, against }];
}
