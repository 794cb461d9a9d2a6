import type { Catalog } from "#conversation";
import type { Sessions, Versions } from "#store";

export interface ReleasePorts {
  readonly sessions: Sessions;
  readonly versions: Versions;
  readonly catalog: Catalog;
}
