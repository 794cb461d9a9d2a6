import { useEffect, useRef } from "react";
import { useLanguage, useTenant } from "../kit/index.ts";
import { settingOf } from "./box-text.ts";
import { logoAddress } from "./logo-input.tsx";
import { useSettingsStrings } from "./strings.ts";
import type { Form } from "./use-settings-form.ts";

/** Widget `preview.tsx`, which the widget's build puts beside the console. */
const PREVIEW = "/admin/widget-preview.js";

/** The widget itself, with the boxes as they stand and a sample conversation. It asks the server for nothing. */
export function WidgetPreview({ form }: { form: Form }) {
  const t = useSettingsStrings().preview;
  const language = useLanguage();
  const { base, name: savedName } = useTenant();
  const host = useRef<HTMLDivElement>(null);
  const theme = Object.fromEntries(
    form.boxes
      .filter(({ group }) => group === "look")
      .map((box) => [box.path[1], String(settingOf(box, form.textIn(box)) ?? "")]),
  );
  const name = form.edits.name?.trim() || String(form.saved.name ?? savedName);
  const look = { name, language, theme: { ...theme, logo: logoAddress(base, theme.logo) }, ...t.sample };

  useEffect(() => {
    void import(PREVIEW).then(({ showPreview }) => host.current && showPreview(host.current, look));
  });

  return (
    <figure className="stack tight">
      <div ref={host} className="settings-preview" data-part="widget-preview" inert />
      <figcaption className="small muted">{t.caption}</figcaption>
    </figure>
  );
}
