import type { AccountView, ResetLink } from "#protocol";
import { NameField, NewPasswordField } from "../access/credentials.tsx";
import { api, FormDialog, useKitStrings, useStoredState, useTenant } from "../kit/index.ts";
import { reachable } from "./reachable.ts";
import { RolesField } from "./roles-field.tsx";
import { SecretDialog } from "./secret-dialog.tsx";
import { useAccountStrings } from "./strings.ts";

export interface DialogProps {
  /** `route` is under the tenant's /accounts. */
  write(method: string, route: string, body: object): Promise<void>;
  onClose(): void;
}

type AccountProps = DialogProps & { account: AccountView };

const routeOf = ({ name }: AccountView) => `/${encodeURIComponent(name)}`;

export function AddAccount({ write, onClose }: DialogProps) {
  const t = useAccountStrings();
  const [name, setName] = useStoredState("account/name", "");
  const add = (form: FormData) =>
    write("POST", "", {
      name: form.get("name"),
      password: form.get("password") || undefined,
      roles: form.getAll("roles"),
    });
  return (
    <FormDialog storeAs="account" title={t.add} onSubmit={add} onClose={onClose}>
      <NameField autoComplete="off" value={name} onChange={({ target }) => setName(target.value)} />
      <NewPasswordField optional={t.existing} />
      <RolesField initial={["ops"]} />
    </FormDialog>
  );
}

export function EditRoles({ account, write, onClose }: AccountProps) {
  const t = useAccountStrings();
  const { save } = useKitStrings();
  const change = (form: FormData) => write("PUT", routeOf(account), { roles: form.getAll("roles") });
  return (
    <FormDialog title={t.titles.roles(account.name)} submit={save} onSubmit={change} onClose={onClose}>
      <RolesField initial={account.roles} />
    </FormDialog>
  );
}

export function ResetPassword({ account, write, onClose }: AccountProps) {
  const t = useAccountStrings();
  const { save } = useKitStrings();
  const reset = (form: FormData) => write("POST", `${routeOf(account)}/password`, Object.fromEntries(form));
  return (
    <FormDialog title={t.titles.password(account.name)} submit={save} onSubmit={reset} onClose={onClose}>
      <p className="muted">{t.resetHint}</p>
      <NewPasswordField />
    </FormDialog>
  );
}

export function RemoveAccount({ account, write, onClose }: AccountProps) {
  const t = useAccountStrings();
  const remove = () => write("DELETE", routeOf(account), {});
  return (
    <FormDialog danger title={t.titles.remove(account.name)} submit={t.remove} onSubmit={remove} onClose={onClose}>
      <p>{account.operator ? t.removeOperatorHint : t.removeHint}</p>
    </FormDialog>
  );
}

export function GiveResetLink({ account, onClose }: AccountProps) {
  const t = useAccountStrings();
  const { base } = useTenant();
  async function make() {
    const { link = "" } = await api<ResetLink>("POST", `${base}/accounts${routeOf(account)}/reset-link`, {});
    return { label: t.resetLink, value: reachable(link), hint: t.resetLinkHint };
  }
  return (
    <SecretDialog title={t.titles.link(account.name)} submit={t.makeLink} onSubmit={make} onClose={onClose}>
      <p>{t.resetLinkLead}</p>
    </SecretDialog>
  );
}
