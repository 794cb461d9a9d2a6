import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, it, onTestFinished } from "vitest";
import { call } from "../support/customer.ts";
import { eventually } from "../support/eventually.ts";
import { scratchFolder, startServer } from "../support/serve.ts";
import { PICTURES } from "../support/shop-page.ts";
import { BROWSERS, drive } from "./webdriver.ts";

const TOKEN = "token-of-this-test";

it.each(Object.keys(BROWSERS))("takes a customer to a person and back in %s", async (name) => {
  const server = await startServer({ env: { SENDA_ADMIN_TOKEN: TOKEN } });
  onTestFinished(server.stop);
  const browser = await drive(name);
  onTestFinished(browser.close);
  const see = async (selector: string) => {
    await eventually(() => browser.find(selector)).toBeTruthy();
    return browser.find(selector);
  };
  const tap = async (selector: string) => browser.post(`${await see(selector)}/click`);
  const type = async (selector: string, text: string) => browser.post(`${await see(selector)}/value`, { text });

  await browser.post("/window/rect", { width: 500, height: 860 });
  await browser.post("/url", { url: `${server.url}/chat/jardin?lang=es` });
  await tap("[data-value=ants]");
  await see("[data-turn='1']:not([data-waiting])");
  await tap("[data-action=handoff]");
  const details = { contact_name: "Rosa", contact_phone: "11 5555-1234", contact_email: "rosa@home.test" };
  for (const [field, text] of Object.entries(details)) {
    await type(`[data-question=${field}] .box > :first-child`, text);
    await tap("[data-question] [data-action=confirm]");
  }
  const photo = join(scratchFolder(), "fern.png");
  await sharp(Buffer.from(PICTURES["/fern.svg"])).toFile(photo);
  await see("[data-question=photo]");
  await type("[type=file]", photo);
  await see("[data-photo] img");

  const id = await browser.run("return JSON.parse(Object.values(localStorage)[0]).session.id");
  const staff = (route: string, body?: object) =>
    call(body ? "POST" : "GET", `${server.url}/v1/admin/tenants/jardin/sessions/${id}${route}`, body, {
      authorization: `Bearer ${TOKEN}`,
    });
  expect((await staff("")).body.state.facts).toMatchObject({ ...details, photo: expect.any(String) });
  await staff("/replies", { text: "Son cortadoras." });
  await see("[data-role=staff]");
  await browser.post("/refresh");
  await see("[data-role=staff]");
  await type("[data-composer] textarea", "Gracias");
  await tap("[data-action=send]");
  await eventually(async () => (await staff("")).body.unread).toBe(1);
  if (process.env.SCREENSHOTS) {
    mkdirSync(process.env.SCREENSHOTS, { recursive: true });
    writeFileSync(join(process.env.SCREENSHOTS, `${name}.png`), await browser.screenshot());
  }

  await tap("[data-action=erase]");
  await tap("[data-action=confirm-erase]");
  await see("[data-trouble=erased]");
  expect((await staff("")).status).toBe(404);
});
