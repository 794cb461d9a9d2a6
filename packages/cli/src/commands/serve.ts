import { join } from "node:path";
import { Command } from "commander";
import { Catalog, Chat } from "#conversation";
import { createApp, health } from "#http";
import { chatApi, pages } from "#orchestrator";
import { Sessions, sqliteObjects, Versions } from "#store";
import { release, shipped } from "../installation.ts";
import { listen, parsePort } from "../listen.ts";
import { openLog } from "../log.ts";
import { Models } from "../models.ts";
import { chooseTenants, rootOption } from "../project.ts";
import { signingSecret } from "../secret.ts";
import { readSettings } from "../settings.ts";
import { Tenants } from "../tenants.ts";
import { watchTenants } from "../watch.ts";

interface Options {
  readonly root: string;
  readonly host: string;
  readonly port: number;
  readonly watch?: boolean;
}

export function serveCommand(): Command {
  return new Command("serve")
    .description("serve every tenant's chat")
    .addOption(rootOption())
    .option("--port <port>", "the port to listen on; 0 picks a free one", parsePort, 3000)
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .option("--watch", "make each saved change live, unless it has errors")
    .action(serve);
}

async function serve(options: Options): Promise<void> {
  const settings = readSettings(options.root);
  const names = await chooseTenants(settings.root);
  const log = openLog(settings);
  const now = () => new Date();
  const objects = sqliteObjects(join(settings.dataDir, "objects.db"));
  const catalog = new Catalog(new Versions(objects), now);
  const models = new Models(settings);
  const tenants = new Tenants(settings.root, catalog, models);
  const watcher = options.watch ? await watchTenants(settings.root, tenants) : undefined;
  for (const name of names) {
    if (!(await tenants.load(name))) console.error(`"${name}" is stopped until its errors are mended.`);
  }

  const chat = new Chat({
    sessions: new Sessions(objects),
    catalog,
    secret: signingSecret(settings),
    release,
    now,
    onTurn: (tenant, { turn, envelope }) => log.info({ tenant, turn, ...envelope }, "turn"),
  });
  const ports = { chat, catalog, tenant: tenants.get, widgetFile: shipped("dist", "widget.js") };
  const ready = async () => {
    await objects.get("ready");
    return {
      tenants: Object.fromEntries(tenants.serving().map(({ name, model }) => [name, { model: model.status() }])),
    };
  };
  const listener = await listen(
    createApp({ log }, chatApi(ports), pages(ports), health(ready)),
    options.host,
    options.port,
  );

  const stopping = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  const chats = tenants.serving().map(({ name, model }) => `  ${listener.url}/chat/${name}  (model: ${model.id})`);
  console.log([`Senda is listening on ${listener.url}`, ...chats].join("\n"));
  watcher?.start(listener.url);

  await stopping;
  await watcher?.close();
  await listener.close();
  await Promise.all([models.close(), objects.close()]);
}
