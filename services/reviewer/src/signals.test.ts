import { expect, it } from "vitest";
import { signalsOf } from "./signals.ts";

const turnOf = (input, model?) => ({ turn: 1, input, model, effects: [], messages: [], status: "active" });

it.each([
  ["a voice note", turnOf({ attachment: "audio" }), ["unread"]],
  ["refused words that no model saw", turnOf({ text: "help", refused: true }), ["unread"]],
  ["refused words that were read", turnOf({ text: "help", refused: true }, { reading: { updates: [] } }), []],
])("tells whether %s went unread", (_, turn, kinds) => {
  expect(signalsOf([turn]).map(({ kind }) => kind)).toEqual(kinds);
});
