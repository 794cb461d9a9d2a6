import { Upload } from "lucide-react";
import { useRef } from "react";
import { LOGO_LIMITS, uploadedLogoId } from "#protocol/logo";
import {
  ApiError,
  api,
  Button,
  ErrorNotice,
  FilePicker,
  refetchAll,
  toast,
  useFormAction,
  useTenant,
} from "../kit/index.ts";
import type { InputProps } from "./input-props.ts";
import { useSettingsStrings } from "./strings.ts";

/** Where the console finds a logo. It may be served where the chat is not. */
export function logoAddress(base: string, logo: string): string {
  const id = uploadedLogoId(logo);
  return id ? `${location.origin}/v1/admin${base}/logo/${id}` : logo;
}

/** A picture is saved as soon as it is chosen. An address is saved with the other boxes. */
export function LogoInput({ box, form, ...rest }: InputProps) {
  const t = useSettingsStrings().logo;
  const { base } = useTenant();
  const picker = useRef<HTMLInputElement>(null);
  const text = form.textIn(box);
  const isUploaded = uploadedLogoId(text) !== undefined;
  const { run, busy, error } = useFormAction(async (file?: File) => {
    // A server that refuses a long body unread cuts the connection, and its answer may be lost.
    if (file && file.size > LOGO_LIMITS.megabytes * 2 ** 20) throw new ApiError(413, { code: "logo_too_large" });
    await api(file ? "PUT" : "DELETE", `${base}/logo`, file);
    await refetchAll();
    form.type(box);
    toast(file ? t.uploaded : t.removed);
  });

  return (
    <div className="stack tight">
      <div className="row">
        {isUploaded && <img className="settings-logo" src={logoAddress(base, text)} alt={t.current} />}
        <Button icon={Upload} busy={busy} data-action="upload-logo" onClick={() => picker.current?.click()}>
          {isUploaded ? t.replace : t.upload}
        </Button>
        {isUploaded && (
          <Button data-action="remove-logo" onClick={() => run()}>
            {t.remove}
          </Button>
        )}
      </div>
      <FilePicker ref={picker} name="logo" accept="image/png,image/jpeg,image/webp,image/heic" onPick={run} />
      <input
        {...rest}
        inputMode="url"
        value={isUploaded ? "" : text}
        onChange={({ target }) => form.type(box, target.value)}
      />
      <ErrorNotice error={error} />
    </div>
  );
}
