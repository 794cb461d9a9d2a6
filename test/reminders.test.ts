import { expect, it, onTestFinished, vi } from "vitest";
import { recipientIn, stopReminders } from "#conversation";
import { isTimeTurn, TIME_REQUEST } from "#protocol";
import { changeShelf } from "#release";
import { eventually } from "./support/eventually.ts";
import { linkIn, mailbox, stopLinkIn } from "./support/mailbox.ts";
import { DAY, HOUR, nextAfternoon } from "./support/movable-clock.ts";
import { REMINDING } from "./support/reminding-shop.ts";
import { workshop } from "./support/workshop.ts";

const ANA = "ana@home.test";

/** A shop at three in the afternoon in UTC, with a worker. */
async function setUp(yaml = "timezone: UTC", files = REMINDING) {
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
  expect(mail.subject).toContain(`[${ana.id.slice(0, 8)}]`);
  expect(mail.headers.references).toContain(ana.id);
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

it("writes to nobody who did not ask, said stop, had an emergency, answered early or was erased", async () => {
  const { box, shop, keys, settled, asking } = await setUp();
  const silent = await shop.customer();
  await silent.send({ answers: { trouble: "ants" } });
  await silent.send({ answers: { "reminder:email": "silent@home.test" } });
  const [stops, alarms, answers, erases, removes] = await Promise.all(
    [..."abcde"].map((it) => asking(`${it}@home.test`)),
  );
  await settled(5);
  await stops.send({ action: "stop_reminders" });
  await alarms.alarm();
  await answers.send({ action: "helped" });
  await removes.send({ answers: { "reminder:email": null } });
  await erases.erase();
  await settled(4);
  expect((await keys("")).filter((key) => key.includes(erases.id))).toEqual([erases.key]);
  shop.advance(14 * DAY);
  await settled(0);
  expect([box.mails, await stops.timeTurns(), await silent.stored().then(({ last }) => last.turn)]).toEqual([
    [],
    [],
    2,
  ]);
  expect((await keys("tenants/shop/")).filter((key) => key.includes("/schedules/"))).toEqual([]);
});

it("writes only to the corrected address, and kills a link with its address", async () => {
  const { box, shop, settled, asking } = await setUp();
  const ana = await asking("anna@home.test", "water");
  await ana.send({ answers: { "reminder:email": ANA } });
  await settled(1);
  shop.advance(DAY);
  await settled(0);
  expect(box.mails.map(({ to }) => to)).toEqual([[ANA]]);
  const claim = ana.claimBy(box.mails[0]);
  expect((await shop.chat.resume(claim)).question?.field).toBe("clear");
  await shop.chat.send(claim, { message_id: "1", action: "back" });
  await shop.chat.send(claim, { message_id: "2", action: "handoff" });
  await shop.chat.send(claim, { message_id: "3", answers: { email: "work@home.test" } });
  await shop.chat.resume(claim);
  await ana.send({ answers: { "reminder:email": "new@home.test" } });
  await expect(shop.chat.resume(claim)).rejects.toMatchObject({ status: 404 });
});

it("does not mail staff's replies to an address that was given for a reminder", async () => {
  const { box, shop, settled, asking } = await setUp();
  const ana = await asking();
  await ana.staff("reply", { text: "Hello" });
  shop.advance(HOUR);
  await eventually(() => shop.pending("reply")).toEqual([]);
  await settled(1);
  expect(box.mails).toEqual([]);
});

it("does not tell staff of a reminder's address as if it were a way to reach the customer", async () => {
  const ana = await (await setUp()).asking();
  await ana.send({ action: "handoff" });
  await ana.send({ answers: { "reminder:email": "new@home.test" } });
  expect((await ana.stored()).last.effects.map(({ type }) => type)).not.toContain("contact");
});

it("waits for the morning on the shop's own clock, on the night when that changes", async () => {
  const { box, shop, moveTo, settled, asking } = await setUp("timezone: Europe/Madrid");
  moveTo("2040-03-23T22:00Z");
  const ana = await asking(ANA, "water");
  await settled(1);
  const release = vi.spyOn(shop.sessions.schedule, "release");
  for (const night of ["2040-03-24T22:30Z", "2040-03-25T06:59Z"]) {
    moveTo(night);
    const known = vi.spyOn(shop.markers, "known").mockClear();
    await eventually(() => known.mock.calls.filter(([kind]) => kind === "reminder").length).toBeGreaterThan(1);
  }
  expect([release.mock.calls, await ana.timeTurns()]).toEqual([[], []]);
  moveTo("2040-03-25T07:00Z");
  await eventually(() => box.mails).toHaveLength(1);
});

it("loses none to a clock that is set back, a restart or a long outage", async () => {
  const { box, shop, stopWork, settled, asking } = await setUp();
  const ana = await asking();
  await settled(1);
  shop.advance(-400 * DAY);
  await shop.markers.add("reminder", "shop", ana.id, 0);
  await settled(2);
  await stopWork();
  const ben = await asking("ben@home.test");
  expect(box.mails).toEqual([]);
  shop.advance(900 * DAY);
  shop.work();
  await settled(0);
  expect(box.mails.flatMap(({ to }) => to).sort()).toEqual([ANA, "ben@home.test"]);
  await shop.chat.resume(ben.claimBy(box.to("ben@home.test")[0]));
});

it("sends each of a conversation's reminders at its own time", async () => {
  const { box, shop, settled, asking } = await setUp();
  const ana = await asking();
  await settled(1);
  await ana.send({ action: "restart" });
  await ana.send({ answers: { trouble: "water" } });
  await ana.send({ action: "remind" });
  await settled(2);
  shop.advance(DAY);
  await eventually(() => box.mails).toHaveLength(1);
  await settled(2);
  shop.advance(13 * DAY);
  await settled(0);
  expect(box.mails.map(({ text }) => text.includes("Ant bait"))).toEqual([false, true]);
});

it("adds no turn for time that is not owed, however many ask at once", async () => {
  const { shop, stopWork, asking } = await setUp();
  await stopWork();
  const ana = await asking(ANA, "water");
  const passTime = () => shop.writer.act(ana.claim.tenant, ana.id, TIME_REQUEST);
  await passTime();
  expect(await ana.timeTurns()).toEqual([]);
  shop.advance(DAY);
  await Promise.all([passTime(), passTime(), shop.chat.resume(ana.claim)]);
  await passTime();
  expect(await ana.timeTurns()).toHaveLength(1);
});

it("tries again by day after a refusal, and obeys a stop or a recall that came meanwhile", async () => {
  const { box, shop, settled, asking } = await setUp();
  const [ana, ben, eva] = [
    await asking(ANA, "water"),
    await asking("ben@home.test", "water"),
    await asking("eva@home.test"),
  ];
  await settled(3);
  box.refuse = () => [451, "Try later"];
  shop.advance(14 * DAY);
  for (const { receipts } of [ana, ben, eva])
    await eventually(receipts).toMatchObject([{ state: "pending", cause: "refused" }]);
  box.refuse = () => undefined;
  await ben.send({ action: "stop_reminders" });
  await changeShelf(shop, "shop", [{ id: "bait", withdrawn: true }]);
  shop.advance(10 * HOUR);
  await settled(2);
  expect(box.mails).toEqual([]);
  shop.advance(10 * HOUR);
  await settled(0);
  expect(box.mails.map(({ to }) => to)).toEqual([[ANA]]);
  for (const { receipts } of [ben, eva])
    expect(await receipts()).toMatchObject([{ state: "withheld", outcome: "cancelled" }]);
});

it("holds a stop for every spelling of the address, at that shop alone, and after an erasure", async () => {
  const { box, shop, keys, settled, asking } = await setUp();
  const ana = await asking(ANA, "water");
  shop.advance(DAY);
  await eventually(() => box.mails).toHaveLength(1);
  await ana.erase();
  const token = new URL(stopLinkIn(box.mails[0])).pathname.split("/").at(-1);
  expect([await recipientIn(shop, "other", token), await recipientIn(shop, "shop", `x${token}`)]).toEqual([
    undefined,
    undefined,
  ]);
  await stopReminders(shop, "shop", await recipientIn(shop, "shop", token));
  for (const key of await keys("")) expect(`${key}${(await shop.objects.get(key))?.body}`).not.toContain("home.test");

  const again = await asking("Ana+pool@HOME.test", "water");
  await asking(ANA, "water", "other");
  await settled(2);
  shop.advance(DAY);
  await settled(0);
  expect(box.mails.map((mail) => /\/chat\/(\w+)#/.exec(mail.text)[1])).toEqual(["shop", "other"]);
  expect(await again.receipts()).toMatchObject([{ state: "withheld", outcome: "stopped" }]);
});

it("limits what one address gets from many conversations, even if they are erased", async () => {
  const { box, shop, settled, asking } = await setUp();
  const first = await Promise.all([1, 2, 3, 4, 5].map((tag) => asking(`ana+${tag}@home.test`, "water")));
  shop.advance(HOUR);
  const late = await asking(ANA, "water");
  await settled(6);
  shop.advance(23 * HOUR);
  await settled(1);
  await Promise.all(first.map(({ erase }) => erase()));
  shop.advance(HOUR);
  await settled(0);
  expect(box.mails).toHaveLength(3);
  expect(await late.receipts()).toMatchObject([{ state: "withheld", outcome: "too_many" }]);
});

it("keeps a conversation past its retention until its reminder could be answered, and no longer", async () => {
  const { box, shop, stopWork, settled, asking } = await setUp("timezone: UTC\nretention_days: 2");
  const [ana, plain] = [await asking(), await shop.customer()];
  await settled(1);
  await stopWork();
  /** Each worker looks for expired conversations as it starts. One with no reminder shows when it has. */
  async function expireAfter(days: number, witness = plain) {
    shop.advance(days * DAY);
    const stop = shop.work();
    await eventually(witness.stored).toBe("erased");
    await eventually(witness.row).toBeNull();
    return stop;
  }
  async function witnessAfter(stop: () => Promise<void>) {
    const witness = await shop.customer();
    await eventually(witness.row).not.toBeNull();
    await stop();
    return witness;
  }
  const load = vi.spyOn(shop.sessions, "load");
  const second = await witnessAfter(await expireAfter(10));
  expect(load).not.toHaveBeenCalledWith("shop", ana.id);

  const stop = await expireAfter(100, second);
  await settled(0);
  const third = await witnessAfter(stop);
  const fourth = await witnessAfter(await expireAfter(6, third));
  await shop.chat.resume(ana.claimBy(box.mails[0]));
  await expireAfter(3, fourth);
  await eventually(ana.stored).toBe("erased");
});

it("sends nothing for a generated conversation", async () => {
  const { box, shop, settled } = await setUp();
  const { tenant } = (await shop.customer()).claim;
  const { session_id: id, token } = await shop.chat.start(
    tenant,
    { answers: { trouble: "ants" } },
    { generated: true },
  );
  await shop.chat.send({ tenant, id, token }, { message_id: "1", action: "remind" });
  await shop.chat.send({ tenant, id, token }, { message_id: "2", answers: { "reminder:email": ANA } });
  expect((await shop.sessions.load("shop", id)).last.effects).toMatchObject([{ type: "reminder" }]);
  shop.advance(14 * DAY);
  await settled(0);
  expect(box.mails).toEqual([]);
});
