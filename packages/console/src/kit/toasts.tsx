import { X } from "lucide-react";
import { useEffect, useState } from "react";
import type { Tone } from "./badge.tsx";
import { Button } from "./button.tsx";
import { useKitStrings } from "./strings.ts";

let show = (_text: string, _tone: Tone) => {};

/** A failure stays until it is closed or another toast takes its place. */
export const toast = (text: string, tone: Tone = "good") => show(text, tone);

export function Toasts() {
  const t = useKitStrings();
  const [shown, setShown] = useState<{ text: string; tone: Tone }>();
  useEffect(() => {
    show = (text, tone) => setShown({ text, tone });
    if (!shown || shown.tone === "danger") return;
    const timer = setTimeout(() => setShown(undefined), 5_000);
    return () => clearTimeout(timer);
  }, [shown]);

  return (
    <div className="toasts" role="status">
      {shown && (
        <div className="toast" data-tone={shown.tone}>
          {shown.text}
          <Button variant="quiet" icon={X} aria-label={t.close} onClick={() => setShown(undefined)} />
        </div>
      )}
    </div>
  );
}
