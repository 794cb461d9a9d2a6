import type { ComponentProps } from "react";
import type { SetUp } from "#protocol";
import { Button, Notice, useTenant } from "../../kit/index.ts";
import { deviceZone } from "../../settings/choices.ts";
import { SettingsForm } from "../../settings/settings-form.tsx";
import { NoMail } from "./no-mail.tsx";
import { useSamples } from "./samples.ts";
import { useLaunchStrings } from "./strings.ts";
import { useSetSettings } from "./use-set-settings.ts";

export function SettingsStage({ setUp: { origins, owners }, isLive }: { setUp: SetUp; isLive: boolean }) {
  const t = useLaunchStrings();
  const { may, timezone } = useTenant();
  const page = useSamples()
    .own.map(({ texts }) => texts?.url ?? "")
    .find((url) => /^https?:/.test(url) && URL.canParse(url));
  const site = page && new URL(page).origin;
  const zone = deviceZone();
  const { run, busy } = useSetSettings();

  return (
    <>
      {may("owner") && origins.length === 0 && site && (
        <Notice className="row spread" data-proposed={site}>
          {t.proposeSite(site)}
          <Button data-action="allow-site" busy={busy} onClick={() => run({ origins: [site] })}>
            {t.allowSite}
          </Button>
        </Notice>
      )}
      {may("owner") && !isLive && !timezone && zone !== "UTC" && (
        <Notice className="row spread" data-proposed={zone}>
          {t.proposeZone(zone.replaceAll("_", " "))}
          <Button data-action="use-zone" busy={busy} onClick={() => run({ timezone: zone })}>
            {t.useZone}
          </Button>
        </Notice>
      )}
      <NoMail />
      <OwnersSettings owners={owners} groups={["shop", "sites", "hours", "mail", "look"]} what={t.settingsByOwner} />
    </>
  );
}

interface Props extends Pick<ComponentProps<typeof SettingsForm>, "groups"> {
  owners: readonly string[];
  /** What to tell someone who is no owner, before the owners' names. */
  what: string;
}

/** Some of the settings for an owner, and for anyone else the names of those who can set them. */
export function OwnersSettings({ owners, groups, what }: Props) {
  const t = useLaunchStrings();
  if (useTenant().may("owner")) return <SettingsForm groups={groups} />;
  return (
    <Notice data-part="ask-owner">
      {what} {owners.length > 0 ? t.ask(owners) : t.askOperator}
    </Notice>
  );
}
