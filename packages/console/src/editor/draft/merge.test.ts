import { expect, it } from "vitest";
import { merge } from "./merge.ts";

const BASE = { a: "1\n2\n3\n4\n", b: "x\n" };

it("keeps both editors' changes to different lines and files", () => {
  const { conflicts, resolve } = merge(BASE, { ...BASE, a: "one\n2\n3\n4\n", c: "" }, { a: "1\n2\n3\nfour\n" });
  expect(conflicts).toEqual([]);
  expect(resolve([])).toEqual({ a: "one\n2\n3\nfour\n", c: "" });
});

it("asks about a line that both changed, and about a file that one changed and the other removed", () => {
  const { conflicts, resolve } = merge(BASE, { a: "1\nmine\n3\n4\n", b: "y\n" }, { a: "1\ntheirs\n3\n4\n5\n" });
  expect(conflicts).toEqual([
    { file: "a", mine: "mine\n", theirs: "theirs\n" },
    { file: "b", mine: "y\n", theirs: null },
  ]);
  expect(resolve(["mine", "theirs"])).toEqual({ a: "1\nmine\n3\n4\n5\n" });
  expect(resolve(["both", "mine"])).toEqual({ a: "1\ntheirs\nmine\n3\n4\n5\n", b: "y\n" });
});
