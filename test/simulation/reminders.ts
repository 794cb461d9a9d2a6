import { setTimeout as sleep } from "node:timers/promises";
import { settingsFor } from "#flow";
import { isTimeTurn } from "#protocol";
import { publishFiles } from "#release";
import { REMINDING } from "../support/reminding-shop.ts";
import { versionOf } from "../support/shop.ts";

/** Longer than the servers' clocks differ, so that none sends a reminder before its customer has thought again. */
const WAIT_MS = 20 * 60_000;
const SOURCES = { ...REMINDING, "flows.yaml": String(REMINDING["flows.yaml"]).replace("24h", `${WAIT_MS / 1000}s`) };
const version = versionOf(SOURCES);
const SECOND_THOUGHTS = ["none", "none", "none", "none", "stop", "erase"];
const STEP_MS = 5_000;

/** A zone in which it is about noon. The sign of these names is the reverse of the usual one. */
function zoneAtNoon() {
  const behind = new Date().getUTCHours() - 12;
  return `Etc/GMT${behind < 0 ? "" : "+"}${behind}`;
}

/**
 * Customers ask for reminders in a storm, and some think again. Servers crash as the reminders fall due. A mail whose
 * receipt was lost is sent again, so "once" is one Message-ID.
 */
export async function remindersThroughStorm(world, truth, insist, random: () => number) {
  const tenant = { ...world.tenant, name: "garden", settings: settingsFor(version, `timezone: ${zoneAtNoon()}`) };
  await publishFiles(truth, tenant.name, version, SOURCES);
  world.tenants.push(tenant);
  world.stormy = true;
  async function customer(thought: string, number: number) {
    const { session_id: id, token } = await insist(({ chat }) => chat.start(tenant, { answers: { trouble: "water" } }));
    const [claim, address] = [{ tenant, id, token }, `c${number}@home.test`];
    const send = (message_id: string, input: object) =>
      insist(({ chat }) => chat.send(claim, { message_id, ...input }));
    await send("1", { action: "remind" });
    await send("2", { answers: { "reminder:email": address } });
    await sleep(random() * STEP_MS);
    if (thought === "stop") await send("3", { action: "stop_reminders" });
    if (thought === "erase") await insist(({ chat }) => chat.erase(claim));
    return { id, address, isOwed: thought === "none" };
  }
  const customers = await Promise.all(SECOND_THOUGHTS.map(customer));
  world.leap(2 * WAIT_MS);
  for (const at of world.servers.keys()) await sleep(random() * 1_000).then(() => world.crash(at));
  await sleep(STEP_MS);
  world.stormy = false;

  const isWorking = () => [...world.objects.keys("pending/reminder/"), ...world.objects.keys("scheduled/")].length > 0;
  // A lease that was taken by a clock which is ahead is held for that much longer.
  for (let round = 0; round < 12 && isWorking(); round++) await sleep(STEP_MS).then(() => world.leap(5 * 60_000));
  const breaches = isWorking() ? ["reminder: work is left over"] : [];
  for (const { id, address, isOwed } of customers) {
    const mails = new Set(world.mails.filter(({ to }) => to.includes(address)).map((mail) => mail.id)).size;
    const turns = (await truth.sessions.load(tenant.name, id))?.turns().filter(isTimeTurn).length ?? 0;
    if (mails !== Number(isOwed) || turns !== Number(isOwed))
      breaches.push(`reminder: ${id} was owed ${Number(isOwed)}, and has ${mails} mails and ${turns} time turns`);
  }
  return { breaches, reminders: world.mails.length };
}
