import { Page, useTenant } from "../kit/index.ts";
import { LeavingPanel } from "../shops/leaving-panel.tsx";
import { GROUPS } from "./boxes.ts";
import { SettingsForm } from "./settings-form.tsx";
import { useSettingsStrings } from "./strings.ts";

export function SettingsPage() {
  const t = useSettingsStrings();
  const { isOperator } = useTenant();
  return (
    <Page title={t.title} help="settings" lead={t.lead}>
      <div className="settings-page">
        <nav aria-label={t.contents}>
          {GROUPS.filter((group) => group !== "operator" || isOperator).map((group) => (
            <a key={group} href={`#${group}`}>
              {t.groups[group]}
            </a>
          ))}
        </nav>
        <SettingsForm groups={GROUPS} />
      </div>
      <LeavingPanel />
    </Page>
  );
}
