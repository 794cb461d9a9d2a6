import { expect, it } from "vitest";
import { freeCores } from "./free-cores.ts";

it.each([
  ["all cores on an idle machine", 4, 4, 0.2, 4],
  ["one core less beside a busy process", 4, 4, 1, 3],
  ["all physical cores while their spare threads absorb the others", 4, 8, 2, 4],
  ["one core on a swamped machine", 2, 2, 2, 1],
])("takes %s", (_, cores, logical, others, expected) => {
  const samples = [
    { clock: 0, busy: 0, own: 0 },
    { clock: 1_000, busy: 1_000 * others + 900, own: 900 },
  ];
  expect(freeCores(cores, logical, () => samples.shift())()).toBe(expected);
});
