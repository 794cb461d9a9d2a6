import { type LucideIcon, Trash2 } from "lucide-react";
import { Button } from "./button.tsx";

const DOUBLE_TAP_MS = 600;
let lastTap = -Infinity;

interface Props {
  label: string;
  icon?: LucideIcon;
  disabled?: boolean;
  tabIndex?: number;
  onRemove(): void;
}

/** For an item of a list. The next item moves under the finger, so the second of two quick taps does nothing. */
export function RemoveButton({ label, icon = Trash2, onRemove, ...rest }: Props) {
  return (
    <Button
      variant="quiet"
      icon={icon}
      aria-label={label}
      data-action="remove"
      onClick={({ detail, timeStamp }) => {
        if (detail > 1 || (detail === 1 && timeStamp - lastTap < DOUBLE_TAP_MS)) return;
        lastTap = timeStamp;
        onRemove();
      }}
      {...rest}
    />
  );
}
