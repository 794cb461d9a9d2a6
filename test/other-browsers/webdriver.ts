import { join } from "node:path";
import { call } from "../support/customer.ts";
import { findProgram, freePorts, launch, TOOLS } from "../support/real-servers.ts";
import { scratchFolder } from "../support/serve.ts";

/** Playwright drives only its own builds of these, so the system's are driven over WebDriver. */
export const BROWSERS = {
  Firefox: (port: number) => ({
    command: [findProgram("geckodriver", [join(TOOLS, "gecko/bin")]), `--port=${port}`],
    asks: { "moz:firefoxOptions": { args: ["-headless"], binary: findProgram("firefox-esr", []) } },
  }),
  WebKit: (port: number) => ({ command: [findProgram("WebKitWebDriver", []), `--port=${port}`], asks: {} }),
};

export async function drive(name: keyof typeof BROWSERS) {
  const [port] = await freePorts(1);
  const { command, asks } = BROWSERS[name](port);
  const env = { PATH: process.env.PATH, HOME: scratchFolder() };
  const screen = { DISPLAY: process.env.DISPLAY, XAUTHORITY: process.env.XAUTHORITY };
  async function ask(method: string, path: string, body?: object) {
    const { status, body: answer } = await call(method, `http://127.0.0.1:${port}${path}`, body);
    if (status !== 200) throw new Error(`${path}: ${answer.value.message}`);
    return answer.value;
  }
  const end = await launch(command, { env: { ...env, ...screen } }, "SIGTERM", () => ask("GET", "/status"));
  const { sessionId } = await ask("POST", "/session", { capabilities: { alwaysMatch: asks } });
  const post = (path: string, body = {}) => ask("POST", `/session/${sessionId}${path}`, body);
  const run = (script: string, ...args: unknown[]) => post("/execute/sync", { script, args });
  return {
    post,
    run,
    /** The first match in the widget, as a path to send commands to. */
    async find(selector: string) {
      const script = "return document.querySelector('senda-chat')?.shadowRoot?.querySelector(arguments[0])";
      const found = await run(script, selector);
      return found && `/element/${Object.values(found)[0]}`;
    },
    screenshot: async () => Buffer.from(await ask("GET", `/session/${sessionId}/screenshot`), "base64"),
    close: () => ask("DELETE", `/session/${sessionId}`).finally(end),
  };
}
