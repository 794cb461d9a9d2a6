import type { EmergencyLine, MessageRequest } from "#protocol";
import type { Attachment, Session } from "./api.ts";

/** A message that the server has not confirmed yet, and the words to show for it meanwhile. */
export interface Outgoing {
  readonly request: MessageRequest;
  readonly words: string;
  /** The words came from the text box, and go back there if they are not sent. */
  readonly typed?: boolean;
  readonly photo?: Attachment;
}

/** What a reload, or another tab, needs to pick the conversation up. */
export interface Place {
  readonly session: Session;
  readonly language?: string;
  readonly outgoing?: Outgoing;
  readonly draft?: string;
  readonly precaution?: EmergencyLine;
  /** How many messages the customer has had before them. */
  readonly read?: number;
}

export interface Bookmark {
  /** With the language that the chat speaks, it also finds a conversation that asked for it in another way. */
  read(language?: string): Place | undefined;
  /** With no place, forgets it. */
  write(place?: Place): void;
}

const FORMAT = 1;

/** Storage may be blocked or full. The chat goes on, without resume. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** The place of the chat at `address` that asks for `asked` and starts with `facts`, or else that of a mail's `link`. */
export function bookmarkAt(address: string, asked: string, facts: string, link?: Session): Bookmark {
  const prefix = `senda ${address} `;
  const own = prefix + asked + facts;
  const at = (name: string): Place | undefined =>
    attempt(() => {
      const { format, ...place } = JSON.parse(localStorage.getItem(name) ?? "");
      return format === FORMAT && place.session.id && place.session.token ? place : undefined;
    });
  const find = (fits: (place: Place, rest: string) => boolean) =>
    attempt(() => Object.keys(localStorage))?.find((name) => {
      const place = name.startsWith(prefix) && at(name);
      return place && fits(place, name.slice(prefix.length));
    });

  let key = own;
  let linked: Place | undefined;
  const write = (place?: Place) => {
    linked &&= place;
    attempt(() =>
      place ? localStorage.setItem(key, JSON.stringify({ format: FORMAT, ...place })) : localStorage.removeItem(key),
    );
  };
  if (link) {
    // A link never takes the place of another conversation, which could then not be erased.
    key = find(({ session }) => session.id === link.id) ?? (link.token && at(own) ? `${own}#${link.id}` : own);
    const held = at(key);
    // The session's own token does not expire. A link's begins with the time at which it does.
    if (link.token && (!held || (isLinked(held.session) && link.token > held.session.token))) {
      linked = { ...held, session: link };
      write(linked);
    }
  }

  return {
    read(language) {
      const alike = (place: Place, rest: string) =>
        place.language === language && rest.replace(/^[\w-]*/, "") === facts;
      if (language && !at(key)) key = find(alike) ?? key;
      return at(key) ?? (attempt(() => localStorage.length) === undefined ? linked : undefined);
    },
    write,
  };
}

export const isLinked = ({ token }: Session) => token.includes(".");

/** The session in the address of a mail's link. Its token is taken out of the address bar, so that nobody passes it on. */
export function takeLink(): Session | undefined {
  const [, id, token = ""] = /^#resume=([\w-]+)\.?([\w.-]*)/.exec(location.hash) ?? [];
  if (!id) return undefined;
  history.replaceState(history.state, "", `#resume=${id}`);
  return { id, token };
}
