import { DateTime } from "luxon";
import { CHANNELS } from "#channel";
import { type Context, type Flow, usesTime } from "#engine";
import type { ChannelName, SessionHead, Timing } from "#protocol";
import type { StorePorts } from "../ports.ts";
import { latestDaytime } from "../tenants/daytime.ts";
import type { Tenant } from "../tenants/tenant.ts";

export type ServingContext = Context & { readonly shelfRevision?: number; readonly zone?: string };

export interface ContextPorts extends Pick<StorePorts, "compiled" | "now"> {
  /** Whether mail can be sent, with links that work. If not, a customer on the web is offered no reminder. */
  readonly canMail?: boolean;
}

/** A reminder that is promised has this long to leave before the channel's window closes, or the day ends. */
const TO_SEND_MS = 15 * 60_000;

/** What the engine is told of time, if the flow has any use for it. */
export function timingFor(flow: Flow, now: Date, zone = "UTC", remind_by?: Timing["remind_by"]): Timing | undefined {
  return usesTime(flow)
    ? { at: now.toISOString(), month: DateTime.fromJSDate(now, { zone }).month, remind_by }
    : undefined;
}

/** What the engine is told, at this moment, for a conversation on the version with this id. */
export async function servingContext(
  { compiled, now, canMail }: ContextPorts,
  tenant: Tenant,
  id: string,
  channel?: SessionHead["channel"],
): Promise<ServingContext> {
  const { name, settings } = tenant;
  const { zone } = settings.hours;
  const current = await compiled.current(name, zone, id);
  const version = id === current.live.id ? current.live : await compiled.version(name, id);
  const canRemind = channel ? settings.channels[channel] : canMail;
  const remindBy = canRemind ? (channel ? "channel" : "mail") : undefined;
  const plain = timingFor(version.flow, now(), zone, remindBy);
  const timing = plain && channel ? { ...plain, remind_until: remindUntil(tenant, channel, now()) } : plain;
  return { version, ...current, zone, timing, shop: settings.shop, emergencyText: settings.emergencyText };
}

/** With no template, a reminder must leave in the daytime, within the window that asking for it opens. */
function remindUntil(tenant: Tenant, channel: ChannelName, now: Date): string | undefined {
  if (tenant.settings.channels[channel]?.reminderTemplate) return undefined;
  const lastChance = latestDaytime(tenant, new Date(now.getTime() + CHANNELS[channel].windowMs - TO_SEND_MS));
  return new Date(lastChance.getTime() - TO_SEND_MS).toISOString();
}
