import type { InvitationList } from "#protocol";
import { Panel, Table, Time, useApi, useTenant } from "../kit/index.ts";
import { RevokeButton } from "./revoke-button.tsx";
import { RoleBadges } from "./role-badges.tsx";
import { useAccountStrings } from "./strings.ts";

export function InvitationsPanel() {
  const t = useAccountStrings();
  const path = `${useTenant().base}/invitations`;
  const items = useApi<InvitationList>(path).data?.items ?? [];
  if (items.length === 0) return null;
  return (
    <Panel flush title={t.invitations} className="people">
      <Table label={t.invitations} head={t.invitationHead}>
        {items.map(({ id, email, roles, mailed, by, expires_at }) => (
          <tr key={id} data-invitation={email ?? ""}>
            <th scope="row">
              <strong>{email ?? t.anyoneWithLink}</strong>
              <p className="small muted">{(mailed ? t.mailedBy : t.linkBy)(t.who(by))}</p>
            </th>
            <td>
              <RoleBadges roles={roles} />
            </td>
            <td className="muted" data-label={t.invitationHead[2]}>
              <Time at={expires_at} show="full" />
            </td>
            <td className="actions">
              <RevokeButton path={`${path}/${id}`} title={t.revokeInvitation(email)} hint={t.revokeInvitationHint} />
            </td>
          </tr>
        ))}
      </Table>
    </Panel>
  );
}
