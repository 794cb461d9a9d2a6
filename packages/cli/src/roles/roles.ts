import { InvalidArgumentError } from "commander";
import { Router } from "express";
import { momentOf, OPERATIONS } from "#admin";
import { connectionCache } from "#channel";
import { graphApi } from "#graph";
import { channelWebhooks, chatApi, pages, runChannels, sessionsApi, stopPage } from "#orchestrator";
import { CHAT_OPERATIONS, openApi } from "#protocol";
import { runWorker } from "#worker";
import { release, shipped } from "../installation.ts";
import { mailerOf } from "../settings/mail.ts";
import { proxyOf } from "../settings/proxy.ts";
import { publicUrlOf } from "../settings/settings.ts";
import { adminRole } from "./admin.ts";
import { reviewerRole } from "./reviewer.ts";
import { ROLE_NAMES, type Role, type RoleName, type Runtime } from "./runtime.ts";

export const ROLES: Record<RoleName, (runtime: Runtime) => Role> = {
  orchestrator({ chat, stores, tenants, settings, secrets, counters, metrics, log, stopping }) {
    if (!chat) return {};
    const ports = {
      chat,
      compiled: stores.compiled,
      objects: stores.objects,
      tenant: tenants.get,
      widgetFile: shipped("dist", "widget.js"),
      counters: settings.SENDA_RATE_LIMIT ? counters : undefined,
      stopping,
    };
    let document: object | undefined;
    const described = Router().get("/openapi.json", (_request, response) => {
      document ??= openApi(release, [...Object.values(CHAT_OPERATIONS), ...OPERATIONS]);
      response.set("Access-Control-Allow-Origin", "*").json(document);
    });
    const channels = {
      ...{ ...stores, ...secrets, chat, log },
      tenant: tenants.get,
      tenants: () => tenants.serving(),
      connections: connectionCache(settings.variables),
      proxy: proxyOf(settings),
      onFailure: metrics?.onFailure,
    };
    return {
      routes: [channelWebhooks(channels), chatApi(ports), stopPage(channels), pages(ports), described],
      internal: [sessionsApi(ports)],
      run: () => runChannels(channels, stopping),
    };
  },

  graph: ({ stores }) => ({ internal: [graphApi(stores.compiled)] }),

  admin: adminRole,

  reviewer: reviewerRole,

  worker({ stores, tenants, settings, secrets, metrics, writer, log, stopping }) {
    const secretOf = (name: string) => settings.variables[name];
    const access = { ...stores, ...secrets, token: settings.SENDA_ADMIN_TOKEN };
    const ports = {
      ...stores,
      writer: writer(),
      tenants: () => tenants.serving(),
      secretOf,
      departedOf: async (tenant: string) => (await momentOf(access, tenant)).departed,
      proxy: proxyOf(settings),
      ...secrets,
      log,
    };
    const mailer = mailerOf(settings);
    return {
      run(url) {
        for (const { name, settings: own } of mailer ? [] : tenants.serving())
          if (own.notify.email.length > 0)
            console.error(`Mail to the staff of "${name}" waits until SENDA_SMTP_URL is set.`);
        if (mailer && !settings.SENDA_PUBLIC_URL)
          console.error(`Links in mail lead to ${url} until SENDA_PUBLIC_URL is set.`);
        const publicUrl = publicUrlOf(settings, url);
        const chatUrl = new URL(settings.SENDA_CHAT_URL ?? publicUrl).origin;
        return runWorker({ ...ports, mailer, publicUrl, chatUrl, onFailure: metrics?.onFailure }, stopping);
      },
    };
  },
};

/** For `--role`, which may be repeated and may hold a list. */
export function parseRoles(text: string, earlier: RoleName[] = []): RoleName[] {
  const named = text.split(",").flatMap((name) => {
    const roles = ROLE_NAMES.filter((role) => [role, "all"].includes(name.trim()));
    if (roles.length === 0) throw new InvalidArgumentError(`The roles are ${ROLE_NAMES.join(", ")} and all.`);
    return roles;
  });
  return [...earlier, ...named];
}
