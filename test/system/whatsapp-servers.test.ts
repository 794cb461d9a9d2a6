import { expect, it, onTestFinished } from "vitest";
import { eventually } from "../support/eventually.ts";
import { startPostgres, startS3 } from "../support/real-servers.ts";
import { startServer } from "../support/serve.ts";
import { choicesOf, messageFrom, phoneOf, tapped, wordsOf } from "../support/whatsapp.ts";
import { whatsappShop } from "../support/whatsapp-shop.ts";

it("answers once and in order when two servers on S3 get the same deliveries, and goes on when one is killed", async () => {
  const [s3, postgres] = await Promise.all([startS3(), startPostgres()]);
  const shop = await whatsappShop({
    env: { ...s3.env, SENDA_DATABASE_URL: postgres.url, SENDA_SECRET: "the secret of both servers" },
  });
  const second = await startServer({ root: shop.root, env: shop.settings });
  onTestFinished(async () => {
    await shop.stop();
    await Promise.all([s3.stop(), postgres.stop()]);
  });
  const phone = shop.phone();
  const there = phoneOf(shop.meta, () => second.url, { who: phone.who });
  const asks = (id) => (message) => choicesOf(message)[0]?.id === id;

  for (const [answer, next] of [
    ["location:outdoor", "can_find_nest"],
    ["can_find_nest:true", "pets"],
  ]) {
    const delivery = { messages: [messageFrom(phone.who, tapped(`answer:${answer}`))] };
    expect(await Promise.all([phone.deliver(delivery), there.deliver(delivery)])).toEqual([200, 200]);
    await phone.until(asks(`answer:${next}:true`));
  }
  shop.meta.refuse = () => [503];
  await there.post(tapped("answer:pets:false"));
  await second.kill();
  shop.meta.refuse = () => undefined;
  await phone.until(asks("action:helped"));
  expect(phone.received().map(wordsOf)).toEqual([
    "Hello\n\nCan you see the nest?",
    "Any pets?",
    expect.stringContaining("powder-warning"),
  ]);
  await eventually(async () => (await shop.admin("GET", "/sessions")).items).toMatchObject([
    { channel: "whatsapp", turn: 3 },
  ]);
  expect((await shop.admin("GET", "/analytics")).channels).toMatchObject([{ channel: "whatsapp", total: 1 }]);
});
