import type { SettingFault } from "#protocol";
import { useSettingNames } from "../accounts/use-setting-names.ts";
import { findingText, useLanguage } from "../kit/index.ts";
import { boxesOf, GROUPS } from "./boxes.ts";
import { boxOf } from "./refusals.ts";
import { useBoxWords } from "./use-box-words.ts";

/** Words a refused setting where its box is not shown, so the text begins with the setting's name. */
export function useFaultText(): (fault: SettingFault) => string {
  const language = useLanguage();
  const words = useBoxWords();
  const nameOf = useSettingNames();
  return (fault) => {
    const items = fault.key.split(".").slice(1, 2);
    const box = boxOf(boxesOf(GROUPS, fault.key.startsWith("emergency_text.") ? items : [], items), fault);
    const text = box ? words.fault(box, fault) : findingText(fault.finding, language);
    return fault.key ? `${nameOf([fault.key])}: ${text}` : text;
  };
}
