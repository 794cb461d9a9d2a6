import type { Sources } from "#flow";
import type { Model } from "#model";
import type { findFaults } from "./find-faults.ts";

/** Where a tenant's files are: a project's folders, or the live version. */
export interface DrafterTarget {
  read(): Promise<Sources>;
  /** All or nothing. False, with nothing written, when what it holds is no longer `before`. */
  write(before: Sources, after: Sources, by: string, accept: readonly string[]): Promise<boolean>;
}

export interface DrafterPorts {
  readonly target: DrafterTarget;
  /** Asked for only when there is drafting to do, so that an approval loads no model. */
  readonly model: () => Promise<Model>;
  /** By default it runs in the pool, where it can write nothing. */
  readonly findFaults?: typeof findFaults;
  /** Stops the work at its last checkpoint. */
  readonly signal?: AbortSignal;
  readonly onStep?: (step: "draft" | "teach" | "check" | "write") => void;
}
