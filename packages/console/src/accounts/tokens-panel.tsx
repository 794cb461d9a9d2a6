import { Plus } from "lucide-react";
import { useState } from "react";
import type { MadeToken, TokenList } from "#protocol";
import { explainInvalid } from "../access/explain-invalid.ts";
import {
  api,
  Badge,
  Button,
  Field,
  Loaded,
  Panel,
  refetchAll,
  StoredInput,
  Table,
  Time,
  useApi,
  useTenant,
} from "../kit/index.ts";
import { RevokeButton } from "./revoke-button.tsx";
import { RoleBadges } from "./role-badges.tsx";
import { RolesField } from "./roles-field.tsx";
import { SecretDialog } from "./secret-dialog.tsx";
import { useAccountStrings } from "./strings.ts";

export function TokensPanel() {
  const t = useAccountStrings();
  const path = `${useTenant().base}/tokens`;
  const tokens = useApi<TokenList>(path);
  const [making, setMaking] = useState(false);
  const make = (
    <Button icon={Plus} data-action="make-token" onClick={() => setMaking(true)}>
      {t.makeToken}
    </Button>
  );
  return (
    <>
      <Panel flush={tokens.data?.items.length !== 0} title={t.tokens} className="people" actions={make}>
        <Loaded query={tokens}>
          {({ items }) =>
            items.length === 0 ? (
              <p className="muted">{t.tokensLead}</p>
            ) : (
              <Table label={t.tokens} head={t.tokenHead}>
                {items.map(({ id, name, roles, by, last_used_at, stopped }) => (
                  <tr key={id} data-token={name} data-roles={roles.join(" ")}>
                    <th scope="row">
                      <strong>{name}</strong>
                      <p className="small muted">{(stopped ? t.stoppedWith : t.madeBy)(t.who(by))}</p>
                    </th>
                    <td>
                      <RoleBadges roles={roles}>{stopped && <Badge tone="danger">{t.stopped}</Badge>}</RoleBadges>
                    </td>
                    <td className="muted" data-label={t.tokenHead[2]}>
                      {last_used_at ? <Time at={last_used_at} /> : t.neverUsed}
                    </td>
                    <td className="actions">
                      <RevokeButton path={`${path}/${id}`} title={t.revokeToken(name)} hint={t.revokeTokenHint} />
                    </td>
                  </tr>
                ))}
              </Table>
            )
          }
        </Loaded>
      </Panel>
      {making && <MakeToken onClose={() => setMaking(false)} />}
    </>
  );
}

function MakeToken({ onClose }: { onClose(): void }) {
  const t = useAccountStrings();
  const { base } = useTenant();
  async function make(form: FormData) {
    const body = { name: form.get("name"), roles: form.getAll("roles") };
    const made = await api<MadeToken>("POST", `${base}/tokens`, body).catch(explainInvalid({ name: t.tokenNameRule }));
    await refetchAll();
    const hint = (
      <>
        <p>{t.tokenHint}</p>
        {made.roles.includes("orders") && (
          <p className="wrap">
            {t.ordersGoTo} <code>{`${location.origin}/v1/admin${base}/conversions`}</code>
          </p>
        )}
      </>
    );
    return { label: t.token, value: made.token ?? "", hint };
  }
  return (
    <SecretDialog storeAs="token" title={t.makeToken} onSubmit={make} onClose={onClose}>
      <Field label={t.tokenName} hint={t.tokenNameHint}>
        <StoredInput name="name" required maxLength={60} autoComplete="off" />
      </Field>
      <RolesField initial={["orders"]} offered={["orders", "ops", "editor", "owner"]} />
      <p className="small muted">{t.tokenLife}</p>
    </SecretDialog>
  );
}
