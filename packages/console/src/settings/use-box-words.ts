import type { SettingFault } from "#protocol";
import { findingText, languageName, useLanguage } from "../kit/index.ts";
import { useBoxStrings } from "./box-strings.ts";
import { type Box, WEEKDAYS } from "./boxes.ts";
import { useSettingsStrings } from "./strings.ts";

/** A Monday. */
const weekday = (day: string) => new Date(2024, 0, 1 + WEEKDAYS.indexOf(day));

/** What a box is called, and what is wrong with it, with no word of tenant.yaml. */
export function useBoxWords() {
  const t = useSettingsStrings();
  const words = useBoxStrings();
  const language = useLanguage();

  function itemName({ id, item }: Box): string {
    if (id === "hours.*") return weekday(item).toLocaleDateString(language, { weekday: "long" });
    return id === "emergency_text.*" ? languageName(item, language) : item;
  }

  function label(box: Box): string {
    const text = words[box.id].label.replace("*", () => itemName(box));
    return text.charAt(0).toUpperCase() + text.slice(1);
  }

  function fault(box: Box, { finding }: SettingFault): string {
    if (finding.code === "schema/missing-key") return t.needed;
    // The schema describes its patterns in English, and for those who write YAML.
    const demand = finding.params?.demand as { code?: string } | undefined;
    const { expected } = words[box.id];
    if (expected && ["part/must-be", "part/must-be-integer"].includes(demand?.code ?? "")) return expected;
    const name = box.path.at(-1);
    return findingText(finding, language).replace(/["«“]([\w.]+)["»”]/g, (quoted, word) =>
      word === name || word === box.key ? t.quote(label(box)) : quoted,
    );
  }

  return { label, fault, hint: (box: Box) => words[box.id].hint, example: (box: Box) => words[box.id].example };
}
