import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { Chat } from "#conversation";
import { smtpMailer } from "#outbound";
import type { Marker } from "#store";
import { runWorker } from "#worker";
import { Models } from "../../packages/cli/src/models/models.ts";
import { readSettings } from "../../packages/cli/src/settings/settings.ts";
import { openStores, storesOver } from "../../packages/cli/src/stores.ts";
import { Tenants } from "../../packages/cli/src/tenants/tenants.ts";
import { shopWith, writeProject } from "./shop.ts";

/** In one language, so that loading it prints no warnings. */
export const inEnglish = (shop?) => shopWith("flows.yaml", "[en, es]\ngreeting: { en: Hello, es: Hola }", "[en]", shop);

/** Shops, each with its tenant.yaml, in this process, with a clock that the test moves. */
export async function workshop(
  shops: Record<string, string>,
  variables: Record<string, string> = {},
  sources: object = inEnglish(),
) {
  const files = Object.entries(shops).map(([name, yaml]) => [name, { ...sources, "tenant.yaml": yaml }]);
  const settings = readSettings(writeProject(Object.fromEntries(files)), { SENDA_MODEL: "none", ...variables });
  let time = Date.now();
  const now = () => new Date(time);
  const opened = await openStores(settings);
  const stores = { ...opened, ...storesOver(opened.objects, now) };
  const secret = randomUUID();
  const tenants = new Tenants(settings.root, stores, new Models(settings), { chats: true, secrets: { secret } });
  for (const name of Object.keys(shops)) if (!(await tenants.load(name))) throw new Error(`"${name}" has errors.`);

  const logged: Record<string, unknown>[] = [];
  const chat = new Chat({ ...stores, secret, release: "test", now, canMail: Boolean(variables.SENDA_SMTP_URL) });
  const ports = {
    ...stores,
    writer: chat.turns,
    tenants: () => tenants.serving(),
    secretOf: (name: string) => variables[name],
    mailer: variables.SENDA_SMTP_URL ? smtpMailer(variables.SENDA_SMTP_URL, "chat@shop.test") : undefined,
    publicUrl: "https://staff.shop.test",
    chatUrl: "https://chat.shop.test",
    secret,
    log: pino({}, { write: (line) => void logged.push(JSON.parse(line)) }),
    now,
  };
  const stops: (() => Promise<void>)[] = [];
  onTestFinished(() => Promise.all(stops.map((stop) => stop())).then(stores.close));

  return {
    ...ports,
    refresh: tenants.refresh,
    settings,
    logged,
    chat,
    advance(ms: number) {
      time += ms;
    },
    /** Starts a worker, and gives the way to stop it. */
    work() {
      const stopping = new AbortController();
      setMaxListeners(0, stopping.signal);
      const done = runWorker(ports, stopping.signal);
      const stop = () => {
        stopping.abort();
        return done;
      };
      stops.push(stop);
      return stop;
    },
    async pending(kind: Marker["kind"]) {
      const found: Marker[] = [];
      for await (const marker of stores.markers.list(kind)) found.push(marker);
      return found;
    },
    async customer(name = "shop") {
      const tenant = tenants.get(name);
      const { session_id: id, token } = await chat.start(tenant, {});
      const claim = { tenant, id, token };
      const send = (message: object) => chat.send(claim, { message_id: randomUUID(), ...message });
      return {
        id,
        claim,
        send,
        staff: (action: string, more: object = {}) =>
          ports.writer.act(tenant, id, { message_id: randomUUID(), staff: { action, by: "ops", ...more } }),
        receipts: () => stores.sessions.of(name, id, "deliveries").all(),
        key: `tenants/${name}/sessions/${id}.json`,
        alarm: () => send({ answers: { poisoning: true } }),
        erase: () => chat.erase(claim),
        stored: () => stores.sessions.lookUp(name, id),
        row: () => stores.index.get({ tenant: name, session_id: id }),
        receipt: (turn = 1) => stores.sessions.of(name, id, "deliveries").at(`handoff-${turn}`).get(),
      };
    },
  };
}
