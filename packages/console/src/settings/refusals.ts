import type { SettingFault } from "#protocol";
import type { Box } from "./boxes.ts";

/** The box that a fault belongs beside. Its key may be that of something inside the box, or of a whole block. */
export const boxOf = (boxes: readonly Box[], { key }: SettingFault): Box | undefined =>
  boxes.find((box) => box.key === key) ??
  boxes.find((box) => key.startsWith(`${box.key}.`)) ??
  boxes.find((box) => box.key.startsWith(`${key}.`));
