import { once } from "node:events";
import { createServer } from "node:http";
import sharp from "sharp";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { CHANNELS } from "#channel";
import { timeInWords } from "#flow";
import { CONSOLE_ENV } from "./support/console.ts";
import { eventually } from "./support/eventually.ts";
import { mailbox } from "./support/mailbox.ts";
import { runDoctor } from "./support/serve.ts";
import { DESK, shopWith } from "./support/shop.ts";
import { messageFrom, NUMBER_ID, pictureIn, tapped, typed, whatsappYaml, wordsOf } from "./support/whatsapp.ts";
import { whatsappShop } from "./support/whatsapp-shop.ts";

const DAY = 24 * 3_600;
const blank = () => sharp({ create: { width: 8, height: 8, channels: 4, background: "#3a7" } });
const PICTURES = {
  grey: await blank().flatten().toColourspace("b-w").jpeg().toBuffer(),
  cmyk: await blank().flatten().toColourspace("cmyk").jpeg().toBuffer(),
  deep: await blank().toColourspace("rgb16").png().toBuffer(),
  webp: await blank().webp().toBuffer(),
  page: Buffer.from("<html>"),
};
const FIT = ["grey", "cmyk", "deep", "webp", "moved", "inline"];
const UNFIT = ["page", "gone", "unnamed", "led_away"];

/** A site with the pictures, which keeps what it was asked for. */
async function site(redirects = {}) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    const name = url.slice(1);
    asked.push(name);
    if (redirects[name]) response.writeHead(302, { location: redirects[name] }).end();
    else response.writeHead(PICTURES[name] ? 200 : name === "shut" ? 403 : 404).end(PICTURES[name]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { asked, url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

let [shop, own, unnamed, box] = [];
beforeAll(async () => {
  [unnamed, box] = await Promise.all([site(), mailbox()]);
  own = await site({ moved: "/webp", led_away: `${unnamed.url}/grey` });
  const elsewhere = {
    unnamed: `${unnamed.url}/grey`,
    inline: `data:image/png;base64,${PICTURES.deep.toString("base64")}`,
  };
  const names = [...FIT, ...UNFIT, "shut"];
  const cards = names.map((id) => ({
    id,
    name: id,
    warnings: `${id}-warning`,
    image: elsewhere[id] ?? `${own.url}/${id}`,
  }));
  const shown = {
    ...Object.fromEntries(names.map((id) => [id, `recommend: [${id}]`])),
    two: "recommend: [grey, cmyk]",
    step: "say: Look., image: images/deep.png",
  };
  const lines = (write) => Object.entries(shown).map(write).join("");
  const edits = [
    [
      "  poisoning: { type",
      `  show: { type: enum, label: Show, values: { ${lines(([id]) => `${id}: ${id}, `)}} }\n  poisoning: { type`,
    ],
    [
      "safety:",
      `${lines(([id]) => `  - { when: { show: ${id} }, to: show_${id}, example_message: show me ${id} }\n`)}safety:`,
    ],
    ["  emergency: {", `${lines(([id, node]) => `  show_${id}: { ${node} }\n`)}  emergency: {`],
  ];
  const files = {
    ...edits.reduce((base, [from, to]) => shopWith("flows.yaml", from, to, base), DESK),
    "products.yaml": DESK["products.yaml"] + cards.map((card) => `- ${JSON.stringify(card)}\n`).join(""),
    "images/deep.png": PICTURES.deep.toString("base64"),
  };
  const templates = whatsappYaml(", template: we_answered, reminder_template: time_is_up");
  const yaml = `${templates}catalogue: { shop_url: "${own.url}" }\nnotify: { email: [staff@shop.test] }\n`;
  shop = await whatsappShop({ files, yaml, env: { SENDA_SMTP_URL: box.url, SENDA_MAIL_FROM: "chat@shop.test" } });
  shop.reportsWarnings = false;
});
afterAll(() => Promise.all([shop.stop(), own.close(), unnamed.close(), box.close()]));
afterEach(() => {
  shop.meta.refuse = () => undefined;
  shop.gate.open = Promise.resolve();
  expect(shop.meta.broken).toEqual([]);
});

const says = (words) => (message) => wordsOf(message).includes(words);
const show = (id) => tapped(`answer:show:${id}`);
const pathOf = async (phone) => `/sessions/${(await shop.idsOf(phone)).at(-1)}`;
const staff = async (phone, action, body = {}) => shop.admin("POST", `${await pathOf(phone)}/${action}`, body);
const statesOf = async (phone) => (await shop.detail(phone)).thread.turns.map(({ state, cause }) => cause ?? state);
const troubles = async () => (await shop.admin("GET", "/health")).troubles;

async function isFlagged(phone) {
  const ids = await shop.idsOf(phone);
  const { items } = await shop.admin("GET", "/sessions?inbox=open");
  return items.some(({ session_id, flags }) => ids.includes(session_id) && flags.includes("undelivered"));
}

async function started(secondsAgo = 0) {
  const phone = shop.phone();
  await phone.send(tapped("answer:location:outdoor"), secondsAgo);
  return phone;
}

describe("a picture", () => {
  it.each([...FIT, "step"])("that is %s is converted, and heads the one message", async (id) => {
    const [message, ...more] = await shop.phone().send(show(id));
    const metadata = await sharp(shop.meta.files.get(pictureIn(message).id)).metadata();
    expect([metadata, more]).toMatchObject([{ format: "jpeg", channels: 3, depth: "uchar" }, []]);
  });

  it.each(UNFIT)("that is %s leaves its words, which count as sent", async (id) => {
    const phone = shop.phone();
    const [message] = await phone.send(show(id));
    expect([pictureIn(message), says(`${id}-warning`)(message), unnamed.asked]).toEqual([undefined, true, []]);
    await eventually(() => statesOf(phone)).toEqual(["sent"]);
  });

  it("is fetched once for all customers", async () => {
    await shop.phone().send(show("cmyk"));
    await shop.phone().send(show("cmyk"));
    expect(own.asked.filter((name) => name === "cmyk")).toHaveLength(1);
  });

  it("that this server is refused is left to Meta, and if that fails later its words go again, once", async () => {
    const phone = shop.phone();
    const [first] = await phone.send(show("shut"));
    expect(pictureIn(first)).toEqual({ link: `${own.url}/shut` });
    await phone.report(first, "failed", 131053);
    await phone.until(Boolean, 1);
    await shop.settled();
    expect(
      phone
        .received()
        .slice(1)
        .map((it) => [pictureIn(it), wordsOf(it)]),
    ).toEqual([[undefined, wordsOf(first)]]);
    expect([await statesOf(phone), (await shop.detail(phone)).flags]).toEqual([["sent"], []]);
  });

  it("that Meta refuses at once leaves its words, but a staff photo that it refuses is shown as failed", async () => {
    const phone = shop.phone();
    shop.meta.refuse = (message) => message && pictureIn(message) && [400, 131053];
    expect(wordsOf((await phone.send(show("webp")))[0])).toContain("webp-warning");
    const headers = { authorization: `Bearer ${CONSOLE_ENV.SENDA_ADMIN_TOKEN}` };
    const url = `${shop.server.url}/v1/admin/tenants/shop${await pathOf(phone)}/photos`;
    await fetch(url, { method: "POST", body: PICTURES.cmyk, headers });
    await eventually(() => statesOf(phone)).toEqual(["sent", "picture"]);
    shop.meta.refuse = () => undefined;
    await staff(phone, "resend");
    await phone.until(({ image }) => image);
  });

  it("of staff's that cannot be uploaded holds up no emergency, and is flagged", async () => {
    const phone = await started();
    shop.meta.refuse = (_, path) => path.endsWith("/media") && [503];
    const headers = { authorization: `Bearer ${CONSOLE_ENV.SENDA_ADMIN_TOKEN}` };
    const url = `${shop.server.url}/v1/admin/tenants/shop${await pathOf(phone)}/photos`;
    await fetch(url, { method: "POST", body: PICTURES.grey, headers });
    await eventually(() => statesOf(phone)).toContain("unreachable");
    await phone.post(typed('{"poisoning":true}'));
    await phone.until(says("Call now."));
    await eventually(() => isFlagged(phone)).toBe(true);
  });
});

describe("what follows a warning", () => {
  /** The first of two cards has left, and Meta has reported it as sent. */
  async function waiting() {
    const phone = await started();
    await phone.report(phone.received()[0], "delivered");
    await phone.post(show("two"));
    const [warning] = await phone.until(says("grey-warning"), 1);
    return { phone, warning };
  }

  it("waits for its delivery, through a restart, while others are answered", async () => {
    const { phone, warning } = await waiting();
    await eventually(async () =>
      [...(await shop.stored()).values()].some((it) => it.includes(phone.who) && it.includes('"awaited"')),
    ).toBe(true);
    await started();
    expect(phone.received().at(-1)).toBe(warning);
    await shop.server.kill();
    await shop.restart();
    await phone.report(warning, "delivered");
    expect((await phone.until(says("cmyk-warning"), 1)).map(({ type }) => type)).toEqual(["image", "interactive"]);
  });

  it("waits for its words to go again if its picture fails", async () => {
    const { phone, warning } = await waiting();
    await phone.report(warning, "failed", 131053);
    const [again] = await phone.until(Boolean, 2);
    expect([again.type, wordsOf(again)]).toEqual(["text", wordsOf(warning)]);
    await phone.report(again, "read");
    expect(await phone.until(says("cmyk-warning"), 3)).toHaveLength(1);
  });

  it("leaves at once if it is an emergency's line", async () => {
    const { phone } = await waiting();
    await phone.post(typed('{"poisoning":true}'));
    await eventually(async () => (await shop.detail(phone)).urgent).toBe(true);
    await started();
    await started();
    expect(phone.received().some(says("Call now."))).toBe(true);
  });

  it("waits too if it is a later turn's, and the warning had no buttons", async () => {
    const phone = shop.phone();
    await phone.report((await phone.send(tapped("answer:location:indoor")))[0], "delivered");
    await staff(phone, "takeover");
    await shop.settled();
    const had = phone.received().length;
    await shop.admin("PUT", "/stock", { items: [{ id: "sugar_gel", withdrawn: true }] });
    const [recall] = await phone.until(says("Gel"), had);
    await staff(phone, "replies", { text: "Take another" });
    await started();
    expect(phone.received().at(-1)).toBe(recall);
    await phone.report(recall, "delivered");
    await phone.until(says("Take another"));
  });

  it("leaves all the same where nothing is ever reported", async () => {
    expect((await shop.phone().send(show("two"))).map(({ type }) => type)).toEqual(["image", "interactive"]);
  });
});

describe("a failure that Meta reports later", () => {
  it("puts even a resolved conversation in the inbox with its cause, until staff send it again or resolve it", async () => {
    const phone = await started();
    await staff(phone, "replies", { text: "Our answer" });
    await staff(phone, "resolve");
    await shop.settled();
    await phone.report(phone.received().find(says("Our answer")), "failed", 131049);
    await eventually(() => isFlagged(phone)).toBe(true);
    const { turn } = (await shop.detail(phone)).thread.turns.find(({ cause }) => cause === "held_back");
    const had = phone.received().length;
    for (const _ of [1, 2]) await staff(phone, "resend", { turn });
    await eventually(() => isFlagged(phone)).toBe(false);
    await shop.settled();
    expect(phone.received().slice(had).map(wordsOf)).toEqual(["Our answer"]);

    await phone.report(phone.received().at(-1), "failed", 131026);
    await eventually(() => isFlagged(phone)).toBe(true);
    await staff(phone, "resolve");
    await eventually(() => isFlagged(phone)).toBe(false);
  });

  it("makes a template count as failed, which goes again when staff ask or write", async () => {
    const phone = await started(DAY + 60);
    await staff(phone, "replies", { text: "first" });
    const retries = [() => staff(phone, "resend"), () => staff(phone, "replies", { text: "second" })];
    for (const [at, retry] of retries.entries()) {
      await phone.report((await phone.until(({ template }) => template, 1 + at))[0], "failed", 131049);
      await eventually(() => isFlagged(phone)).toBe(true);
      expect((await shop.detail(phone)).thread).toMatchObject({ template: "failed", template_cause: "held_back" });
      expect(phone.received()).toHaveLength(2 + at);
      await retry();
      await eventually(() => isFlagged(phone)).toBe(false);
    }
    expect([(await shop.detail(phone)).thread.template, phone.received().length]).toEqual(["sent", 4]);
  });

  it.each([131042, 131037])(
    "reaches the operator if it is the account's (%s), until a message arrives",
    async (code) => {
      const phone = await started();
      await phone.report(phone.received()[0], "failed", code);
      const [again] = await phone.until(Boolean, 1);
      await shop.settled();
      expect(await troubles()).toMatchObject([
        { part: "channel", cause: "account", detail: expect.stringContaining(`${code}`) },
      ]);
      await eventually(() => isFlagged(phone)).toBe(true);
      await phone.report(again, "delivered");
      await eventually(async () => [await troubles(), await isFlagged(phone)]).toEqual([[], false]);
    },
  );
});

describe("a customer's message", () => {
  async function receiptFor(phone, content) {
    const message = messageFrom(phone.who, content);
    await phone.deliver({ messages: [message] });
    const found = () => shop.meta.reads.find(({ message_id }) => message_id === message.id);
    await eventually(found).toBeDefined();
    return found();
  }

  it("is marked as read, with the typing indicator only while the bot works on its answer", async () => {
    const [phone, served] = [await started(), await started()];
    await staff(served, "replies", { text: "Here" });
    expect((await receiptFor(phone, tapped("answer:can_find_nest:true"))).typing_indicator).toBeUndefined();
    const reading = {};
    shop.gate.open = new Promise((resolve) => Object.assign(reading, { resolve }));
    const receipts = [await receiptFor(phone, typed("well")), await receiptFor(served, typed("thanks"))];
    reading.resolve();
    expect(receipts.map(({ typing_indicator }) => typing_indicator)).toEqual([{ type: "text" }, undefined]);
  });

  it.each([
    ["hangs", () => new Promise(() => {})],
    ["is refused", () => [401, 190]],
  ])("is answered, and nothing is amiss, if its read receipt %s", async (_, refuse) => {
    shop.meta.refuse = (message) => message?.status && refuse();
    expect(await shop.phone().say("hi")).toHaveLength(1);
    expect(await troubles()).toEqual([]);
  });
});

it("tells staff by mail until when they can answer", async () => {
  const phone = shop.phone();
  const message = messageFrom(phone.who, tapped("answer:poisoning:true"), 3_600);
  await phone.deliver({ messages: [message] });
  const path = await pathOf(phone);
  const end = timeInWords(new Date((Number(message.timestamp) + DAY) * 1_000), "en");
  await eventually(() => box.mails.find(({ text }) => text.includes(path))?.text).toContain(end);
});

describe("a connection", () => {
  const settings = {
    phoneNumberId: NUMBER_ID,
    token: { name: "WA_TOKEN" },
    appSecret: { name: "WA_SECRET" },
    verifyToken: { name: "WA_VERIFY" },
  };
  const connect = () => CHANNELS.whatsapp.connect(settings, shop.meta.env);

  it.each([
    ["the conversation's language", {}, "en", "en"],
    ["the shop's language where it was not approved in that", {}, "es", "pt_BR"],
    ["the shop's language where Meta lacks that", {}, "eu", "pt_BR"],
    ["Meta's code for the language in tenant.yaml", { language: "pt" }, "en", "pt_BR"],
    ["Meta's spelling of the code in tenant.yaml", { language: "pt-pt" }, "en", "pt_PT"],
  ])("sends a template in %s", async (_, given, language, code) => {
    shop.meta.refuse = (message) => message?.template?.language.code === "es" && [404, 132001];
    const phone = shop.phone();
    await connect().sendTemplate({ phone: phone.who }, { name: "hi", ...given }, { wanted: [language], usual: "pt" });
    expect(phone.received()).toMatchObject([{ template: { language: { code } } }]);
  });

  it("names why Meta blocks an account", async () => {
    shop.meta.account.blockedBy = 141006;
    const [number] = await connect().inspect({ wanted: [], usual: "en" });
    shop.meta.account.blockedBy = undefined;
    expect(number).toMatchObject({ status: "failed", detail: expect.stringContaining("141006") });
  });
});

it("has the doctor check the number, the subscription and the templates", async () => {
  const verdicts = async () => {
    const all = await runDoctor(shop.root, shop.meta.env);
    return ["", " webhook", " template", " reminder_template"].map(
      (part) => all[`shop: whatsapp${part}`].split(/\W/)[0],
    );
  };
  const approved = (name, language, components = []) => ({ name, language, status: "APPROVED", components });
  const buttons = [{ type: "BUTTONS", buttons: [{ type: "QUICK_REPLY" }, { type: "QUICK_REPLY" }] }];
  const templates = [approved("we_answered_too", "en"), approved("time_is_up", "en")];
  Object.assign(shop.meta.account, { status: "PENDING", apps: ["1"], templates });
  expect(await verdicts()).toEqual(["failed", "failed", "failed", "failed"]);
  Object.assign(shop.meta.account, {
    ...{ status: "CONNECTED", apps: ["1", "88"] },
    templates: [approved("we_answered", "en"), approved("we_answered", "es"), approved("time_is_up", "en", buttons)],
  });
  expect(await verdicts()).toEqual(["ok", "ok", "ok", "warning"]);
});
