import { expect, it, onTestFinished } from "vitest";
import { awaitingStaffSince } from "#conversation";
import { SessionDetail } from "#protocol";
import { indexPending } from "#worker";
import { startAdmin } from "./support/admin.ts";
import { ADVICE_SHOP, LEAFCUTTER } from "./support/advice-shop.ts";
import { eventually } from "./support/eventually.ts";
import { mailbox } from "./support/mailbox.ts";
import { workshop } from "./support/workshop.ts";

const DAY = 86_400_000;
const UNSURE_ANT = { topic: "ants", colour: "red", nest: "wall" };

async function customerWith(answers: object) {
  const admin = await startAdmin({ shop: ADVICE_SHOP }, {}, { canMail: true });
  onTestFinished(admin.stop);
  const ana = await admin.customer();
  await ana.send({ answers });
  const detail = async (query = "") => SessionDetail.parse((await admin.token("GET", ana.at + query)).body);
  async function listed(query = "") {
    await indexPending(admin.ports);
    return (await admin.token("GET", `shop/sessions${query}`)).body.items;
  }
  return { admin, ana, detail, listed };
}

it("shows a table's leader and runner-up, in an emergency too, and with the earlier problem after it", async () => {
  const { ana, detail } = await customerWith(LEAFCUTTER);
  const { identified } = await detail("?language=es");
  expect(identified).toMatchObject([
    { node: "which", label: "Especie", status: "identified", candidates: [{ label: "Cortadora" }, {}] },
  ]);
  expect(identified[0]?.candidates[0]?.share).toBeGreaterThan(0.95);

  await ana.send({ answers: { poisoning: true } });
  expect((await detail("?language=es")).identified).toEqual(identified);
  await ana.send({ action: "restart" });
  expect(await detail("?language=es")).toMatchObject({ identified: [], problems: [{ identified }] });
});

it("shows between which candidates a table was unsure, and names none that no answer spoke for", async () => {
  const { ana, detail } = await customerWith(UNSURE_ANT);
  const { status, identified } = await detail();
  expect([status, identified[0]?.status]).toEqual(["handed_off", "unsure"]);
  expect(identified[0]?.candidates.map(({ value }) => value).sort()).toEqual(["argentine", "fire"]);

  await ana.send({ answers: { colour: "unsure", nest: "unsure" } });
  expect((await detail()).identified).toMatchObject([{ status: "unsure", candidates: [] }]);
});

it("shows what is awaited and whether a reminder is set, and then an earlier problem's late answer", async () => {
  const { admin, ana, detail } = await customerWith(LEAFCUTTER);
  const due = expect.stringMatching(/^2030-01-15/);
  await ana.send({ action: "remind" });
  expect((await detail()).follow_ups).toEqual([
    { kind: "feedback", node: "bait", label: "Bait", due, is_due: false, reminder: false },
  ]);
  await ana.send({ answers: { "reminder:email": "ana@home.test" } });
  expect(await detail()).toMatchObject({ follow_ups: [{ reminder: true }], contact: [], inbox: "none" });

  await ana.send({ action: "restart" });
  admin.clock.time += 15 * DAY;
  expect((await detail()).follow_ups).toMatchObject([{ is_due: true }]);
  await ana.resume();
  await ana.send({ action: "helped" });
  expect(await detail()).toMatchObject({ follow_ups: [], problems: [{ current_node: "bait", result: "resolved" }] });
  const exported = await admin.token("GET", `${ana.at}/export`);
  expect(exported.body.turns.at(-1).later_feedback).toMatchObject({ product_ids: ["dry_bait"], result: "resolved" });
  expect(exported.text).not.toContain("ana@home.test");
});

it("lists a conversation that waits, and neither moves it nor gives it an answer when its time is up", async () => {
  const { admin, ana, detail, listed } = await customerWith({ topic: "pool" });
  const [waiting] = await listed("?status=waiting");
  expect(waiting).toMatchObject({ session_id: ana.id, inbox: "none" });

  admin.clock.time += DAY;
  await ana.resume();
  const { updated_at, preview } = waiting;
  expect(await listed()).toMatchObject([{ status: "active", updated_at, preview, inbox: "none", unread: 0 }]);
  expect((await detail()).summary.map(({ field }) => field)).toEqual(["topic"]);
});

it("calls nobody because a product sold out before its question was due", async () => {
  const { admin, ana, listed } = await customerWith(LEAFCUTTER);
  await admin.token("PUT", "shop/stock", { items: [{ id: "dry_bait", in_stock: false }] });
  admin.clock.time += 15 * DAY;
  expect((await ana.resume()).body).toMatchObject({ question: null, offers: [{ kind: "feedback" }] });
  await ana.send({ action: "helped" });
  await ana.resume();
  expect(await listed()).toMatchObject([{ status: "completed", inbox: "none", needs_human: false }]);
});

it("leaves what staff owe and have not read as it was when time passes", async () => {
  const { admin, ana, listed } = await customerWith(LEAFCUTTER);
  await admin.token("POST", `${ana.at}/takeover`, {});
  await ana.say("are you there?", {});
  const turns = async () => (await admin.ports.sessions.load("shop", ana.id))?.turns() ?? [];
  const [[before], since] = [await listed(), awaitingStaffSince(await turns())];
  expect([before.unread, since?.turn]).toEqual([1, before.turn]);

  admin.clock.time += 15 * DAY;
  await ana.resume();
  expect(await listed()).toEqual([{ ...before, turn: before.turn + 1 }]);
  expect(awaitingStaffSince(await turns())).toEqual(since);
});

it.for([
  ["their shares", "label: Colour", /- Species \(unsure\): Argentine 50%; Fire ant 50%/],
  ["a mask, if a sign is sensitive", "label: Colour, sensitive: true", /- Species: •••/],
] as const)("mails staff a table's candidates with %s", async ([, colour, line]) => {
  const box = await mailbox();
  onTestFinished(box.close);
  const flow = ADVICE_SHOP["flows.yaml"]
    .replace("label: Colour", colour)
    .replace("[en, es]", "[en]")
    .replace(/, es: \w+/g, "");
  const sources = { ...ADVICE_SHOP, "flows.yaml": flow };
  const shop = await workshop({ shop: "notify: { email: [staff@shop.test] }" }, { SENDA_SMTP_URL: box.url }, sources);
  await (await shop.customer()).send({ answers: UNSURE_ANT });
  shop.advance(DAY);
  shop.work();
  await eventually(() => box.mails[0]?.text).toMatch(line);
});
