import type { Message } from "#protocol";
import { PlainText } from "./plain-text.tsx";

export function Report({ findings }: { findings: NonNullable<Message["report"]> }) {
  return (
    <dl class="card report" data-report>
      {findings.map(({ field, label, value, text, quote }) => (
        <div key={field} data-finding={field} data-holds={String(value)}>
          <dt>{label}</dt>
          <dd>
            <PlainText text={text} />
          </dd>
          {quote && (
            <dd class="quote" dir="auto">
              <q>{quote}</q>
            </dd>
          )}
        </div>
      ))}
    </dl>
  );
}
