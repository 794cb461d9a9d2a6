import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";

interface Received {
  to: string[];
  from: { name: string; address: string };
  subject: string;
  text: string;
  html?: string;
  headers: Record<string, string>;
}

/** A real SMTP server on loopback. While `refuse` gives a code and a text for an address, it turns that one down. */
export async function mailbox(options: object = {}, port = 0) {
  const mails: Received[] = [];
  // Apart, or a test that moves its clock by days would count one more mail near the end of a month.
  const reports: Received[] = [];
  const box = { refuse: (_address: string): [number, string] | undefined => undefined };
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo({ address }, _session, done) {
      const [responseCode, text] = box.refuse(address) ?? [];
      done(responseCode && Object.assign(new Error(text), { responseCode }));
    },
    async onData(stream, { envelope }, done) {
      const { from, subject, text, html, headers } = await PostalMime.parse(await buffer(stream));
      const to = envelope.rcptTo.map(({ address }) => address);
      const mail = {
        to,
        from,
        subject,
        text,
        html,
        headers: Object.fromEntries(headers.map((it) => [it.key, it.value])),
      };
      (mail.headers["message-id"]?.startsWith("<report-") ? reports : mails).push(mail);
      done();
    },
    ...options,
  }).on("error", () => {});
  await once(server.listen(port, "127.0.0.1"), "listening");
  const own = server.server.address().port as number;
  return Object.assign(box, {
    port: own,
    url: `smtp://127.0.0.1:${own}`,
    mails,
    reports,
    to: (address: string) => mails.filter(({ to }) => to.includes(address)),
    close: () => new Promise((resolve) => server.close(resolve)),
  });
}

export const linkIn = ({ text }: { text: string }) => /^https?:\S+$/m.exec(text)?.[0] ?? "";

/** The address that stops reminders, as a mail program finds it. */
export const stopLinkIn = ({ headers }: { headers: Record<string, string> }) =>
  headers["list-unsubscribe"]?.slice(1, -1) ?? "";
