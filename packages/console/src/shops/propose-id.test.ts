import { expect, it } from "vitest";
import { proposeId } from "./propose-id.ts";

it.each([
  ["Vivero El Ñandú", "vivero-el-nandu"],
  ["  Ana's Pools & Spas! ", "anas-pools-spas"],
  ["Jardín", "jardin-3"],
  ["花店", ""],
])("proposes an id for %s", (title, id) => expect(proposeId(title, ["jardin", "jardin-2"])).toBe(id));
