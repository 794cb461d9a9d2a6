import "./settings.css";
import { useEffect, useRef } from "react";
import {
  Button,
  ErrorNotice,
  FormDialog,
  Loaded,
  Notice,
  useApi,
  useKitStrings,
  useTenant,
  withFormData,
} from "../kit/index.ts";
import type { Saved } from "./box-text.ts";
import type { Group } from "./boxes.ts";
import { GroupPanel } from "./group-panel.tsx";
import { useSettingsStrings } from "./strings.ts";
import { useFaultText } from "./use-fault-text.ts";
import { useSettingsForm } from "./use-settings-form.ts";

/** Shows and saves the settings of these groups alone. Only an owner may read them. */
export function SettingsForm({ groups }: { groups: readonly Group[] }) {
  const t = useSettingsStrings();
  const { base, may, isOperator } = useTenant();
  const query = useApi<Saved>(may("owner") ? `${base}/settings` : null);
  if (!may("owner")) return <Notice data-state="owners-only">{t.ownersOnly}</Notice>;
  const shown = groups.filter((group) => group !== "operator" || isOperator);
  const show = (saved: Saved) => query.mutate(saved, { revalidate: false });
  return <Loaded query={query}>{(saved) => <LoadedForm groups={shown} saved={saved} show={show} />}</Loaded>;
}

interface Props {
  groups: readonly Group[];
  saved: Saved;
  show(saved: Saved): Promise<unknown>;
}

function LoadedForm({ groups, saved, show }: Props) {
  const t = useSettingsStrings();
  const kit = useKitStrings();
  const faultText = useFaultText();
  const form = useSettingsForm(groups, saved, show);
  const { changed, refusals, saving, daysToConfirm } = form;
  const element = useRef<HTMLFormElement>(null);
  const isConfirming = daysToConfirm !== undefined;
  // A dialog that closes gives the focus back to its button, so this waits for it.
  useEffect(() => {
    if (refusals.length === 0 || isConfirming) return;
    const wrong = element.current?.querySelector<HTMLElement>("[aria-invalid=true]");
    wrong?.focus({ preventScroll: true });
    wrong?.scrollIntoView({ block: "center" });
  }, [refusals, isConfirming]);

  return (
    <>
      <form ref={element} className="stack settings" onSubmit={withFormData(() => changed.length > 0 && saving.run())}>
        {groups.map((group) => (
          <GroupPanel key={group} group={group} form={form} />
        ))}
        <div className="stack tight settings-foot" data-changed={changed.length > 0 || undefined}>
          <ErrorNotice error={saving.error} />
          {refusals.length > 0 && (
            <Notice tone="danger" data-problem="settings">
              {t.notSaved} {form.refusalsOf(undefined).map(faultText).join(" ")}
            </Notice>
          )}
          <div className="row spread">
            <span className="muted" role="status" data-unsaved={changed.length}>
              {changed.length > 0 ? t.unsaved(changed.length) : t.allSaved}
            </span>
            <div className="row">
              {changed.length > 0 && (
                <Button data-action="discard-settings" onClick={form.discard}>
                  {t.discard}
                </Button>
              )}
              <Button
                type="submit"
                variant="primary"
                data-action="save-settings"
                busy={saving.busy}
                aria-disabled={saving.busy || changed.length === 0}
              >
                {kit.save}
              </Button>
            </div>
          </div>
        </div>
      </form>
      {isConfirming && (
        <FormDialog
          danger
          title={t.shorten.title}
          submit={t.shorten.submit}
          onSubmit={() => saving.run(daysToConfirm)}
          onClose={form.closeConfirmation}
        >
          <p>{t.shorten.warning(daysToConfirm)}</p>
        </FormDialog>
      )}
    </>
  );
}
