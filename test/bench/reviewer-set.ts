import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { Chat } from "#conversation";
import { loadTenant } from "#flow";
import { scriptedModel } from "#model";
import { publishFiles } from "#release";
import { sqliteObjects } from "#store";
import { storesOver } from "../../packages/cli/src/stores.ts";
import { CHECKOUT, scratchFolder } from "../support/serve.ts";

interface Labelled {
  readonly id: string;
  readonly trouble?: string;
  readonly turns: { say?: string; facts?: object; faq?: string; route?: string; press?: object; action?: string }[];
}

/** Plays the labelled conversations into a scratch store, through the real chat. */
export async function playLabelled() {
  const labelled: Labelled[] = parse(readFileSync(new URL("./reviewer-conversations.yaml", import.meta.url), "utf8"));
  const name = "jardin";
  const { version, sources, settings } = await loadTenant(CHECKOUT, name);
  if (!version) throw new Error(`"${name}" has errors.`);
  const now = () => new Date();
  const objects = sqliteObjects(join(scratchFolder(), "objects.db"));
  const ports = storesOver(objects, now);
  await publishFiles(ports, name, version, sources);

  let reading: object;
  const tenant = { name, settings, model: scriptedModel(() => reading) };
  const chat = new Chat({ ...ports, secret: randomUUID(), release: "bench" });
  const played = [];
  for (const { id, trouble, turns } of labelled) {
    const language = id.slice(0, 2);
    const { session_id, token } = await chat.start(tenant, { language });
    for (const { say: text, facts = {}, faq = null, route = faq ? "faq" : "diagnose", press, action } of turns) {
      const updates = Object.entries(facts).map(([field, value]) => ({ field, value, quote: text, certain: true }));
      reading = { route, updates, faq_id: faq, product_id: null };
      await chat.send({ tenant, id: session_id, token }, { message_id: randomUUID(), text, answers: press, action });
    }
    played.push({ id, language, trouble, session: await chat.turns.open(tenant, session_id) });
  }
  return { ports, played };
}
