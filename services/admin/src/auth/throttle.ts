import type { Request } from "express";
import { clientAddress } from "#http";
import type { AdminPorts } from "../ports.ts";

export const throttleClient = ({ counters }: AdminPorts, request: Request) =>
  counters.limit(`sign-in-client/${clientAddress(request)}`, 100, 300, "attempts");

/** Names are counted whether or not they exist. One address alone cannot use up a name's hour and lock its owner out. */
export async function throttle(ports: AdminPorts, request: Request, name: string) {
  // First, so that one address cannot invent names without end, and so that refused attempts count too.
  await throttleClient(ports, request);
  await ports.counters.limit(`sign-in-both/${clientAddress(request)}/${name}`, 10, 300, "attempts");
  await ports.counters.limit(`sign-in-name/${name}`, 300, 3_600, "attempts");
}
