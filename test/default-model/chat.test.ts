import { expect, it, vi } from "vitest";
import { DESKTOP, launchBrowser } from "../support/browser.ts";
import { call } from "../support/customer.ts";
import { startServer } from "../support/serve.ts";
import { MODEL_CACHE } from "../support/smallest-model.ts";

const PATIENCE_MS = 900_000;

it("leads a customer who only types from several facts to a product, and through a correction to another", {
  timeout: PATIENCE_MS,
}, async () => {
  const { NODE_EXTRA_CA_CERTS, HF_ENDPOINT } = process.env;
  const env = {
    SENDA_MODEL: "local",
    SENDA_MODEL_TIMEOUT_MS: String(PATIENCE_MS),
    SENDA_MODEL_CACHE: MODEL_CACHE,
    NODE_EXTRA_CA_CERTS,
    HF_ENDPOINT,
  };
  const server = await startServer({ env });
  const status = async () => (await call("GET", `${server.url}/readyz`)).body.tenants.jardin.model;
  await vi.waitFor(async () => expect(await status()).not.toBe("loading"), { timeout: PATIENCE_MS, interval: 1_000 });
  expect(await status(), server.output.stderr).toBe("ready");

  await vi.waitFor(() => expect(server.output.stderr).toMatch(/The model .+ is ready/), { timeout: PATIENCE_MS });

  const browser = await launchBrowser();
  try {
    const page = await browser.newPage(DESKTOP);
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(`${server.url}/chat/jardin?lang=es`);
    const transcript: string[] = [];
    async function turnAfter(act: () => Promise<void>) {
      const [response] = await Promise.all([page.waitForResponse(/\/messages$/), act()]);
      const turn = await response.json();
      await page.waitForSelector(`[data-turn="${turn.turn}"]:not([data-waiting])`);
      transcript.push(
        ...turn.messages.map(
          ({ role, text, products = [] }) => `${role}: ${text} ${products.map(({ id }) => `[${id}]`).join(" ")}`,
        ),
      );
      return turn;
    }
    async function say(text: string) {
      await page.fill("[data-composer] textarea", text);
      return turnAfter(() => page.keyboard.press("Enter"));
    }
    const ANSWERS = {
      pets_or_children: "nop, vivo solo y no tengo bichos",
      edible_plants: "nah, tengo puras flores nomas",
      can_find_nest: "lo busque por todos lados y no aparece",
      behaviour: "van en filita derecho a la azucarera",
      termite_signs: "no, nada de eso",
    };
    async function toAdvice(text: string) {
      let turn = await say(text);
      for (let left = 5; left > 0 && ANSWERS[turn.question?.field]; left--)
        turn = await say(ANSWERS[turn.question.field]);
      return turn.state;
    }
    const cards = (selector: string) =>
      page.locator(selector).evaluateAll((all) => all.map((card) => card.dataset.product));

    const outdoors = await toAdvice("hola che, tengo hormigas en el patio q se estan llevando las hojas del rosal");
    const indoors = await toAdvice("uy perdon, me confundi, estan adentro en la cocina");
    console.log([/The model (.+) is ready/.exec(server.output.stderr)?.[1], ...transcript].join("\n"));
    expect([outdoors.product_ids, indoors.product_ids]).toEqual([["dry_bait"], ["sugar_gel"]]);
    expect([
      await cards("[data-product][data-withdrawn]"),
      await cards("[data-product]:not([data-withdrawn])"),
    ]).toEqual([["dry_bait"], ["sugar_gel"]]);
  } finally {
    await Promise.all([browser.close(), server.kill()]);
  }
});
