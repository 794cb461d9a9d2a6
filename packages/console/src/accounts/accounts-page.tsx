import "./accounts.css";
import { KeyRound, Link2, Pencil, UserMinus, UserPlus } from "lucide-react";
import { useState } from "react";
import type { AccountList, AccountView } from "#protocol";
import { explainInvalid } from "../access/explain-invalid.ts";
import { useAccessStrings } from "../access/strings.ts";
import {
  api,
  Badge,
  Button,
  Loaded,
  Page,
  Panel,
  refetchAll,
  Table,
  Time,
  toast,
  useApi,
  useTenant,
} from "../kit/index.ts";
import {
  AddAccount,
  type DialogProps,
  EditRoles,
  GiveResetLink,
  RemoveAccount,
  ResetPassword,
} from "./account-dialogs.tsx";
import { InvitationsPanel } from "./invitations-panel.tsx";
import { InviteDialog } from "./invite-dialog.tsx";
import { RoleBadges } from "./role-badges.tsx";
import { useAccountStrings } from "./strings.ts";
import { TokensPanel } from "./tokens-panel.tsx";

const ACTIONS = [
  { id: "roles", icon: Pencil, Dialog: EditRoles },
  { id: "link", icon: Link2, Dialog: GiveResetLink },
  { id: "password", icon: KeyRound, Dialog: ResetPassword },
  { id: "remove", icon: UserMinus, Dialog: RemoveAccount },
] as const;

export function AccountsPage() {
  const t = useAccountStrings();
  const { rules } = useAccessStrings();
  const { base, name } = useTenant();
  const accounts = useApi<AccountList>(`${base}/accounts`);
  const [open, setOpen] = useState<"add" | "invite" | { action: (typeof ACTIONS)[number]; account: AccountView }>();
  const dialog: DialogProps = {
    onClose: () => setOpen(undefined),
    async write(method, route, body) {
      await api(method, `${base}/accounts${route}`, body).catch(explainInvalid(rules));
      toast(t.saved);
      // Not only this list: the account may be the owner's own, and then the menu changes too.
      await refetchAll();
    },
  };

  return (
    <Page
      title={t.accounts}
      help="accounts"
      lead={t.accountsLead(name)}
      actions={
        <>
          <Button data-action="add" onClick={() => setOpen("add")}>
            {t.add}
          </Button>
          <Button variant="primary" icon={UserPlus} data-action="invite" onClick={() => setOpen("invite")}>
            {t.invite}
          </Button>
        </>
      }
    >
      <Panel flush className="people">
        <Loaded query={accounts}>
          {({ items }) => (
            <Table label={t.accounts} head={t.accountHead}>
              {items.map((account) => (
                <tr key={account.name} data-account={account.name} data-roles={account.roles.join(" ")}>
                  <th scope="row">
                    <strong>{account.name}</strong>
                  </th>
                  <td>
                    <RoleBadges roles={account.roles}>{account.operator && <Badge>{t.operator}</Badge>}</RoleBadges>
                  </td>
                  <td className="muted" data-label={t.accountHead[2]}>
                    <Time at={account.created_at} />
                  </td>
                  <td className="actions">
                    {ACTIONS.map((action) => (
                      <Button
                        key={action.id}
                        variant="quiet"
                        icon={action.icon}
                        aria-label={t.titles[action.id](account.name)}
                        data-action={action.id}
                        disabled={(action.id === "password" || action.id === "link") && !account.can_reset_password}
                        onClick={() => setOpen({ action, account })}
                      />
                    ))}
                  </td>
                </tr>
              ))}
            </Table>
          )}
        </Loaded>
      </Panel>
      <InvitationsPanel />
      <TokensPanel />
      {open === "add" && <AddAccount {...dialog} />}
      {open === "invite" && <InviteDialog base={base} onClose={dialog.onClose} />}
      {typeof open === "object" && <open.action.Dialog {...dialog} account={open.account} />}
    </Page>
  );
}
