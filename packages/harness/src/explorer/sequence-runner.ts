import { packSizes, type Version } from "#engine";
import type { Breach, ExplorerEvent } from "#protocol";
import { type ChatState, InMemoryChat } from "./in-memory-chat.ts";
import { judgeEvent } from "./oracle/judge.ts";
import { NO_NOTES, type Notes, type Violation } from "./oracle/notes.ts";
import { Spec } from "./oracle/spec.ts";

/** Where a sequence of events has led, and what its last event broke. */
export interface SearchNode {
  readonly events: readonly ExplorerEvent[];
  readonly state: ChatState;
  readonly notes: Notes;
  readonly violations: readonly Violation[];
}

/** Plays events, and has the oracle judge each. */
export class SequenceRunner {
  readonly chat: InMemoryChat;
  readonly spec: Spec;

  constructor(tenant: string, version: Version) {
    this.chat = new InMemoryChat(tenant, version);
    this.spec = new Spec(version, (node, id) => {
      const product = version.knowledge.products.get(id);
      return product && packSizes(version.flow, node, product);
    });
  }

  async start(): Promise<SearchNode> {
    const result = await this.chat.start();
    const state = result.after;
    const judged = await judgeEvent(this.spec, this.chat, { notes: NO_NOTES, state, arrived: state }, result);
    return { events: [], state, ...judged };
  }

  /** It stops at the first event that breaks a promise. */
  async play(from: SearchNode, events: readonly ExplorerEvent[]): Promise<SearchNode> {
    let at = from;
    for (const event of events) {
      const [arrived, sequence] = [at.state, [...at.events, event]];
      for (const result of await this.chat.play(arrived, event)) {
        const anew = { notes: NO_NOTES, state: result.after, arrived: result.after };
        const judged = await judgeEvent(
          this.spec,
          this.chat,
          event.type === "opening" ? anew : { ...at, arrived },
          result,
        );
        at = { events: sequence, state: result.after, ...judged };
        if (at.violations.length > 0) return at;
      }
    }
    return at;
  }

  /** Drops every event that the breach does not need, for as long as `hasWork` allows. */
  async shrink(start: SearchNode, found: Breach, hasWork: () => boolean) {
    let breach = found;
    const attempt = async (events: readonly ExplorerEvent[]) => {
      const reached = await this.play(start, events);
      const violation = reached.violations.find(({ kind }) => kind === found.kind);
      if (violation) breach = { ...violation, events: reached.events };
    };
    for (let length = Infinity; breach.events.length < length; ) {
      length = breach.events.length;
      // Some events can go only in pairs, such as a takeover and its hand-back.
      for (const count of [2, 1])
        for (let at = breach.events.length - count; at >= 0 && hasWork(); at--)
          if (at + count <= breach.events.length) await attempt(breach.events.toSpliced(at, count));
    }
    return breach;
  }
}
