import type { Logger } from "pino";
import type { CompiledVersions, Tenant } from "#conversation";
import type { Markers, SessionIndex, Sessions } from "#store";

export interface ReviewPorts {
  readonly sessions: Sessions;
  readonly markers: Markers;
  readonly compiled: CompiledVersions;
  readonly now: () => Date;
}

export interface ReviewerPorts extends ReviewPorts {
  readonly index: SessionIndex;
  readonly tenants: () => readonly Tenant[];
  readonly log: Logger;
  readonly onFailure?: ((tenant: string, kind: string) => void) | undefined;
}
