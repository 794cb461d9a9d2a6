import { tenantOfKey } from "../backup/tenant-keys.ts";
import { isErased, type Register, readRegister } from "../tenants/register.ts";
import { type ObjectStore, StoreUnavailable } from "./object-store.ts";

export class TenantErased extends StoreUnavailable {}

/** Keeps a turn or a job that was under way from writing back any of a tenant that is erased. */
export class Fence {
  /** The store, with writes for an erased tenant refused. Other writes make no extra request. */
  readonly objects: ObjectStore;
  #register: Register | undefined;

  constructor(objects: ObjectStore) {
    const guarded =
      <Rest extends unknown[]>(write: (key: string, ...rest: Rest) => Promise<string | null>) =>
      async (key: string, ...rest: Rest) => {
        const tenant = this.#register?.erasures && tenantOfKey(key);
        // The register is read again, since the name may just have been given to a new tenant.
        if (tenant && isErased(this.#register as Register, tenant) && isErased(await readRegister(objects), tenant))
          throw new TenantErased("The tenant has been erased.");
        return write(key, ...rest);
      };
    this.objects = { ...objects, put: guarded(objects.put), amend: objects.amend && guarded(objects.amend) };
  }

  follow(register: Register): void {
    this.#register = register;
  }
}
