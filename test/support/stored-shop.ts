import { randomUUID } from "node:crypto";
import { Chat, CompiledVersions } from "#conversation";
import { loadTenant, type Sources } from "#flow";
import { scriptedModel } from "#model";
import { goLive, publishFiles, replay } from "#release";
import { type ObjectStore, Sessions, sqliteObjects, Versions } from "#store";
import { SHOP, versionOf, writeProject } from "./shop.ts";

export const SECRET = "a secret for these tests only";
const { settings } = await loadTenant(writeProject({ shop: SHOP }), "shop");

/** A published shop over a store in memory. A typed message is the JSON of the facts that it states, or of its FAQ. */
export async function openShop(first: Sources = SHOP, language?: string, now = () => new Date()) {
  const objects: ObjectStore = sqliteObjects(":memory:");
  const versions = new Versions(objects);
  const ports = { sessions: new Sessions(objects), versions, compiled: new CompiledVersions(versions), now };
  const chat = new Chat({ ...ports, secret: SECRET, release: "test", now, canMail: true });
  const model = scriptedModel(({ text }) => {
    const { faq_id = null, product_id = null, route = faq_id ? "faq" : "diagnose", ...facts } = JSON.parse(text);
    const updates = Object.entries(facts).map(([field, value]) => ({ field, value, quote: text, certain: true }));
    return { route, updates, faq_id, product_id };
  });
  const tenant = { name: "shop", settings, model };
  const start = (sources: Sources) => publishFiles(ports, "shop", versionOf(sources), sources);
  await start(first);
  const read = async (key: string) => (await objects.get(`tenants/shop/${key}.json`))?.body.toString() ?? "";
  return {
    ...ports,
    objects,
    chat,
    start,
    read,
    live: async () => (await versions.pointer("shop"))?.version,
    edit: (sources: Sources) => goLive(ports, "shop", versionOf(sources), sources, { from: "browser" }),
    impact: (next: Sources, zone?: string) =>
      replay(ports.sessions, "shop", versionOf(next), versionOf(first), { zone }),
    rewrite: async (key: string, change: (text: string) => string) =>
      objects.put(`tenants/shop/${key}.json`, Buffer.from(change(await read(key)))),
    async talk(...messages: object[]) {
      const { session_id: id, token } = await chat.start(tenant, { language });
      const send = (message: object) => chat.send({ tenant, id, token }, { message_id: randomUUID(), ...message });
      for (const message of messages) await send(message);
      return { id, send, claim: { tenant, id, token } };
    },
  };
}
