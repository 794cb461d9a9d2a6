import { Copyable, chatOrigin, useApi, useTenant } from "../kit/index.ts";
import { useSettingsStrings } from "./strings.ts";

/** Where Meta is to deliver the shop's messages. */
export function CallbackAddress() {
  const t = useSettingsStrings().callback;
  const { base, tenant } = useTenant();
  const { data } = useApi<{ chat_url?: string }>(`${base}/set-up`);
  if (!data) return null;
  const server = chatOrigin(data.chat_url);
  const address = `${server}/v1/tenants/${encodeURIComponent(tenant)}/channels/whatsapp`;
  return (
    <div className="stack tight" data-part="callback">
      <h3>{t.title}</h3>
      <Copyable text={address} />
      <p className="small muted">
        {t.hint} {!address.startsWith("https:") && t.needsHttps}
      </p>
    </div>
  );
}
