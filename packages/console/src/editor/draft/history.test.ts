import { expect, it } from "vitest";
import { History } from "./history.ts";

const step = (before: string, after: string) => ({ before: { a: before }, after: { a: after } });

it("makes one step of what is typed in one box without a pause", () => {
  const history = new History();
  history.record(step("", "h"), "box", 0);
  history.record(step("h", "hi"), "box", 1_000);
  history.record(step("hi", "hi!"), "box", 9_000);
  history.record(step("hi!", ""), undefined, 9_001);
  history.record(step("", "x"), undefined, 9_002);
  expect(history.undo).toEqual([step("", "hi"), step("hi", "hi!"), step("hi!", ""), step("", "x")]);
});

it("can redo an undone step until the next edit, and never one that was passed over", () => {
  const history = new History();
  history.record(step("", "1"), undefined, 0);
  history.record(step("1", "2"), undefined, 1);
  history.take("undo", false);
  history.take("undo", true);
  expect([history.undo, history.redo]).toEqual([[], [step("1", "")]]);
  history.record(step("", "3"), undefined, 2);
  expect(history.redo).toEqual([]);
});
