import type { ChannelName } from "#protocol";
import type { Channel, ChannelSettings, MessageFormat } from "./port.ts";
import { WHATSAPP, type WhatsAppSettings } from "./whatsapp/whatsapp.ts";

export interface Channels {
  readonly whatsapp?: WhatsAppSettings;
}

interface ChannelType<Settings extends ChannelSettings> {
  readonly title: string;
  readonly format: MessageFormat;
  /** How long after a customer's message anything but a template may be sent. */
  readonly windowMs: number;
  readonly identities: Channel["identities"];
  readonly connect: (settings: Settings, variables: NodeJS.ProcessEnv) => Channel;
}

export const CHANNELS: { readonly [Name in ChannelName]: ChannelType<NonNullable<Channels[Name]>> } = {
  whatsapp: WHATSAPP,
};

export const channelNames = (channels: Channels) =>
  (Object.keys(CHANNELS) as ChannelName[]).filter((name) => channels[name]);

/** One channel of one tenant: its limits, its settings and its client. */
export interface Connection extends Omit<ChannelType<never>, "connect" | "identities">, ChannelSettings, Channel {
  readonly name: ChannelName;
}

/** Returns a function from a tenant to its connections. They are made again when its settings are read again. */
export function connectionCache(variables: NodeJS.ProcessEnv) {
  const cache = new WeakMap<Channels, Connection[]>();
  return ({ settings: { channels } }: { readonly settings: { readonly channels: Channels } }): Connection[] => {
    const all = cache.get(channels) ?? channelNames(channels).map((name) => connectionOf(name, channels, variables));
    cache.set(channels, all);
    return all;
  };
}

function connectionOf<Name extends ChannelName>(
  name: Name,
  channels: Channels,
  variables: NodeJS.ProcessEnv,
): Connection {
  const { connect, ...kind } = CHANNELS[name];
  const settings = channels[name] as NonNullable<Channels[Name]>;
  const { newAfterHours, template, reminderTemplate } = settings;
  return { name, ...kind, newAfterHours, template, reminderTemplate, ...connect(settings, variables) };
}
