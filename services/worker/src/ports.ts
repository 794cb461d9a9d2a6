import type { Logger } from "pino";
import type { CompiledVersions, SessionWriter, Tenant } from "#conversation";
import type { Markers, ObjectStore, SessionIndex, Sessions, Versions } from "#store";

export interface IndexPorts {
  readonly objects: ObjectStore;
  readonly sessions: Sessions;
  readonly compiled: CompiledVersions;
  readonly markers: Markers;
  readonly index: SessionIndex;
  readonly log: Logger;
}

export interface WorkerPorts extends IndexPorts {
  readonly versions: Versions;
  readonly writer: SessionWriter;
  /** Those whose settings are known. */
  readonly tenants: () => readonly Tenant[];
  /** The value of an environment variable that a tenant.yaml names. */
  readonly secretOf: (name: string) => string | undefined;
  readonly now: () => Date;
}
