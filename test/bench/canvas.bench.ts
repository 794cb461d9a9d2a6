import { launchBrowser } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV } from "../support/console.ts";
import { type Editor, openEditor } from "../support/editor.ts";
import { startServer } from "../support/serve.ts";
import { questions, writeProject } from "../support/shop.ts";
import { alternate, type Ratio } from "./measure.ts";

/** Every question has an ending of its own. */
const flowOf = (nodes: number) =>
  questions(
    nodes / 2,
    (i) => `  n${i}:
    ask: q${i}
    text: Question ${i}?
    edges:
      - { when: { q${i}: true }, to: y${i}, example_message: it does }
      - { otherwise: true, to: n${i + 1}, example_message: it does not }
  y${i}: { say: Ending ${i}. }`,
  );

/** From the event to the frame after the one that shows `words` on a card. Checks get no answer meanwhile. */
async function untilShown({ page }: Editor, event: string, words: string, act: () => Promise<unknown>) {
  await page.bringToFront();
  await page.evaluate(`window.took = new Promise((done) => addEventListener("${event}", () => {
    const began = performance.now();
    const look = () => document.querySelector(".canvas").textContent.includes("${words}")
      ? setTimeout(() => done(performance.now() - began))
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { once: true, capture: true })), 0`);
  await act();
  const took = await page.evaluate<number>("took");
  await page.waitForSelector("[data-draft=saved]");
  return took;
}

let count = 0;

function retype(editor: Editor) {
  const words = `Words ${++count}.`;
  return untilShown(editor, "input", words, () => editor.page.fill("[data-box=text] textarea", words));
}

async function insert(editor: Editor) {
  const { page } = editor;
  const words = `Step ${++count}.`;
  await editor.find("Question 12?");
  await page.click("[data-panel=step] [data-way='0'] [data-action=insert]");
  await page.check("dialog [value=say]");
  await page.fill("dialog textarea", words);
  return untilShown(editor, "submit", words, editor.submit);
}

export default async function measure(): Promise<Ratio[]> {
  const root = writeProject({ small: flowOf(50), large: flowOf(500) });
  const [server, browser] = await Promise.all([startServer({ root, env: CONSOLE_ENV }), launchBrowser()]);
  async function open(tenant: string) {
    await addAccount(server, tenant, tenant, ["editor"]);
    const editor = await openEditor(browser, server, tenant);
    await editor.checked("good");
    await editor.page.route("**/draft/check", () => {});
    await editor.find("Question 12?");
    return editor;
  }
  try {
    const [small, large] = [await open("small"), await open("large")];
    const compare = async (name: string, edit: typeof insert) => ({
      name: `${name} shows on the canvas, 500 nodes against 50`,
      unit: "ms",
      atMost: 3,
      ...(await alternate(
        15,
        () => edit(large),
        () => edit(small),
      )),
    });
    return [await compare("An inserted step", insert), await compare("A changed text", retype)];
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
