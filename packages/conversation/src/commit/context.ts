import { DateTime } from "luxon";
import { type Context, type Flow, usesTime } from "#engine";
import type { SessionHead, Timing } from "#protocol";
import type { StorePorts } from "../ports.ts";
import type { Tenant } from "../tenants/tenant.ts";

export type ServingContext = Context & { readonly shelfRevision?: number; readonly zone?: string };

export interface ContextPorts extends Pick<StorePorts, "compiled" | "now"> {
  /** Whether mail can be sent, with links that work. If not, a customer on the web is offered no reminder. */
  readonly canMail?: boolean;
}

/** What the engine is told of time, if the flow has any use for it. */
export function timingFor(flow: Flow, now: Date, zone = "UTC", remind_by?: Timing["remind_by"]): Timing | undefined {
  return usesTime(flow)
    ? { at: now.toISOString(), month: DateTime.fromJSDate(now, { zone }).month, remind_by }
    : undefined;
}

/** What the engine is told, at this moment, for a conversation on the version with this id. */
export async function servingContext(
  { compiled, now, canMail }: ContextPorts,
  { name, settings }: Tenant,
  id: string,
  channel?: SessionHead["channel"],
): Promise<ServingContext> {
  const { zone } = settings.hours;
  const current = await compiled.current(name, zone, id);
  const version = id === current.live.id ? current.live : await compiled.version(name, id);
  const canRemind = channel ? settings.channels[channel]?.reminderTemplate : canMail;
  const remindBy = canRemind ? (channel ? "channel" : "mail") : undefined;
  const timing = timingFor(version.flow, now(), zone, remindBy);
  return { version, ...current, zone, timing, shop: settings.shop, emergencyText: settings.emergencyText };
}
