import { useEffect, useRef } from "react";
import { Panel } from "../kit/index.ts";
import type { Box, Group } from "./boxes.ts";
import { CallbackAddress } from "./callback-address.tsx";
import { MailTest, WebhookTest, WhatsAppTest } from "./connection-tests.tsx";
import { NewEndpoint } from "./new-endpoint.tsx";
import { SettingBox } from "./setting-box.tsx";
import { useSettingsStrings } from "./strings.ts";
import type { Form } from "./use-settings-form.ts";
import { WidgetPreview } from "./widget-preview.tsx";

interface Props {
  group: Group;
  form: Form;
}

export function GroupPanel({ group, form }: Props) {
  const t = useSettingsStrings();
  const panel = useRef<HTMLElement>(null);
  // A link to a group is followed before the settings have loaded.
  useEffect(() => {
    if (location.hash === `#${group}`) panel.current?.scrollIntoView();
  }, [group]);
  return (
    <Panel ref={panel} id={group} title={t.groups[group]} data-group={group}>
      <div className="stack">
        <p className="muted">{t.leads[group]}</p>
        <GroupBody group={group} form={form} />
      </div>
    </Panel>
  );
}

function GroupBody({ group, form }: Props) {
  const t = useSettingsStrings();
  const grid = (isShown = (_: Box) => true) => (
    <div className="settings-boxes">
      {form.boxes
        .filter((box) => box.group === group && isShown(box))
        .map((box) => (
          <SettingBox key={box.key} box={box} form={form} />
        ))}
    </div>
  );
  const isChanged = (block: string) => form.changed.some(({ path }) => path[0] === block);

  switch (group) {
    case "look":
      return (
        <div className="settings-look">
          {grid()}
          <WidgetPreview form={form} />
        </div>
      );
    case "mail":
      return (
        <>
          {grid()}
          <MailTest isChanged={isChanged("notify")} />
        </>
      );
    case "whatsapp":
      return (
        <>
          {grid()}
          <CallbackAddress />
          <WhatsAppTest isChanged={isChanged("whatsapp")} />
        </>
      );
    case "integrations":
      return (
        <>
          {grid(({ item }) => !item)}
          <WebhookTest isChanged={isChanged("webhook")} />
          <h3>{t.endpoints.title}</h3>
          <p className="muted">{t.endpoints.lead}</p>
          {form.endpoints.map((name) => (
            <div key={name}>{grid(({ item }) => item === name)}</div>
          ))}
          <NewEndpoint form={form} />
        </>
      );
    default:
      return grid();
  }
}
