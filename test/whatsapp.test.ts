import sharp from "sharp";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { CONSOLE_ENV } from "./support/console.ts";
import { call, customer } from "./support/customer.ts";
import { eventually } from "./support/eventually.ts";
import { runDoctor, runSenda } from "./support/serve.ts";
import { SHOP } from "./support/shop.ts";
import { choicesOf, deliveryOf, messageFrom, SECRETS, signed, tapped, typed, wordsOf } from "./support/whatsapp.ts";
import { whatsappShop } from "./support/whatsapp-shop.ts";

const DAY = 24 * 3_600;
const PNG = await sharp({ create: { width: 40, height: 30, channels: 3, background: "red" } })
  .png()
  .toBuffer();

let shop: Awaited<ReturnType<typeof whatsappShop>>;
beforeAll(async () => {
  shop = await whatsappShop({ others: { other: SHOP } });
});
afterAll(() => shop.stop());
afterEach(() => {
  shop.meta.refuse = () => undefined;
  expect(shop.meta.broken).toEqual([]);
});

const hook = (tenant = "shop") => `${shop.server.url}/v1/tenants/${tenant}/channels/whatsapp`;
const post = (delivery) => call("POST", hook(), JSON.stringify(delivery), signed(JSON.stringify(delivery)));
const factsOf = async (phone) => (await shop.detail(phone)).state.facts;
const inputsOf = async (phone) =>
  (await shop.detail(phone)).turns.slice(1).map(({ input }) => input.text ?? input.answers);
const says = (words) => (message) => wordsOf(message).includes(words);
const statesOf = async (phone) =>
  (await shop.detail(phone)).thread.turns.map(({ state, cause }) => [state, cause].join(" ").trim());

async function greeted(options?, secondsAgo = 0) {
  const phone = shop.phone(options);
  await phone.say("hi", secondsAgo);
  return phone;
}

async function reply(phone, text) {
  return shop.admin("POST", `/sessions/${(await shop.idsOf(phone)).at(-1)}/replies`, { text });
}

describe("the webhook", () => {
  it("echoes the challenge for the verify token alone, as plain text", async () => {
    const ask = (token, mode = "subscribe") =>
      call("GET", `${hook()}?hub.mode=${mode}&hub.verify_token=${token}&hub.challenge=<b>1`);
    const { status, body, headers } = await ask(SECRETS.WA_VERIFY);
    expect([status, body, headers.get("content-type")]).toEqual([200, "<b>1", "text/plain; charset=utf-8"]);
    const refused = await Promise.all([ask("wrong"), ask(""), ask(SECRETS.WA_VERIFY, "other"), call("GET", hook())]);
    expect(refused.map((each) => each.status)).toEqual([403, 403, 403, 403]);
    expect((await call("GET", hook("other"))).status).toBe(404);
  });

  it("gives 401 for a wrong signature, and stores nothing", async () => {
    const body = JSON.stringify(deliveryOf({ messages: [messageFrom("5491100000001", typed("¿hola?"))] }));
    const before = [...(await shop.stored()).keys()].filter((key) => /sessions|threads|customers/.test(key));
    for (const headers of [{}, signed(body, "another"), signed(`${body} `), { "x-hub-signature-256": "sha256=" }])
      expect((await call("POST", hook(), body, headers)).status).toBe(401);
    expect([...(await shop.stored()).keys()].filter((key) => /sessions|threads|customers/.test(key))).toEqual(before);
  });

  it("acknowledges what is not a message of this number's, and answers none of it", async () => {
    const phone = shop.phone();
    const message = messageFrom(phone.who, typed("hi"));
    const deliveries = [
      ...[{}, [], null, { entry: [{ changes: [{ field: "account_update", value: {} }] }] }],
      deliveryOf({ messages: [message] }, "2066"),
      deliveryOf({ messages: [7, { id: "x" }, { ...message, group_id: "g" }] }),
      deliveryOf({ messages: [messageFrom(phone.who, { reaction: { emoji: "👍" } })] }),
      deliveryOf({
        statuses: [{ id: "wamid.unknown", status: "read", recipient_id: phone.who }, { status: "deleted" }],
      }),
    ];
    for (const delivery of deliveries) expect((await post(delivery)).status).toBe(200);
    expect([await shop.idsOf(phone), phone.received()]).toEqual([[], []]);
    expect((await call("POST", hook(), "{", signed("{"))).status).toBe(400);
  });

  it("gives each turn once and in order, however deliveries repeat, race and are batched", async () => {
    const [one, two] = [shop.phone(), shop.phone()];
    const messages = [
      messageFrom(one.who, tapped("answer:can_find_nest:true"), 1),
      messageFrom(two.who, tapped("answer:location:indoor"), 1),
      messageFrom(one.who, tapped("answer:location:outdoor"), 2),
    ];
    await Promise.all([0, 1, 2, 3].map(() => one.deliver({ messages: [...messages, ...messages] })));
    await shop.settled();
    await one.deliver({ messages });
    await shop.settled();
    expect(await inputsOf(one)).toEqual([{ location: "outdoor" }, { can_find_nest: true }]);
    expect(await inputsOf(two)).toEqual([{ location: "indoor" }]);
    expect(await shop.idsOf(one)).toHaveLength(1);
    expect(one.received().flatMap((message) => choicesOf(message)[0]?.id ?? [])).toEqual([
      "answer:can_find_nest:true",
      "answer:pets:true",
    ]);
  });

  it("is answered while the model is still reading, and a button asks no model", async () => {
    const phone = await greeted();
    const gate = {};
    shop.gate.open = new Promise((resolve) => Object.assign(gate, { resolve }));
    const [calls, had] = [shop.model.requests.length, phone.received().length];
    expect(await phone.post(typed('{"location":"outdoor"}'))).toBe(200);
    await eventually(() => shop.model.requests.length).toBe(calls + 1);
    const other = shop.phone();
    await other.send(tapped("answer:location:outdoor"));
    expect(phone.received()).toHaveLength(had);
    gate.resolve();
    await phone.until(({ interactive }) => interactive, had);
    await phone.tap("answer:can_find_nest:true");
    await phone.say("No");
    expect(shop.model.requests).toHaveLength(calls + 1);
    expect((await shop.detail(phone)).state.product_ids).toEqual(["nest_powder"]);
  });

  it("does not take words for the answer to a question that came after them", async () => {
    const phone = await greeted();
    await phone.tap("answer:location:outdoor");
    await phone.deliver({ messages: [typed("Yes"), typed("Yes")].map((each) => messageFrom(phone.who, each)) });
    await shop.settled();
    expect(await factsOf(phone)).toEqual({ location: "outdoor", can_find_nest: true });
  });
});

describe("a customer", () => {
  it("is one, with or without the mobile digit, and by id when the number is hidden", async () => {
    const [long, short] = [shop.phone({ who: "5491144440001" }), shop.phone({ who: "541144440001" })];
    await long.send(tapped("answer:location:outdoor"));
    await short.send(tapped("answer:can_find_nest:true"));
    const both = shop.phone({ who: { from: short.who, from_user_id: "AR.1234" } });
    await both.send(tapped("answer:pets:true"));
    await shop.phone({ who: { from_user_id: "AR.1234" } }).post(tapped("answer:pets:false"));
    await shop.settled();
    expect(await factsOf(short)).toEqual({ location: "outdoor", can_find_nest: true, pets: false });

    const hidden = await greeted({ who: { from_user_id: "MX.99" } });
    expect(hidden.received()[0]).toMatchObject({ recipient: "MX.99" });
    expect((await shop.detail(hidden)).thread.phone).toBeNull();
  });

  it("is reached in the shorter form where a test number allows only that", async () => {
    shop.meta.refuse = (message) => message?.to === "5215512340001" && [400, 131030];
    await shop.phone({ who: "5215512340001" }).post(typed("hi"));
    await shop.phone({ who: "525512340001" }).until(({ interactive }) => interactive);
  });

  it("begins afresh after a long silence, unless they wait for a person", async () => {
    const phone = shop.phone();
    const old = messageFrom(phone.who, tapped("answer:location:outdoor"), 2 * DAY);
    await phone.deliver({ messages: [old] });
    await shop.settled();
    await phone.say("hi");
    await phone.deliver({ messages: [old] });
    await shop.settled();
    expect([(await shop.idsOf(phone)).length, await inputsOf(phone)]).toEqual([2, ["hi"]]);

    const waiting = shop.phone();
    await waiting.send(tapped("action:handoff"), 2 * DAY);
    await waiting.say("anybody?");
    expect(await shop.idsOf(waiting)).toHaveLength(1);
  });

  it("is a lead once they ask for a person, unless they keep their number back or say stop", async () => {
    const [asker, browser, reserved, stopper] = [await greeted(), await greeted(), await greeted(), await greeted()];
    for (const phone of [reserved, stopper, asker]) await phone.send(tapped("action:handoff"));
    for (const field of ["name", "phone"]) await reserved.tap(`answer:${field}:unsure`);
    await stopper.post(typed("STOP"));
    const numbers = [asker, browser, reserved, stopper].map(({ who }) => `+${who}`);
    const listed = async () => (await shop.admin("GET", "/leads")).items.map(({ channel_phone }) => channel_phone);
    await eventually(async () => (await listed()).filter((number) => numbers.includes(number))).toEqual([numbers[0]]);
  });

  it("corrects an answer by an old button or from the menu, and is told that the card is withdrawn", async () => {
    const phone = await greeted();
    for (const id of ["answer:location:outdoor", "answer:can_find_nest:true", "answer:pets:false"]) await phone.tap(id);
    expect(wordsOf(phone.received().at(-1))).toContain("powder-warning");
    const corrected = (await phone.tap("answer:pets:true")).map(wordsOf).join();
    expect([
      corrected.includes("Powder"),
      corrected.includes("powder-usage"),
      corrected.includes("bait-usage"),
    ]).toEqual([true, false, true]);

    await phone.say(" MENU ");
    expect(phone.offered()).toEqual(["changes:0", "action:back", "action:restart", "action:handoff", "erase", "ask"]);
    for (const id of ["changes:0", "change:location", "answer:location:indoor"]) await phone.tap(id);
    expect(await factsOf(phone)).toEqual({ location: "indoor" });
    await phone.tap("action:restart");
    expect(await factsOf(phone)).toEqual({});
  });

  it("gets a polite answer and the question again for what holds no words, and no turn", async () => {
    const phone = await greeted();
    const wordless = [{ sticker: { id: "2" } }, typed(" ")];
    for (const content of [...wordless, tapped("answer:gone:true"), tapped("answer:location:moon"), tapped("x")]) {
      const [answer, ...more] = await phone.send(content);
      expect([choicesOf(answer)[0].id, more]).toEqual(["answer:location:indoor", []]);
    }
    expect(await inputsOf(phone)).toEqual(["hi"]);
  });
});

describe("photos", () => {
  async function handedOff() {
    const phone = await greeted();
    await phone.send(tapped("action:handoff"));
    return phone;
  }

  it("come from the address that the API gives and from no other, and a caption is read for guards", async () => {
    const phone = await handedOff();
    shop.meta.files.set("801", PNG);
    await phone.post({ image: { id: "801", url: `${shop.meta.origin}/elsewhere`, caption: '{"poisoning":true}' } });
    await shop.settled();
    const { state, urgent, transcript } = await shop.detail(phone);
    expect([state.facts.picture, urgent]).toEqual([transcript.find(({ photo }) => photo).photo, true]);
    expect(shop.meta.paths.filter((path) => /801|elsewhere/.test(path))).toEqual([
      "/v23.0/801?phone_number_id=1055",
      "/files/801",
    ]);
  });

  it("are held to the limits, and one that Meta cannot give yet holds up no words", async () => {
    const phone = await handedOff();
    shop.meta.files
      .set("802", Buffer.alloc(11 * 2 ** 20))
      .set("803", Buffer.from("no picture"))
      .set("804", PNG);
    for (const id of ["802", "803", "805", "../1055"]) await phone.send({ image: { id } });
    expect((await shop.detail(phone)).turn).toBe(2);

    shop.meta.refuse = (_, path) => path.includes("804") && [503];
    await phone.post({ document: { id: "804", mime_type: "image/png" } });
    await phone.say('{"name":"A name"}');
    shop.meta.refuse = () => undefined;
    await eventually(async () => Object.keys(await factsOf(phone))).toEqual(["name", "picture"]);
  });

  it("go from staff as an upload", async () => {
    const phone = await handedOff();
    const url = `${shop.server.url}/v1/admin/tenants/shop/sessions/${await shop.idsOf(phone)}/photos`;
    await fetch(url, {
      method: "POST",
      body: PNG,
      headers: { authorization: `Bearer ${CONSOLE_ENV.SENDA_ADMIN_TOKEN}` },
    });
    const { image } = (await phone.until((message) => message.image)).at(-1);
    expect(await sharp(shop.meta.files.get(image.id)).metadata()).toMatchObject({ format: "jpeg", width: 40 });
  });
});

describe("staff", () => {
  it("answer from the inbox, and see the channel, the window and how far each message has got", async () => {
    const phone = await greeted(undefined, 3_600);
    await phone.send(tapped("action:handoff"), 3_600);
    await reply(phone, "We are *here*.");
    const sent = (await phone.until(says("We are"))).at(-1);
    expect(sent.text.body).toBe("We are *here*.");
    for (const status of ["read", "delivered", "sent"]) await phone.report(sent, status);
    await phone.report(phone.received()[0], "failed", 131026);
    await eventually(() => statesOf(phone)).toEqual(["failed undeliverable", "sent", "read"]);

    const { session_id, channel, thread } = await shop.detail(phone);
    expect([channel, thread.phone, Math.round((Date.parse(thread.open_until) - Date.now()) / 3_600_000)]).toEqual([
      "whatsapp",
      `+${phone.who}`,
      23,
    ]);
    const listed = async (name) =>
      (await shop.admin("GET", `/sessions?inbox=open&channel=${name}`)).items.map((item) => item.session_id);
    await eventually(() => listed("whatsapp")).toContain(session_id);
    expect(await listed("web")).toEqual([]);

    await shop.admin("POST", `/sessions/${session_id}/notes`, { text: "for us alone" });
    await phone.post(typed("thanks"));
    await shop.settled();
    expect(phone.received().at(-1)).toBe(sent);
  });

  it("have one template sent after the window, and their words once the customer writes back", async () => {
    const phone = await greeted(undefined, DAY + 60);
    const had = phone.received().length;
    for (const text of ["first", "second"]) await reply(phone, text);
    await shop.settled();
    expect(phone.received().slice(had)).toMatchObject([
      { template: { name: "we_answered", language: { code: "en" } } },
    ]);
    expect((await shop.detail(phone)).thread).toMatchObject({ open_until: null, template: "sent" });
    expect((await statesOf(phone)).slice(1)).toEqual(["waiting window_closed", "waiting window_closed"]);
    await phone.post({ button: { text: "Go on", payload: "x" } });
    expect((await phone.until(says("second"), had + 1)).map(wordsOf)).toEqual(["first", "second"]);
  });

  it.each(["at once", "later"])("lose no reply that Meta refuses %s for the window", async (when) => {
    const phone = await greeted();
    shop.meta.refuse = (message) => when === "at once" && message?.type === "text" && [400, 131047];
    await reply(phone, "late words");
    if (when === "later") await phone.report((await phone.until(says("late words"))).at(-1), "failed", 131047);
    const had = (await phone.until(({ template }) => template)).length;
    await shop.settled();
    shop.meta.refuse = () => undefined;
    await phone.post(typed("here"));
    await shop.settled();
    expect(phone.received().slice(had).map(wordsOf)).toEqual(["late words"]);
    expect((await statesOf(phone)).at(-1)).toBe("sent");
  });

  it("bring a customer back to an earlier conversation by writing in it", async () => {
    const phone = await greeted(undefined, 2 * DAY);
    await phone.say("hi again");
    const [earlier] = await shop.idsOf(phone);
    await shop.admin("POST", `/sessions/${earlier}/replies`, { text: "about the other day" });
    await phone.until(says("other day"));
    await phone.post(typed("yes?"));
    await shop.settled();
    expect((await shop.admin("GET", `/sessions/${earlier}`)).turns.at(-1).input.text).toBe("yes?");
  });

  it("see analytics by channel", async () => {
    await (await customer(shop.server.url)).press({ location: "indoor" });
    await eventually(async () => (await shop.admin("GET", "/analytics?channel=web")).products).toMatchObject([
      { id: "sugar_gel", sessions: 1 },
    ]);
    const { channels, resolution } = await shop.admin("GET", "/analytics");
    expect(channels).toMatchObject([
      { channel: "web", total: 1, unrated: 1 },
      { channel: "whatsapp", total: resolution.total - 1 },
    ]);
  });
});

describe("when Meta fails", () => {
  it.each([
    [503, undefined, "unreachable"],
    [400, 130429, "rate_limited"],
    [400, 131056, "rate_limited"],
  ])(
    "with %s %s, replies wait in order, and a card that has fallen meanwhile is not sent",
    async (status, code, cause) => {
      const phone = await greeted();
      const had = phone.received().length;
      shop.meta.refuse = () => [status, code];
      for (const answer of ["location:outdoor", "can_find_nest:true", "pets:false", "pets:true"])
        await phone.post(tapped(`answer:${answer}`));
      await eventually(async () => (await statesOf(phone)).slice(1)).toEqual(Array(4).fill(`waiting ${cause}`));
      shop.meta.refuse = () => undefined;
      const sent = await phone.until(says("bait-usage"), had);
      expect(sent.map((message) => choicesOf(message)[0].id)).toEqual([
        "answer:can_find_nest:true",
        "answer:pets:true",
        "action:helped",
        "action:helped",
      ]);
      expect(sent.filter(says("powder-usage"))).toEqual([]);
    },
  );

  it("a message that it takes and then gives back goes again, and one that it refuses for good holds up no other", async () => {
    const phone = await greeted();
    const question = phone.received().at(-1);
    await phone.report(question, "failed", 131056);
    expect((await phone.until(Boolean, 1)).map(wordsOf)).toEqual([wordsOf(question)]);
    shop.meta.refuse = (message) => message?.text?.body === "refused" && [400, 131026];
    for (const text of ["refused", "taken"]) await reply(phone, text);
    await eventually(() => statesOf(phone)).toEqual(["sent", "failed undeliverable", "sent"]);
  });

  it("an expired token shows in the console and to the doctor, until it works again", async () => {
    const troubles = async () => (await shop.admin("GET", "/health")).troubles;
    const doctor = async (more = {}) => (await runDoctor(shop.root, { ...shop.meta.env, ...more }))["shop: whatsapp"];
    const phone = shop.phone();
    shop.meta.refuse = () => [401, 190];
    await phone.post(typed("hi"));
    await eventually(troubles).toMatchObject([{ part: "channel", cause: "token" }]);
    shop.meta.refuse = () => undefined;
    const verdicts = await Promise.all([doctor(), doctor({ WA_TOKEN: "expired" }), doctor({ WA_SECRET: "" })]);
    expect(verdicts).toEqual([
      expect.stringMatching(/^ok/),
      expect.stringMatching(/^failed.*190/),
      expect.stringMatching(/^failed.*WA_SECRET/),
    ]);
    await phone.until(({ interactive }) => interactive);
    await eventually(troubles).toEqual([]);
  });
});

it("tells a customer of a recall while their window is open, and another when they next write", async () => {
  const [open, closed] = [shop.phone(), shop.phone()];
  await open.send(tapped("answer:location:indoor"));
  await closed.send(tapped("answer:location:indoor"), 2 * DAY);
  await shop.settled();
  await shop.admin("PUT", "/stock", { items: [{ id: "sugar_gel", withdrawn: true }] });
  await open.until(says("Gel"), 1);
  await shop.settled();
  expect((await shop.detail(open)).transcript.filter(({ code }) => code === "withdrawn")).toHaveLength(1);
  expect(closed.received()).toHaveLength(1);
  await closed.say("hi");
  await closed.until(says("Gel"), 1);
  await shop.admin("PUT", "/stock", { items: [{ id: "sugar_gel", withdrawn: false }] });
});

describe("the number", () => {
  const tracesOf = async (phone, ids = []) => {
    const marks = [phone.who.slice(3), ...ids];
    const all = [...(await shop.stored())].filter(([key]) => !key.startsWith("pending/") && !key.includes("/log/"));
    return all
      .filter(([key, body]) => marks.some((mark) => body.includes(mark)) || key.includes(marks[0]))
      .map(([key]) => key.split("/")[2]);
  };

  it("is in one document, and in no key, log or export, not even inside a message's id", async () => {
    const phone = await greeted();
    await phone.report(phone.received()[0], "read");
    expect(await tracesOf(phone)).toEqual(["threads"]);
    const exported = JSON.stringify(await shop.admin("GET", `/sessions/${await shop.idsOf(phone)}/export`));
    const { stdout, stderr } = shop.server.output;
    expect(exported + stdout + stderr).not.toMatch(/11555|wamid|a-token-of/);
    expect([...(await shop.stored())].join()).not.toContain("wamid");
  });

  it.each(["the customer", "staff"])(
    "is gone when %s erases, and a repeated delivery brings nothing back",
    async (who) => {
      const phone = who === "staff" ? shop.phone() : await greeted(undefined, 2 * DAY);
      const message = messageFrom(phone.who, typed("private words"));
      await phone.deliver({ messages: [message] });
      await shop.settled();
      const ids = await shop.idsOf(phone);
      if (who === "staff") await shop.admin("DELETE", `/sessions/${ids}`);
      else {
        for (const id of ["menu", "erase"]) await phone.tap(id);
        const had = phone.received().length;
        await phone.post(tapped("erase_now"));
        await phone.until(Boolean, had);
      }
      await phone.deliver({ messages: [message] });
      await shop.settled();
      expect(await tracesOf(phone, [...ids, "private words"])).toEqual([]);
      await phone.deliver({ messages: [messageFrom(phone.who, typed("hi"))] });
      await phone.deliver({ messages: [message] });
      await shop.settled();
      expect(await inputsOf(phone)).toEqual(["hi"]);
    },
  );
});

it("replies after being killed between the webhook and the reply, under a new secret too, and all of it audits", async () => {
  const [reading, sending] = [await greeted(), await greeted()];
  shop.gate.open = new Promise(() => {});
  shop.meta.refuse = () => new Promise(() => {});
  await reading.post(typed('{"location":"outdoor"}'));
  await sending.post(tapped("answer:location:outdoor"));
  await eventually(() => factsOf(sending)).toEqual({ location: "outdoor" });
  await shop.server.kill();
  shop.gate.open = Promise.resolve();
  shop.meta.refuse = () => undefined;
  const env = { SENDA_DATA_DIR: shop.server.dataDir };
  expect((await runSenda(["secret", "rotate", "--root", shop.root], { env })).code).toBe(0);
  await shop.restart();
  for (const phone of [reading, sending]) {
    expect(await phone.until(Boolean, 1)).toHaveLength(1);
    await phone.tap("answer:can_find_nest:true");
    expect(await factsOf(phone)).toEqual({ location: "outdoor", can_find_nest: true });
  }
  expect((await runSenda(["audit", "--root", shop.root], { env })).code).toBe(0);
});
