import type { RequestHandler } from "express";
import type { Logger } from "pino";
import { Chat, type SessionWriter } from "#conversation";
import { remoteGraph } from "#graph";
import { internalClient, RateLimiter } from "#http";
import { remoteSessionWriter } from "#orchestrator";
import type { Secrets } from "#store";
import { CannotRun } from "../cannot-run.ts";
import { release } from "../installation.ts";
import type { Metrics } from "../server/metrics.ts";
import { canMailCustomers } from "../settings/mail.ts";
import type { Settings } from "../settings/settings.ts";
import { externalUrl, type Stores } from "../stores.ts";
import type { Tenants } from "../tenants/tenants.ts";

export const ROLE_NAMES = ["orchestrator", "graph", "worker", "admin", "reviewer"] as const;
export type RoleName = (typeof ROLE_NAMES)[number];

export interface Role {
  readonly routes?: readonly RequestHandler[];
  /** Served behind the internal secret, on the internal port, for roles that run elsewhere. */
  readonly internal?: readonly RequestHandler[];
  /** Called once the process listens, with its address. Resolves when the process has been told to stop. */
  readonly run?: (url: string) => Promise<void>;
}

interface Parts {
  readonly roles: ReadonlySet<RoleName>;
  readonly settings: Settings;
  readonly stores: Stores;
  readonly tenants: Tenants;
  readonly secrets: Secrets;
  /** Absent when there is no internal port. */
  readonly metrics: Metrics | undefined;
  readonly log: Logger;
  readonly stopping: AbortSignal;
}

/** Joins the roles: by function calls within this process, and by the internal API to those that run elsewhere. */
export function runtimeOf(parts: Parts) {
  const { roles, settings, stores, secrets, metrics, log } = parts;

  function reach(role: RoleName, setting: `SENDA_${"GRAPH" | "ORCHESTRATOR" | "REVIEWER"}_URL`, timeoutMs?: number) {
    const url = settings[setting];
    if (!url) throw new CannotRun(`${setting} must be set, since the ${role} role does not run in this process.`);
    if (!settings.SENDA_INTERNAL_SECRET) throw new CannotRun("SENDA_INTERNAL_SECRET must be set when roles run apart.");
    return internalClient(role, url, settings.SENDA_INTERNAL_SECRET, timeoutMs);
  }

  const chat = roles.has("orchestrator")
    ? new Chat({
        ...stores,
        ...secrets,
        release,
        canMail: canMailCustomers(settings, roles.has("worker")),
        runTurn: roles.has("graph") ? undefined : remoteGraph(reach("graph", "SENDA_GRAPH_URL")),
        onTurn(tenant, { turn, envelope }) {
          log.info({ tenant, turn, ...envelope }, "turn");
          metrics?.onTurn(tenant);
        },
      })
    : undefined;

  return {
    ...parts,
    reach,
    chat,
    writer: (): SessionWriter =>
      chat ? chat.turns : remoteSessionWriter(reach("orchestrator", "SENDA_ORCHESTRATOR_URL", 30_000)),
    counters: new RateLimiter(
      externalUrl(settings.SENDA_DATABASE_URL) ? stores.index : undefined,
      secrets.secret,
      stores.now,
    ),
  };
}

export type Runtime = ReturnType<typeof runtimeOf>;
