import { expect, it, onTestFinished } from "vitest";
import { eventually } from "./support/eventually.ts";
import { DAY, movableClock } from "./support/movable-clock.ts";
import { patientShop } from "./support/patient-shop.ts";
import { tapped, typed, whatsappYaml } from "./support/whatsapp.ts";
import { whatsappShop } from "./support/whatsapp-shop.ts";

it("sends one reminder across a restart, and takes the answer in the conversation that it is about", async () => {
  const clock = movableClock();
  const yaml = `language: es\n${whatsappYaml(", reminder_template: time_is_up, template_language: es_AR")}`;
  const shop = await whatsappShop({ files: patientShop("14d"), yaml, env: clock.env });
  onTestFinished(async () => void (await shop.stop()));
  const phone = shop.phone();
  const send = (content) => phone.send(content, Math.round((Date.now() - clock.now().getTime()) / 1_000));
  for (const content of [typed("hola"), tapped("answer:topic:ants"), tapped("action:remind")]) await send(content);
  await shop.settled();
  await shop.server.stop();
  clock.advance(15 * DAY);
  await shop.restart();

  const { template } = (await phone.until((message) => message.template)).at(-1);
  expect(template).toMatchObject({ name: "time_is_up", language: { code: "es_AR" } });
  clock.advance(7 * DAY);
  await send({ button: { text: "Seguir", payload: template.components[0].parameters[0].payload } });
  await send(tapped(phone.offered()[0]));
  await eventually(async () => (await shop.detail(phone)).state.result).toBe("resolved");
  expect(await shop.idsOf(phone)).toHaveLength(1);
  expect(phone.received().filter((message) => message.template)).toHaveLength(1);
  expect(shop.meta.broken).toEqual([]);
});
