import { setTimeout as sleep } from "node:timers/promises";
import type { StorePorts } from "#conversation";
import { ModelDrafts } from "#drafter";
import { KeyedMutex } from "#pool";
import { deleteTenant, entryOf, isErased, readRegister, removeTenant, type SessionIndex } from "#store";
import { Accounts } from "../accounts/accounts.ts";

export interface ErasingPorts extends StorePorts {
  readonly index: SessionIndex;
}

/** Time for every server to learn of the erasure, and for the writes that they had begun to land. */
const SETTLE_MS = 1_200;

const mutex = new KeyedMutex();

/** Another process has finished the erasure, and the name has been given to a new tenant. */
class Overtaken extends Error {}

/** Finishes the erasure of a tenant that the register has as `erasing`. Safe to repeat, and in any number of processes. */
export function finishErasure(ports: ErasingPorts, name: string): Promise<void> {
  const isErasing = async () => entryOf(await readRegister(ports.objects), name)?.state === "erasing";
  return mutex.run(name, async () => {
    if (!(await isErasing())) return;
    await sleep(SETTLE_MS);
    if (!(await deleteRemains(ports, name))) return;
    await removeTenant(ports, name);
    // The register's earlier bytes hold the name.
    await ports.objects.scrub?.("gentle").catch(() => {});
  });
}

/** Deletes all that is left of an erased tenant, down to the databases' files. False if it is no longer an erased one. */
export async function deleteRemains(ports: ErasingPorts, name: string): Promise<boolean> {
  const { objects, index, markers, now, log } = ports;
  async function check() {
    if (!isErased(await readRegister(objects), name)) throw new Overtaken();
  }
  try {
    await check();
    await new Accounts(ports).eraseTenant(name);
    await new ModelDrafts(objects, now).forget(name);
    await deleteTenant(ports, name, check);
  } catch (error) {
    if (error instanceof Overtaken) return false;
    throw error;
  }
  await markers.pubsub.forget(name);
  await objects.scrub?.("gentle");
  if (!(await index.scrub("tenant")))
    log.warn("the index is too large to clear of erased words in use: run VACUUM FULL");
  return true;
}
