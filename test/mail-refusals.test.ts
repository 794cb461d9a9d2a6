import { expect, it } from "vitest";
import { smtpMailer } from "#outbound";
import { mailbox } from "./support/mailbox.ts";

const replyOf = (line: string): [number, string] => [Number(line.slice(0, 3)), line.slice(4)];

async function send({ onTestFinished }, to: string[], { refuse = (_address: string) => undefined, ...options }) {
  const box = await mailbox(options);
  onTestFinished(box.close);
  box.refuse = (address) => refuse(address) && replyOf(refuse(address));
  return smtpMailer(box.url, "chat@shop.test")({ id: "1", to, subject: "Hi", text: "Hi", language: "en" });
}

/** Each in the words of the server that is named. */
const OF_THE_RECIPIENT = [
  ["cPanel", "550 No Such User Here"],
  ["Exim", "550 Unrouteable address"],
  ["Exim", "501 <ana@home>: recipient address must contain a domain"],
  ["Gmail", "550 5.2.1 The email account that you tried to reach is inactive."],
  ["Gmail", "552 5.2.2 The recipient's inbox is out of storage space and inactive."],
  ["Gmail", "553 5.1.3 The recipient address <ana@home.test> is not a valid RFC 5321 address."],
  ["Postfix", "556 5.1.10 <ana@home.test>: Recipient address rejected: Domain does not accept mail (nullMX)"],
  ["Postfix", "550 5.1.1 <ana@home.test>: Recipient address rejected: User unknown in relay recipient table"],
  ["Postfix", "550 5.1.1 <sender.relay@home.test>: Recipient address rejected: User unknown"],
  ["Exchange Online", "550 5.4.1 Recipient address rejected: Access denied."],
  ["Outlook.com", "550 5.5.0 Requested action not taken: mailbox unavailable"],
  ["qmail", "550 sorry, no mailbox here by that name. (#5.1.1)"],
  ["Yandex", "550 5.7.1 No such user!"],
  ["RFC 5321", "551 User not local; please try <ana@else.test>"],
  ["RFC 6531", "553 5.6.7 Non-ASCII addresses not permitted for that recipient"],
];

const OF_THE_SET_UP = [
  ["Postfix", "554 5.7.1 <ana@home.test>: Relay access denied"],
  ["Postfix", "554 5.7.1 <ana@home.test>: Recipient address rejected: Access denied"],
  ["Postfix", "550 5.1.0 <chat@shop.test>: Sender address rejected: User unknown in virtual mailbox table"],
  ["Postfix", "553 5.7.1 <chat@shop.test>: Sender address rejected: not owned by user shop"],
  ["Postfix", "554 5.7.1 Service unavailable; Client host [10.5.1.1] blocked"],
  ["Exim", "550 relay not permitted"],
  ["Exim", "550 Sender verify failed"],
  ["Exim", "550 Administrative prohibition"],
  ["cPanel", "550 Please turn on SMTP Authentication in your mail client."],
  ["cPanel", "550 Domain shop.test has exceeded the max emails per hour"],
  ["Gmail", "550 5.4.5 Daily user sending limit exceeded."],
  ["Exchange", "550 5.7.54 SMTP; Unable to relay recipient in non-accepted domain"],
  ["Exchange Online", "550 5.1.8 Access denied, bad outbound sender"],
  ["qmail", "553 sorry, that domain isn't in my list of allowed rcpthosts (#5.7.1)"],
  ["RFC 5321", "552 Too many recipients"],
  ["RFC 5321", "451 Local error in processing"],
];

it.concurrent.for(OF_THE_RECIPIENT)("blames the recipient for %s's %s", async ([, line], context) => {
  expect(await send(context, ["ana@home.test"], { refuse: () => line })).toMatchObject({ cause: "bad_address" });
});

it.concurrent.for(OF_THE_SET_UP)("blames the set-up for %s's %s", async ([, line], context) => {
  expect(await send(context, ["ana@home.test"], { refuse: () => line })).toMatchObject({ cause: "refused" });
});

const refusing = (line: string) => (_subject, _session, done) =>
  done(Object.assign(new Error(replyOf(line)[1]), { responseCode: replyOf(line)[0] }));
const afterReading = (line: string) => (stream, session, done) =>
  stream.resume().on("end", () => refusing(line)(stream, session, done));

it.concurrent.for([
  ["the sender", 1, "refused", { onMailFrom: refusing("550 5.1.1 No such user") }],
  ["the mail, for the sender's own full mailbox", 1, "refused", { onData: afterReading("554 5.2.2 mailbox full") }],
  ["the mail, for its only recipient", 1, "bad_address", { onData: afterReading("550 5.1.1 User unknown") }],
  ["the mail, for one of two recipients", 2, "refused", { onData: afterReading("550 5.1.1 User unknown") }],
])("tells by the stage whom a refusal of %s is about", async ([, count, cause, options], context) => {
  expect(await send(context, ["ana@home.test", "bo@home.test"].slice(0, count), options)).toMatchObject({ cause });
});

it.concurrent.for([
  ["550 5.1.1 User unknown", { cause: "bad_address", isPermanent: true }],
  ["452 4.2.2 Over quota", { cause: "bad_address", isPermanent: false }],
  ["554 5.7.1 Relay access denied", { cause: "refused" }],
])("judges an unknown recipient beside one that got %s by the latter", async ([line, sent], context) => {
  const refuse = (address: string) => (address.startsWith("ana") ? line : "550 5.1.1 User unknown");
  expect(await send(context, ["ana@home.test", "bo@home.test"], { refuse })).toMatchObject(sent);
});

it.for([
  ["Jardín Ñandú", "Jardín Ñandú"],
  ['Ana "la del vivero", <ana@bank.test>; x@y.test', 'Ana "la del vivero", <ana@bank.test>; x@y.test'],
  ["Shop\r\nBcc: thief@else.test", "Shop Bcc: thief@else.test"],
  ["Shop\u202etset.knab", "Shop tset.knab"],
  ["=?UTF-8?B?QmFuaw==?=", "= ?UTF-8?B?QmFuaw== ?="],
  ["a".repeat(500), "a".repeat(100)],
])("keeps the sender's name %j a name, before the server's address", async ([fromName, name], { onTestFinished }) => {
  const box = await mailbox();
  onTestFinished(box.close);
  const mail = { id: "1", to: ["ana@home.test"], subject: "Hi", text: "Hi", language: "en" };
  await smtpMailer(box.url, "Agency <chat@agency.test>")({ ...mail, fromName, replyTo: "hello@shop.test" });
  expect(box.mails).toMatchObject([
    { to: mail.to, from: { name, address: "chat@agency.test" }, headers: { "reply-to": "hello@shop.test" } },
  ]);
  expect(box.mails[0].headers.bcc).toBeUndefined();
});
