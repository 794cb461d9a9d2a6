import { type Model, unread } from "../port.ts";
import type { LocalEvent } from "./events.ts";

export interface LocalOptions {
  /** A GGUF file, a folder or a hub id. Without it, the default models are tried in order. */
  readonly source?: string;
  readonly cacheDir: string;
  readonly report: (event: LocalEvent) => void;
  /** Work on a message stops after this long, its wait in line included. */
  readonly timeoutMs?: number;
}

/** Returns at once. `loaded` resolves when the model is ready or off. */
export function localModel({ report }: LocalOptions): Model & { loaded: Promise<void> } {
  const reason = "This build cannot run a local model yet.";
  return {
    id: "local",
    loaded: Promise.resolve().then(() => report({ type: "off", reason })),
    status: () => "off",
    read: async () => unread("model_off", reason),
    close: async () => {},
  };
}
