import { z } from "zod";
import { StaffRole } from "#protocol";
import { collection, folderOf, type ObjectStore } from "#store";
import { Maker } from "../accounts/account.ts";
import { stillOwns } from "../auth/maker.ts";
import type { AdminPorts } from "../ports.ts";

export const Invitation = z.object({
  format: z.literal(1),
  /** The hash of the link's secret, and the document's name. */
  id: z.string(),
  email: z.string().nullable(),
  /** Only a link that nobody but its mailbox got proves the address. */
  mailed: z.boolean(),
  roles: z.array(StaffRole),
  maker: Maker,
  created_at: z.string(),
  expires_at: z.string(),
  /** Set by the one request that may accept it. */
  claim: z.string().optional(),
});
export type Invitation = z.infer<typeof Invitation>;

/** An empty document is one that was accepted, revoked or found dead. */
export const invitationsOf = (objects: ObjectStore, tenant: string) =>
  collection(objects, Invitation, folderOf(tenant, "invitations"));

export const isAlive = async (ports: AdminPorts, tenant: string, { expires_at, maker }: Invitation) =>
  expires_at > ports.now().toISOString() && (await stillOwns(ports, maker, tenant));

/** Oldest first. It empties the dead ones that it meets, so that their addresses are not kept. */
export async function pendingInvitations(ports: AdminPorts, tenant: string): Promise<Invitation[]> {
  const invitations = invitationsOf(ports.objects, tenant);
  const pending: Invitation[] = [];
  for (const invitation of await invitations.all()) {
    if (!(await isAlive(ports, tenant, invitation))) await invitations.at(invitation.id).blank();
    else if (!invitation.claim) pending.push(invitation);
  }
  return pending.sort((a, b) => a.created_at.localeCompare(b.created_at));
}

/** For an account that has stopped being an owner: its invitations stay dead if it becomes one again. */
export async function dropInvitationsBy(objects: ObjectStore, tenant: string, name: string): Promise<void> {
  const invitations = invitationsOf(objects, tenant);
  for await (const { id, maker } of invitations.each()) if (maker.name === name) await invitations.at(id).blank();
}
