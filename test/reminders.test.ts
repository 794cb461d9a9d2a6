import { expect, it, onTestFinished } from "vitest";
import { recipientIn, stopReminders } from "#conversation";
import { isTimeTurn, TIME_REQUEST } from "#protocol";
import { eventually } from "./support/eventually.ts";
import { linkIn, mailbox, stopLinkIn } from "./support/mailbox.ts";
import { DAY, HOUR, nextAfternoon } from "./support/movable-clock.ts";
import { REMINDING } from "./support/reminding-shop.ts";
import { workshop } from "./support/workshop.ts";

const ANA = "ana@home.test";

/** A shop at three in the afternoon in UTC, with a worker. */
async function setUp(yaml = "", files = REMINDING) {
  const box = await mailbox();
  onTestFinished(box.close);
  const shop = await workshop({ shop: yaml, other: yaml }, { SENDA_SMTP_URL: box.url }, files);
  const moveTo = (time: number | string) => shop.advance(new Date(time).getTime() - shop.now().getTime());
  moveTo(nextAfternoon());
  const stopWork = shop.work();

  async function keys(prefix: string) {
    const found: string[] = [];
    for await (const key of shop.objects.list(prefix)) found.push(key);
    return found;
  }
  /** Waits until this many entries are on the schedule, and no work is owed. */
  const settled = (entries: number) =>
    eventually(async () => [(await keys("scheduled/")).length, await keys("pending/")]).toEqual([entries, []]);

  /** A customer who has asked for a reminder. */
  async function asking(address = ANA, trouble = "ants", tenant = "shop") {
    const customer = await shop.customer(tenant);
    await customer.send({ answers: { trouble } });
    await customer.send({ action: "remind" });
    await customer.send({ answers: { "reminder:email": address } });
    const timeTurns = async () => (await customer.stored()).turns().filter(isTimeTurn);
    const claimBy = (mail) => ({ ...customer.claim, token: linkIn(mail).split(`#resume=${customer.id}.`)[1] });
    return { ...customer, timeTurns, claimBy };
  }
  return { box, shop, moveTo, stopWork, keys, settled, asking };
}

it("sends one mail when it is time, with two workers, and its link takes the answer", async () => {
  const { box, shop, settled, asking } = await setUp();
  shop.work();
  const ana = await asking();
  await settled(1);
  shop.advance(14 * DAY);
  await settled(0);
  expect(box.mails).toMatchObject([{ to: [ANA], headers: { "list-unsubscribe-post": "List-Unsubscribe=One-Click" } }]);
  const [mail] = box.mails;
  expect(mail.subject).toContain("Garden");
  expect(mail.text).toContain("Ant bait");
  expect(mail.text).toContain(stopLinkIn(mail));
  expect(await ana.timeTurns()).toHaveLength(1);

  shop.advance(20 * DAY);
  const claim = ana.claimBy(mail);
  expect((await shop.chat.resume(claim)).offers.map(({ kind }) => kind)).toContain("feedback");
  await shop.chat.send(claim, { message_id: "1", action: "helped" });
  expect((await ana.stored()).last.later_feedback).toMatchObject({ product_ids: ["bait"], result: "resolved" });
  await shop.chat.send(claim, { message_id: "2", action: "restart" });
  await shop.chat.resume(claim);
  shop.advance(11 * DAY);
  await expect(shop.chat.resume(claim)).rejects.toMatchObject({ status: 404 });
  expect(box.mails).toHaveLength(1);
});
