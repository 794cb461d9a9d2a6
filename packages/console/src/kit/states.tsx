import { type LucideIcon, Sprout, TriangleAlert } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { ApiError } from "./api.ts";
import type { Tone } from "./badge.tsx";
import { Button } from "./button.tsx";
import { useKitStrings } from "./strings.ts";
import { TechnicalDetail } from "./technical-detail.tsx";
import { useErrorText } from "./use-error-text.ts";

export function Notice({ tone = "info", className = "", ...rest }: ComponentProps<"div"> & { tone?: Tone }) {
  return <div className={`notice ${className}`} data-tone={tone} {...rest} />;
}

/** Each of these has many causes, which only the server's detail tells apart. */
const BROAD_CODES = ["bad_input", "invalid_answer", "malformed_request", "test_fails"];

export function ErrorNotice({ error }: { error: unknown }) {
  const errorText = useErrorText();
  if (!error) return null;
  const text = errorText(error);
  const isBroad = error instanceof ApiError && BROAD_CODES.includes(error.code) && !error.body.causes;
  return (
    <Notice tone="danger" role="alert" data-problem={error instanceof ApiError ? error.code : ""}>
      {text}
      {isBroad && !text.includes(error.message) && <TechnicalDetail>{error.message}</TechnicalDetail>}
    </Notice>
  );
}

export function Empty({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children?: ReactNode }) {
  return (
    <div className="state" data-state="empty" data-tone="good">
      <Icon />
      <h2>{title}</h2>
      {children && <p className="muted">{children}</p>}
    </div>
  );
}

export function Loading() {
  return (
    <div className="state muted" data-state="loading" role="status">
      <span className="spinner" />
      {useKitStrings().loading}
    </div>
  );
}

export function Failure({ error, onRetry }: { error: unknown; onRetry(): void }) {
  const t = useKitStrings();
  const errorText = useErrorText();
  if (error instanceof ApiError && error.body.unpublished) return <Empty icon={Sprout} title={t.unpublished} />;
  return (
    <div className="state" data-state="error" data-tone="danger" role="alert">
      <TriangleAlert />
      <h2>{t.failed}</h2>
      <p className="muted">{errorText(error)}</p>
      <Button onClick={() => onRetry()}>{t.retry}</Button>
    </div>
  );
}

interface LoadedProps<T> {
  query: { data?: T; error?: unknown; mutate(): unknown };
  children(data: T): ReactNode;
}

/** When a refresh fails, what was loaded stays, with a warning. */
export function Loaded<T>({ query: { data, error, mutate }, children }: LoadedProps<T>) {
  const t = useKitStrings();
  const errorText = useErrorText();
  if (data === undefined) return error ? <Failure error={error} onRetry={mutate} /> : <Loading />;
  return (
    <>
      {error ? (
        <Notice tone="warn" role="status" data-state="stale">
          {t.stale} {errorText(error)}
        </Notice>
      ) : null}
      {children(data)}
    </>
  );
}
