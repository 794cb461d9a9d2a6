import { Notice, useTenant } from "../kit/index.ts";
import { useShopStrings } from "./strings.ts";

export function SuspendedBanner() {
  const t = useShopStrings();
  if (!useTenant().suspended) return null;
  return (
    <div className="health-banner" data-suspended="">
      <Notice tone="warn">{t.suspendedBanner}</Notice>
    </div>
  );
}
