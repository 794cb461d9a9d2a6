import { ExternalLink, Mail, Rocket } from "lucide-react";
import type { SetUp } from "#protocol";
import { Button, Copyable, chatOrigin, Notice, Panel, useTenant } from "../../kit/index.ts";
import { useTypedSettings } from "../../settings/use-settings-form.ts";
import { useDraft } from "../draft/use-draft.ts";
import { Disclosure } from "../forms/disclosure.tsx";
import { useEditorStrings } from "../strings.ts";
import { useEditorRoute } from "../use-route.ts";
import { NoMail } from "./no-mail.tsx";
import { useSamples } from "./samples.ts";
import { StageFindings } from "./stage-findings.tsx";
import { useLaunchStrings } from "./strings.ts";

interface Props {
  setUp: SetUp;
  isLive: boolean;
  onPublish(): void;
}

export function PublishStage({ setUp, isLive, onPublish }: Props) {
  const t = useLaunchStrings();
  const editor = useEditorStrings();
  const hasChanges = useDraft().changed.length > 0;
  const { samples } = useSamples();
  const [, go] = useEditorRoute();
  const unsaved = Object.keys(useTypedSettings()[0]);
  const lacksOnlyEmergency = unsaved.every((key) => key.startsWith("emergency_text"));
  const toSettings = <Button onClick={() => go({ view: "launch", stage: "settings" })}>{t.toSettings}</Button>;

  return (
    <>
      <StageFindings />
      {!isLive && samples.length > 0 && <Notice tone="warn">{t.samples}</Notice>}
      <Notice tone={hasChanges ? "info" : "good"} role="status" className="row spread" data-live={isLive}>
        <strong>{!isLive ? t.notLive : hasChanges ? t.unpublished : t.live}</strong>
        {hasChanges && (
          <Button variant="primary" icon={Rocket} data-action="launch" onClick={onPublish}>
            {editor.reviewAndPublish}
          </Button>
        )}
      </Notice>
      {unsaved.length > 0 && (
        <Notice tone="warn" className="row spread" data-lacks="saving">
          {t.unsaved}
          <Button onClick={() => go({ view: "launch", stage: lacksOnlyEmergency ? "safety" : "settings" })}>
            {t.seeUnsaved}
          </Button>
        </Notice>
      )}
      {setUp.origins.length === 0 && (
        <Notice tone="warn" className="row spread" data-lacks="site">
          {t.noSite}
          {toSettings}
        </Notice>
      )}
      <NoMail>{toSettings}</NoMail>
      {isLive && <Embed setUp={setUp} />}
    </>
  );
}

function Embed({ setUp: { chat_url, origins } }: { setUp: SetUp }) {
  const t = useLaunchStrings();
  const { tenant } = useTenant();
  const server = chatOrigin(chat_url);
  const line = `<script src="${server}/widget.js" data-tenant="${tenant}" async></script>`;
  const page = `${server}/chat/${tenant}`;
  const body = encodeURIComponent(`${t.embedLead}\r\n\r\n${line}`);

  return (
    <>
      <Panel title={t.embed} data-part="embed">
        <div className="stack">
          <p>{t.embedLead}</p>
          <Copyable text={line} />
          {origins.length > 0 && <p className="muted">{origins.includes("*") ? t.onAnySite : t.onSites(origins)}</p>}
          <div className="row">
            <a className="button" href={`mailto:?subject=${encodeURIComponent(t.embed)}&body=${body}`}>
              <Mail />
              {t.sendLine}
            </a>
          </div>
          <Disclosure name="where" summary={t.where}>
            {t.platforms.map(([name, how]) => (
              <p key={name}>
                <strong>{name}</strong> {how}
              </p>
            ))}
          </Disclosure>
        </div>
      </Panel>
      <Panel title={t.hosted} data-part="hosted">
        <div className="stack">
          <p>{t.hostedLead}</p>
          <Copyable text={page} />
          <div className="row">
            <a className="button" href={page} target="_blank" rel="noreferrer" data-action="open-chat">
              <ExternalLink />
              {t.openChat}
            </a>
          </div>
        </div>
      </Panel>
    </>
  );
}
