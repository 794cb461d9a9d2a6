import type { Chat, CompiledVersions, Tenant } from "#conversation";
import type { RateLimiter } from "#http";
import type { ObjectStore } from "#store";

export interface OrchestratorPorts {
  readonly chat: Chat;
  readonly compiled: CompiledVersions;
  readonly objects: ObjectStore;
  /** Throws a refusal for a tenant that is unknown or stopped. */
  readonly tenant: (name: string) => Tenant;
  readonly widgetFile: string;
  /** Absent when rate limits are off. */
  readonly counters: RateLimiter | undefined;
  readonly stopping: AbortSignal;
}
