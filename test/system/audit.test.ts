import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { DESKTOP, launchBrowser } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, openConsole, seriousFindings, signIn } from "../support/console.ts";
import { eventually } from "../support/eventually.ts";
import { modelServer } from "../support/model-server.ts";
import { freePorts } from "../support/real-servers.ts";
import { CHECKOUT, scratchFolder, startServer } from "../support/serve.ts";

const EVIDENCE = join(CHECKOUT, "flows/iso27001/sample-evidence.md");
const NO_BACKUPS = "We do not make backups of the customer database.";

/** Quotes a sentence for each control and finds nothing wrong. It proves the wiring, never the judgement. */
function findings({ body }) {
  const { fields = [] } = JSON.parse(body.messages.at(-1).content);
  const sentences = readFileSync(EVIDENCE, "utf8")
    .split(/(?<=\.)\s+/)
    .slice(1);
  const quoteFor = (field: string, at: number) => (field === "a8_13" ? NO_BACKUPS : sentences[at]);
  return Object.fromEntries(
    fields.map(({ field }, at) => [
      field,
      { quote: quoteFor(field, at), reason: "A scripted reason.", value: "conforms" },
    ]),
  );
}

it("runs an audit from scope to report, across a killed server and an auditor's correction", async () => {
  const model = await modelServer(findings);
  const [port] = await freePorts(1);
  const env = { ...CONSOLE_ENV, SENDA_MODEL: "openai:test", SENDA_MODEL_BASE_URL: model.url };
  const options = { env, dataDir: scratchFolder(), args: ["--port", String(port)] };
  let server = await startServer(options);
  const browser = await launchBrowser();
  try {
    const chat = await browser.newPage(DESKTOP);
    chat.setDefaultTimeout(120_000);
    await chat.goto(`${server.url}/chat/iso27001`);
    await chat.fill("[data-answer=organisation] :is(input, textarea)", "Example Ltd");
    await chat.click("[data-question] :is([type=submit], [data-action=confirm])");
    await chat.click("[data-question] [data-value=whole]");
    await chat.click("[data-answer=has_premises] [data-value=true]");
    await chat.setInputFiles("[data-answer=evidence] input[type=file]", EVIDENCE);
    await eventually(() => chat.inputValue("[data-answer=evidence] textarea")).toContain(NO_BACKUPS);
    await chat.click("[data-question] [data-action=confirm]");
    await chat.waitForSelector("[data-code=waiting_approval]");
    // Two boxes are read for the guards, and the controls take three batches.
    expect([model.requests.length, await chat.locator("[data-finding]").count()]).toEqual([5, 0]);

    await server.kill();
    server = await startServer(options);
    await addAccount(server, "iso27001", "auditor", ["ops"]);
    const { page: desk, troubles } = await openConsole(browser, server);
    desk.setDefaultTimeout(120_000);
    await signIn(desk, "auditor");
    await desk.locator("a[href*='/sessions/']").first().click();
    const backups = desk.locator("[data-panel=approval] [data-field=a8_13]");
    expect(await backups.locator("blockquote").textContent()).toBe(NO_BACKUPS);
    await backups.locator("select").selectOption('"major"');
    await desk.fill("[data-panel=approval] [name=note]", "No backups at all.");
    expect(await seriousFindings(desk)).toEqual([]);
    if (process.env.SCREENSHOTS)
      await desk.screenshot({ path: join(process.env.SCREENSHOTS, "approval.png"), fullPage: true });
    await desk.click("[data-action=approve]");
    await desk.waitForSelector("[data-status=handed_off] [data-panel=report]");

    // The customer's page was never reloaded: it finds the new server by itself.
    await chat.waitForSelector("[data-report]");
    expect(await chat.locator("[data-finding]").count()).toBe(22);
    if (process.env.SCREENSHOTS) await chat.screenshot({ path: join(process.env.SCREENSHOTS, "report.png") });
    async function exported(format: string) {
      const [file] = await Promise.all([chat.waitForEvent("download"), chat.click(`[data-download=${format}]`)]);
      return readFileSync(await file.path(), "utf8");
    }
    // The quote was the model's reason for the value that the auditor replaced.
    const corrected = JSON.parse(await exported("json")).findings.find(({ field }) => field === "a8_13");
    expect([corrected.value, corrected.quote]).toEqual(["major", undefined]);
    expect(await exported("markdown")).toContain("> We keep a register of all laptops");
    expect([model.requests.length, troubles]).toEqual([5, []]);
  } finally {
    await Promise.all([browser.close(), server.kill(), model.close()]);
  }
});
