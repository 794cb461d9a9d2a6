import type { Absorbed } from "./absorb.ts";
import { answerFaq } from "./answer-faq.ts";
import { type Place, productIds } from "./locate.ts";
import type { Message } from "./message.ts";
import type { Route } from "./reading.ts";
import type { Event, Snapshot, Stage } from "./snapshot.ts";
import type { Voice } from "./voice.ts";

export interface Moment {
  readonly stage: Stage;
  readonly voice: Voice;
  readonly before: Snapshot;
  readonly event: Event;
  readonly absorbed: Absorbed;
  readonly place: Place;
}

export interface Reply {
  /** Said before whatever joined the path. */
  readonly first?: readonly Message[];
  /** Said after it, since an answer may be about a product that has just been recommended. */
  readonly last?: readonly Message[];
  readonly miss?: boolean;
}

/** What each route adds to a turn, once its facts are applied and no guard has taken it. */
export const ROUTE_REPLIES: Record<Route, (moment: Moment) => Reply> = {
  diagnose({ voice, event, absorbed, place }) {
    const { stuck, heard } = absorbed;
    if (stuck) {
      const help = stuck.help && voice.say(stuck.help, place.view, { kind: "notice", code: "help" });
      return { last: [help ?? voice.notice("answer_needed", {}, { code: "help" })], miss: true };
    }
    return event.type === "reading" && !heard ? { first: [voice.notice("not_understood")], miss: true } : {};
  },

  faq({ stage, voice, event, absorbed, place }) {
    if (event.type !== "reading") return {};
    const asker = { voice, facts: absorbed.facts, view: place.view, recommended: productIds(place) };
    return { last: [answerFaq(stage, asker, event.reading)] };
  },

  // The hand-off speaks for itself, unless the conversation was with a person already.
  handoff: ({ voice, before, place }) =>
    before.aside === "customer_request" || place.handoff !== null ? { last: [voice.notice("handoff")] } : {},

  restart: ({ voice }) => ({ first: [voice.notice("restarted")] }),

  back: ({ voice, before, absorbed }) =>
    before.undo.length === 0 && !absorbed.heard ? { first: [voice.notice("nothing_to_undo")] } : {},

  correct({ voice, absorbed }) {
    if (absorbed.heard) return {};
    return { last: [voice.notice(Object.keys(absorbed.facts).length > 0 ? "summary" : "nothing_to_undo")] };
  },

  explain({ voice, place: { node, view } }) {
    const help = node.kind === "ask" && node.help && voice.say(node.help, view, { kind: "notice", code: "explain" });
    return { last: [help || voice.notice("explain")] };
  },

  smalltalk: ({ voice, absorbed }) => (absorbed.heard ? {} : { first: [voice.notice("smalltalk")] }),

  off_topic: ({ voice, absorbed }) => ({ first: [voice.notice("off_topic")], miss: !absorbed.heard }),
};
