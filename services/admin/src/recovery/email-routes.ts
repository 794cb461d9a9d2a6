import { ACCESS_OPERATIONS as OPERATIONS } from "#protocol";
import { type Account, idOf, withEmail } from "../accounts/account.ts";
import { Accounts } from "../accounts/accounts.ts";
import { LETTERS, noMail, sendLetter } from "../accounts/mails.ts";
import { signedIn } from "../auth/authenticate.ts";
import { hashOf, newSecret } from "../auth/bearer-secret.ts";
import { hoursAfter, linkClosed, linkTo } from "../auth/link.ts";
import { openRoute } from "../auth/open-route.ts";
import { confirmPassword, logEverywhere, wrongPassword } from "../auth/sign-in.ts";
import { throttleClient } from "../auth/throttle.ts";
import { holdsLink, openLink, withLink } from "./account-links.ts";

/** The address that gets an account's reset links. Only its holder sets it, and several accounts may share one. */
export const EMAIL_ROUTES = [
  openRoute(OPERATIONS.changeEmail, async ({ ports, request, response, body: { current, email, language } }) => {
    const { account } = await signedIn(ports, request);
    await confirmPassword(ports, request, account, current);
    const change = (changed: (held: Account) => Account) =>
      new Accounts(ports).change(idOf(account), (held) => {
        if (held.password.hash !== account.password.hash) throw wrongPassword();
        return changed(held);
      });

    if (email === null) {
      await change((held) => withEmail(held, undefined));
      await logEverywhere(ports, account, "changeEmail");
    } else {
      if (!ports.mailer) throw noMail();
      await ports.counters.limit(`confirmation-mail/${idOf(account)}`, 5, 3_600, "mails");
      const secret = newSecret(account.name);
      const expires_at = hoursAfter(ports.now(), 1);
      const link = { kind: "confirmation", to: email, hash: hashOf(secret), expires_at } as const;
      await change((held) => withLink(held, link));
      const letter = LETTERS[language].confirmation(account.name, linkTo(ports, "confirm-email", secret));
      await sendLetter(ports, email, language, letter);
    }
    response.end();
  }),

  openRoute(OPERATIONS.confirmEmail, async ({ ports, request, response, body }) => {
    await throttleClient(ports, request);
    const { account, id, link } = await openLink(ports, body.token);
    if (link.kind !== "confirmation") throw linkClosed();
    await new Accounts(ports).change(id, (held) => {
      if (!holdsLink(held, link.hash)) throw linkClosed();
      return withEmail(held, link.to);
    });
    await logEverywhere(ports, account, "changeEmail");
    response.end();
  }),
];
