import type { MessageRequest } from "#protocol";
import type { Session } from "./api.ts";

/** A message that the server has not confirmed yet, and the words to show for it meanwhile. */
export interface Outgoing {
  readonly request: MessageRequest;
  readonly words: string;
}

/** What a reload needs to pick the conversation up again. */
export interface Place {
  readonly session: Session;
  readonly outgoing?: Outgoing;
}

export interface Bookmark {
  read(): Place | undefined;
  /** With no place, forgets it. */
  write(place?: Place): void;
}

const FORMAT = 1;

export function bookmarkAt(key: string): Bookmark {
  return {
    read() {
      try {
        const { format, session, outgoing } = JSON.parse(localStorage.getItem(key) ?? "");
        return format === FORMAT && session.id && session.token ? { session, outgoing } : undefined;
      } catch {
        return undefined;
      }
    },
    write(place) {
      try {
        if (place) localStorage.setItem(key, JSON.stringify({ format: FORMAT, ...place }));
        else localStorage.removeItem(key);
      } catch {
        // Storage is blocked or full. The chat goes on, without resume.
      }
    },
  };
}
