import type { CompiledVersions } from "#conversation";
import type { Sessions, Versions } from "#store";

export interface VersionPorts {
  readonly versions: Versions;
  readonly compiled: CompiledVersions;
  readonly now: () => Date;
}

export interface ReleasePorts extends VersionPorts {
  readonly sessions: Sessions;
}
