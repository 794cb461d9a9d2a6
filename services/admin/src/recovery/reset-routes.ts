import type { Request } from "express";
import { clientAddress } from "#http";
import { faultOf } from "#pool";
import { ACCESS_OPERATIONS as OPERATIONS, type StaffLanguage } from "#protocol";
import { type Account, idOf, withPassword, withProvedPassword } from "../accounts/account.ts";
import { Accounts } from "../accounts/accounts.ts";
import { LETTERS, sendLetter } from "../accounts/mails.ts";
import { manages } from "../accounts/members.ts";
import { actorOf } from "../auth/actor.ts";
import { hashOf, newSecret } from "../auth/bearer-secret.ts";
import { hoursAfter, linkClosed, linkTo } from "../auth/link.ts";
import { actorNow } from "../auth/maker.ts";
import { meOf } from "../auth/me.ts";
import { openRoute } from "../auth/open-route.ts";
import { openSignIn } from "../auth/sign-in.ts";
import { throttleClient } from "../auth/throttle.ts";
import type { AdminPorts } from "../ports.ts";
import { holdsLink, openLink, withLink } from "./account-links.ts";

const MAILS_AN_HOUR = 5;

export const RESET_ROUTES = [
  openRoute(OPERATIONS.canMailLinks, async ({ ports, response }) => {
    response.json({ can_mail: Boolean(ports.mailer) });
  }),

  openRoute(OPERATIONS.forgotPassword, async ({ ports, request, response, body: { name, language } }) => {
    const client = clientAddress(request);
    await ports.counters.limit(`forgot-client/${client}`, 20, 3_600, "requests");
    await ports.counters.limit(`forgot-both/${client}/${name}`, 3, 3_600, "requests");
    // No account is read before the answer has left, so neither it nor its time depends on one.
    response.json({ can_mail: Boolean(ports.mailer) });
    if (!ports.mailer) return;
    const warn = (error: unknown) => ports.log.warn({ fault: faultOf(error) }, "no reset link mailed");
    try {
      for await (const account of new Accounts(ports).all())
        if (account.name === name || account.email?.address === name)
          await mailResetLink(ports, account, language).catch(warn);
    } catch (error) {
      warn(error);
    }
  }),

  openRoute(OPERATIONS.readResetLink, async ({ ports, request, response, body }) => {
    response.json({ name: (await openResetLink(ports, request, body.token)).account.name });
  }),

  openRoute(OPERATIONS.useResetLink, async ({ ports, request, response, body }) => {
    const { account, id, link, isGood } = await openResetLink(ports, request, body.token);
    const password = await new Accounts(ports).hash(account.name, body.password, id);
    // The write that sets the password drops the link, so of several that race one finds it.
    function change(held: Account) {
      if (!isGood(held)) throw linkClosed();
      return link.kind === "mailed_reset" ? withProvedPassword(held, password, link.to) : withPassword(held, password);
    }
    await openSignIn(ports, response, account, { log: "useResetLink", change });
  }),
];

/** Only to a confirmed address: a name that looks like one may be a stranger's, since an owner typed it. */
async function mailResetLink(ports: AdminPorts, account: Account, language: StaffLanguage) {
  const to = account.email?.address;
  if (!to || (await ports.counters.take(`reset-mail/${idOf(account)}`, MAILS_AN_HOUR, 3_600)) > 0) return;
  const secret = newSecret(account.name);
  const link = { kind: "mailed_reset", to, hash: hashOf(secret), expires_at: hoursAfter(ports.now(), 1) } as const;
  await new Accounts(ports).change(idOf(account), (held) => (held.email?.address === to ? withLink(held, link) : held));
  const { tenants } = await meOf(ports, actorOf({ ...account, operator: undefined }), "", language);
  const shops = tenants.map(({ name }) => name);
  const letter = LETTERS[language].reset(account.name, shops, linkTo(ports, "reset-password", secret));
  await sendLetter(ports, to, language, letter);
}

/** An owner's link is good only while they could set the password themselves. */
async function openResetLink(ports: AdminPorts, request: Request, secret: string) {
  await throttleClient(ports, request);
  const { account, id, link } = await openLink(ports, secret);
  const giver = link.kind === "given_reset" ? await actorNow(ports, link.maker) : undefined;
  const isGood = (held: Account) =>
    holdsLink(held, link.hash) && (link.kind === "mailed_reset" || (giver !== undefined && manages(giver, held)));
  if (!isGood(account)) throw linkClosed();
  return { account, id, link, isGood };
}
