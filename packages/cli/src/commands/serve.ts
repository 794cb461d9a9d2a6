import { once, setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { type RequestHandler, Router } from "express";
import { createApp, HttpProblem, healthRoutes, jsonBody, RateLimiter, requireSecret, traceRequests } from "#http";
import { endJobs, lowerPriorityOfJobs } from "#pool";
import { countSigned } from "#release";
import { openLog } from "../log.ts";
import { Models } from "../models/models.ts";
import { rootOption } from "../options.ts";
import { tenantsInFiles } from "../project.ts";
import { parseRoles, ROLES } from "../roles/roles.ts";
import { ROLE_NAMES, type RoleName, runtimeOf } from "../roles/runtime.ts";
import { clearFittedOnErasure } from "../server/clear-fitted.ts";
import { listen, parsePort, SHUTDOWN_MS } from "../server/listen.ts";
import { maySeeTenants } from "../server/may-see-tenants.ts";
import { startTelemetry } from "../server/telemetry.ts";
import { trustProxyOf } from "../server/trust-proxy.ts";
import { routeFetch } from "../settings/proxy.ts";
import { auditSecrets, FOREIGN_SESSIONS, requireSharedSecret, signingSecrets } from "../settings/secret.ts";
import { readSettings, SETTINGS } from "../settings/settings.ts";
import { openStores } from "../stores.ts";
import { Erasures } from "../tenants/erasures.ts";
import { followRegister } from "../tenants/follow-register.ts";
import { Tenants } from "../tenants/tenants.ts";
import { watchTenants } from "../tenants/watch.ts";

interface Options {
  readonly root: string;
  readonly host: string;
  readonly port: number;
  readonly internalPort?: number;
  readonly role?: RoleName[];
  readonly watch?: boolean;
}

const INDEX_TIMEOUT_MS = 500;

export const command = new Command("serve")
  .description("serve every tenant's chat and the console")
  .addOption(rootOption())
  .option("--port <port>", "the port to listen on; 0 picks a free one", parsePort, 3000)
  .option("--host <host>", "the address to listen on", "127.0.0.1")
  .option("--role <roles>", `run only these: ${ROLE_NAMES.join(", ")}`, parseRoles)
  .option(
    "--internal-port <port>",
    "the port of /metrics, and of the internal API for roles that run elsewhere",
    parsePort,
  )
  .option("--watch", "make each saved change live, unless it has errors")
  .addHelpText("after", settingsHelp)
  .action(serve);

function settingsHelp(): string {
  const entries = Object.entries(SETTINGS.shape).map(([name, { description }]) => `  ${name}\n      ${description}`);
  return `\nSettings, from the environment or the project's .env:\n${entries.join("\n")}`;
}

async function serve(options: Options) {
  const settings = readSettings(options.root);
  const trustProxy = trustProxyOf(settings.SENDA_TRUST_PROXY);
  const roles = new Set(options.role ?? ROLE_NAMES);
  const names = await tenantsInFiles(settings);
  requireSharedSecret(settings);
  routeFetch(settings);
  lowerPriorityOfJobs();
  const log = openLog(settings);
  const stopTelemetry = await startTelemetry(settings);
  const stores = await openStores(settings, "server");
  const secrets = await signingSecrets(settings, stores.sessions);
  stores.markers.pubsub.listen();
  const models = new Models(settings);
  const chats = roles.has("orchestrator");
  // A process with no public routes has no public port, so its one port is the internal one.
  const isPublic = chats || roles.has("admin") || options.internalPort !== undefined;
  const hasInternal = !isPublic || options.internalPort !== undefined;
  const metrics = hasInternal
    ? (await import("../server/metrics.ts")).metricsOf(stores, settings.SENDA_METRICS_TOKEN)
    : undefined;
  const budget = new RateLimiter(stores.index, secrets.secret, stores.now);
  const erasures = new Erasures({ ...stores, budget, log });
  const tenants = new Tenants(settings.root, stores, models, {
    chats,
    secrets,
    budget,
    onRegister: (register, known) => erasures.notice(register, known),
    onModel: metrics?.onModel,
  });
  const chatting = () => (chats ? tenants.serving() : []);
  clearFittedOnErasure({
    compiled: stores.compiled,
    models,
    modelCache: settings.modelCache,
    log,
    serving: () => tenants.serving(),
    chatting,
  });
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const runtime = runtimeOf({ roles, settings, stores, tenants, secrets, metrics, log, stopping: stopping.signal });
  const running = [...roles].map((role) => ROLES[role](runtime));

  const watcher = options.watch ? await watchTenants(settings.root, tenants) : undefined;
  for (const name of names) {
    await tenants.load(name);
    if (tenants.isStopped(name)) console.error(`"${name}" is stopped until its errors are mended.`);
  }
  await tenants.followRegister();
  const following = followRegister(tenants, stores.markers.pubsub, log, stopping.signal);
  // An erasure may take minutes, and the next start takes it up again.
  void erasures.run(roles.has("worker"), stopping.signal);
  const served = tenants.serving().map(({ name }) => name);
  const signed = await countSigned(stores.sessions, auditSecrets(settings, secrets), served, 1).catch(() => undefined);
  if (signed?.foreign) console.error(FOREIGN_SESSIONS);

  const probes = healthRoutes(async (request) => {
    if (stopping.signal.aborted) throw new HttpProblem(503, "stopping", "This server is stopping.");
    // Chats need no index, so one that is down is reported and takes no server out of service.
    const indexed = stores.index.state().then(
      ({ built }) => (built ? "ok" : "rebuilding"),
      () => "down",
    );
    await stores.objects.check();
    const index = await Promise.race([indexed, sleep(INDEX_TIMEOUT_MS, "down", { ref: false })]);
    const shown = maySeeTenants(settings, request) ? chatting() : [];
    const statuses = shown.map(({ name, model }) => [name, { model: model.status() }]);
    return { index, roles: [...roles], tenants: Object.fromEntries(statuses) };
  });
  const tracing = stopTelemetry ? [traceRequests] : [];
  const open = (port: number, routes: readonly RequestHandler[], capped = false) =>
    listen(createApp({ log, trustProxy }, ...tracing, ...routes, probes), options.host, port, capped);
  const routes = running.flatMap((role) => role.routes ?? []);
  const auth = Router().use("/internal", requireSecret(settings.SENDA_INTERNAL_SECRET), jsonBody("16mb"));
  const internal = [metrics?.route ?? [], auth, ...running.flatMap((role) => role.internal ?? [])].flat();
  const capped = chats && settings.SENDA_RATE_LIMIT && trustProxy === 0;
  const main = await open(options.port, isPublic ? routes : internal, capped);
  const inner = options.internalPort === undefined ? undefined : await open(options.internalPort, internal);

  // A write past a limit on file size must fail as on a full disk. A library here would exit on this signal.
  process.on("SIGXFSZ", () => {});
  process.once("SIGINT", () => stopping.abort()).once("SIGTERM", () => stopping.abort());
  const lines = chatting().map(({ name, model }) => `  ${main.url}/chat/${name}  (model: ${model.id})`);
  if (inner) lines.push(`The internal API is on ${inner.url}`);
  console.log([`Senda is listening on ${main.url}`, ...lines].join("\n"));
  watcher?.start(main.url);

  const stopped = once(stopping.signal, "abort");
  // An assessment may take minutes. Its marker stays, so the next start takes it up again.
  const deadline = stopped.then(() => sleep(SHUTDOWN_MS, undefined, { ref: false }));
  await Promise.all([
    stopped.then(() => Promise.all([following, watcher?.close(), main.close(), inner?.close()])),
    Promise.race([Promise.all(running.map((role) => role.run?.(main.url))), deadline]),
  ]);
  // The stores first, so that work which a closing model cuts short is not stored as having failed.
  await stores.close();
  endJobs();
  await Promise.all([models.close(), stopTelemetry?.()]);
}
