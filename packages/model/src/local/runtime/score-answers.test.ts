import { expect, it } from "vitest";
import { scoreAnswers } from "./score-answers.ts";

async function score(answers: string[], odds: Record<string, number>) {
  const asked = [];
  const scores = await scoreAnswers(
    answers.map((answer) => answer.split(" ")),
    async (path, candidates) => {
      asked.push(path.join(" "));
      return candidates.map((token) => Math.log(odds[token]));
    },
  );
  return { asked, odds: scores.map((it) => Number(Math.exp(it).toFixed(3))) };
}

it("asks once when the answers differ in their first token, however long they are", async () => {
  expect(await score(["yes", "not at all"], { yes: 1, not: 3 })).toEqual({ asked: [""], odds: [0.25, 0.75] });
});

it("asks again only where answers that began alike part", async () => {
  const result = await score(["a b x", "a b y", "c"], { a: 1, c: 1, x: 4, y: 1 });
  expect(result).toEqual({ asked: ["", "a b"], odds: [0.4, 0.1, 0.5] });
});

it("spends nothing on a hopeless branch", async () => {
  expect(await score(["a x", "a y", "c"], { a: 2, c: 998 })).toEqual({ asked: [""], odds: [0.001, 0.001, 0.998] });
});

it("splits the odds between answers that the tokenizer cannot tell apart", async () => {
  expect((await score(["a b", "a b"], {})).odds).toEqual([0.5, 0.5]);
});
