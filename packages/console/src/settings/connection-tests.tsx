import { type ReactNode, useState } from "react";
import type { MailTestResult, WebhookTestResult, WhatsAppTestResult } from "#protocol";
import { api, Button, ErrorNotice, Notice, type Tone, useFormAction, useLanguage, useTenant } from "../kit/index.ts";
import { useTestStrings } from "./test-strings.ts";

interface Props {
  /** Its boxes hold something unsaved, which a test would not use. */
  isChanged: boolean;
}

export function MailTest({ isChanged }: Props) {
  const t = useTestStrings().mail;
  return (
    <Test<MailTestResult> name="mail" label={t.run} isChanged={isChanged}>
      {({ reached, missed, cause }) => (
        <>
          {reached.length > 0 && <Result tone="good">{t.sent(reached.join(", "))}</Result>}
          {cause && (
            <Result tone="danger" cause={cause}>
              {missed.length > 0 && t.notSent(missed.join(", "))} {t.causes[cause]}
            </Result>
          )}
        </>
      )}
    </Test>
  );
}

const TONES = { ok: "good", warning: "warn", failed: "danger" } as const;

export function WhatsAppTest({ isChanged }: Props) {
  const t = useTestStrings().whatsapp;
  return (
    <Test<WhatsAppTestResult> name="whatsapp" label={t.run} isChanged={isChanged}>
      {({ checks }) =>
        checks.map(({ part, status, code, subject = "" }) => (
          <Result key={part} tone={TONES[status]} cause={code}>
            {t.codes[code].replace("*", () => subject)}
          </Result>
        ))
      }
    </Test>
  );
}

export function WebhookTest({ isChanged }: Props) {
  const t = useTestStrings().webhook;
  return (
    <Test<WebhookTestResult> name="webhook" label={t.run} isChanged={isChanged}>
      {({ cause, status }) => (
        <Result tone={cause ? "danger" : "good"} cause={cause}>
          {cause ? t.causes[cause].replace("*", String(status)) : t.taken}
        </Result>
      )}
    </Test>
  );
}

const Result = ({ tone, cause, children }: { tone: Tone; cause?: string; children: ReactNode }) => (
  <Notice tone={tone} data-cause={cause}>
    {children}
  </Notice>
);

interface TestProps<T> extends Props {
  name: string;
  label: string;
  children(result: T): ReactNode;
}

function Test<T>({ name, label, isChanged, children }: TestProps<T>) {
  const t = useTestStrings();
  const { base } = useTenant();
  const language = useLanguage();
  const [result, setResult] = useState<T>();
  const { run, busy, error } = useFormAction(async () => {
    setResult(undefined);
    setResult(await api<T>("POST", `${base}/settings/test-${name}`, { language }));
  });
  // A result is of the settings that it was run on.
  if (isChanged && result) setResult(undefined);
  return (
    <div className="stack tight" data-test={name}>
      <div className="row">
        <Button busy={busy} disabled={isChanged} data-action={`test-${name}`} onClick={() => run()}>
          {label}
        </Button>
        {isChanged && <span className="small muted">{t.saveFirst}</span>}
      </div>
      <div className="stack tight" role="status">
        {result && children(result)}
      </div>
      <ErrorNotice error={error} />
    </div>
  );
}
