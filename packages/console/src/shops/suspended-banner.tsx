import { Notice, useTenant } from "../kit/index.ts";
import { useShopStrings } from "./strings.ts";

export function SuspendedBanner() {
  const t = useShopStrings();
  if (!useTenant().suspended) return null;
  return (
    <Notice tone="warn" className="trouble" data-trouble="suspended">
      {t.suspendedBanner}
    </Notice>
  );
}
