import { CompiledVersions } from "#conversation";
import { Markers, Session, Sessions } from "#store";

/** Faults to put into Senda's own code, each of which the simulation must catch. Each gives what to replace. */
export const PLANTS = {
  /** A repeated message is not recognised. */
  "forgets-repeats": () => [Session.prototype, "find", () => undefined],

  /** A marker's age is judged by its writer's clock. */
  "trusts-clocks": () => [Markers.prototype, "isAbandoned", ({ at }) => Date.now() - at > 5 * 60_000],

  /** What was made from a session outlives it. */
  "leaves-belongings": () => [Sessions.prototype, "purge", async () => {}],

  /** The shelf is read once. */
  "keeps-shelf": () => {
    const { shelf } = CompiledVersions.prototype;
    function once(tenant, live) {
      return shelf.call(this, tenant, live, 0);
    }
    return [CompiledVersions.prototype, "shelf", once];
  },
};
