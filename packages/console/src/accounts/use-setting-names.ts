import { boxesOf, GROUPS } from "../settings/boxes.ts";
import { useSettingsStrings } from "../settings/strings.ts";
import { useBoxWords } from "../settings/use-box-words.ts";

/** Names dotted keys as the Settings page does: by their box, or by its part of the page if the key is no one box's. */
export function useSettingNames(): (keys: readonly string[]) => string {
  const { groups } = useSettingsStrings();
  const { label } = useBoxWords();
  function nameOf(key: string): string {
    const [top = "", item] = key.split(".");
    const items = item === undefined ? [] : [item];
    const boxes = boxesOf(GROUPS, top === "emergency_text" ? items : ["en"], item === undefined ? [""] : items);
    const box = boxes.find((each) => each.key === key);
    if (box) return `${label(box)} (${groups[box.group]})`;
    const near = boxes.find(({ path }) => path[0] === top);
    return near ? groups[near.group] : key;
  }
  return (keys) => [...new Set(keys.map(nameOf))].join(", ");
}
