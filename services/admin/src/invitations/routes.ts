import { HttpProblem } from "#http";
import { type InvitationView, ACCESS_OPERATIONS as OPERATIONS, StaffLanguage, StaffRole } from "#protocol";
import { LETTERS, sendLetter } from "../accounts/mails.ts";
import { hashOf, isHash, newSecret } from "../auth/bearer-secret.ts";
import { hoursAfter, linkTo } from "../auth/link.ts";
import { makerOf } from "../auth/maker.ts";
import { describeTenant } from "../auth/me.ts";
import { GIVES_ACCESS, route, type Scope } from "../route.ts";
import { type Invitation, invitationsOf, pendingInvitations } from "./invitations.ts";

const DAYS_VALID = 7;
const MOST_PENDING = 100;
const MAILS_AN_HOUR = 50;

function viewOf({ id, email, roles, mailed, maker, created_at, expires_at }: Omit<Invitation, "format">) {
  return { id, email, roles, mailed, by: maker.name, created_at, expires_at } satisfies InvitationView;
}

async function mailInvitation({ ports, tenant }: Scope, to: string, link: string, chosen?: StaffLanguage) {
  await ports.counters.limit(`invitation-mail/${tenant.name}`, MAILS_AN_HOUR, 3_600, "invitations by mail");
  const { name, languages } = await describeTenant(ports, tenant, chosen);
  const language = chosen ?? StaffLanguage.safeParse(languages[0]?.split("-")[0]).data ?? "en";
  await sendLetter(ports, to, language, LETTERS[language].invitation(name, link, DAYS_VALID));
}

/** No account is looked up for an invitation, so nothing here can tell who has one. */
export const INVITATION_ROUTES = [
  route({
    operation: OPERATIONS.listInvitations,
    role: "owner",
    log: false,
    async handle({ ports, tenant }) {
      return { items: (await pendingInvitations(ports, tenant.name)).map(viewOf), can_mail: Boolean(ports.mailer) };
    },
  }),
  route({
    operation: OPERATIONS.invite,
    ...GIVES_ACCESS,
    shownOnce: "link",
    log: (_call, { email, roles }) => ({ target: email, detail: { roles: roles.join(",") } }),
    async handle(call) {
      const { ports, tenant, actor, body } = call;
      const { email = null, by_mail: mailed = Boolean(email && ports.mailer) } = body;
      if (mailed && !email) throw new HttpProblem(400, "malformed_request", "email: an invitation by mail needs one.");
      const pending = await pendingInvitations(ports, tenant.name);
      const replaced = pending.filter((earlier) => email !== null && earlier.email === email);
      if (pending.length - replaced.length >= MOST_PENDING)
        throw new HttpProblem(409, "too_many_invitations", `At most ${MOST_PENDING} invitations can be pending.`);

      const [secret, now] = [newSecret(tenant.name), ports.now()];
      const link = linkTo(ports, "invitation", secret);
      const invitation = {
        id: hashOf(secret),
        email,
        mailed,
        roles: StaffRole.options.filter((role) => body.roles.includes(role)),
        maker: makerOf(ports, actor),
        created_at: now.toISOString(),
        expires_at: hoursAfter(now, DAYS_VALID * 24),
      };
      const invitations = invitationsOf(ports.objects, tenant.name);
      await invitations.at(invitation.id).put(invitation);
      try {
        if (mailed && email) await mailInvitation(call, email, link, body.language);
      } catch (error) {
        await invitations.at(invitation.id).blank();
        throw error;
      }
      for (const { id } of replaced) await invitations.at(id).blank();
      return { ...viewOf(invitation), ...(!mailed && { link }) };
    },
  }),
  route({
    operation: OPERATIONS.revokeInvitation,
    ...GIVES_ACCESS,
    log: (_call, email) => ({ target: email as Invitation["email"] }),
    async handle({ ports, tenant, params }) {
      const document = invitationsOf(ports.objects, tenant.name).at(params.id);
      const invitation = isHash(params.id) && (await document.get());
      if (!invitation) throw new HttpProblem(404, "not_found", "This tenant has no such invitation.");
      await document.blank();
      // For the log: a 204 has no body.
      return invitation.email;
    },
  }),
];
