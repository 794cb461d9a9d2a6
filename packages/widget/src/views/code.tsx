import { useState } from "preact/hooks";
import { copyText } from "../take-away.ts";
import { Icon } from "./icon.tsx";
import { useStrings } from "./locale.ts";

/** Something to type, with the means to copy it. It reads left to right in any language. */
export function Code({ code, block }: { code: string; block?: boolean }) {
  const strings = useStrings();
  const [outcome, setOutcome] = useState<"copied" | "failed">();
  async function copy() {
    setOutcome(
      await copyText(code).then(
        () => "copied" as const,
        () => "failed" as const,
      ),
    );
    setTimeout(() => setOutcome(undefined), 3_000);
  }
  return (
    <span class="code" dir="ltr" data-block={block}>
      <code>{code}</code>
      <button type="button" data-action="copy-code" title={strings.copy} aria-label={strings.copy} onClick={copy}>
        <Icon name={outcome === "copied" ? "check" : outcome ? "alert" : "copy"} />
      </button>
      <span class="unseen" role="status">
        {outcome && strings[outcome]}
      </span>
    </span>
  );
}
