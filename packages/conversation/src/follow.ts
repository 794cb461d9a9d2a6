import type { Flow } from "#engine";
import type { Turn } from "#protocol";
import type { Session } from "#store";
import { presentTurn } from "./present.ts";
import { withoutGone } from "./recall.ts";
import type { Tenant } from "./tenant.ts";
import type { Turns } from "./turns.ts";

/** Another server's writes are seen by looking again. This one's are seen at once. */
const POLL_MS = 2_000;
/** The shelf is in memory, so looking at it costs next to nothing. */
const SHELF_MS = 250;

export async function* follow(
  turns: Turns,
  tenant: Tenant,
  flow: Flow,
  first: Session,
  { after, all }: { after: number; all?: boolean },
  signal: AbortSignal,
): AsyncIterable<Turn> {
  const { id } = first.head;
  let stirred = false;
  let wake = () => {};
  const stir = () => {
    stirred = true;
    wake();
  };
  turns.written.on(id, stir);
  signal.addEventListener("abort", stir);
  const timer = setInterval(stir, POLL_MS);
  try {
    for (let session: Session | null = first, seen = after; session && !signal.aborted; ) {
      session = await withoutGone(turns, tenant, session);
      for (const turn of session.last.turn > seen ? session.turns().slice(seen + 1) : []) {
        if (all || turn.input.staff) yield presentTurn(flow, session, turn);
        seen = turn.turn;
      }
      const glance = session.head.snapshot.product_ids.length > 0 ? setTimeout(() => wake(), SHELF_MS) : undefined;
      if (!stirred) await new Promise<void>((resolve) => (wake = resolve));
      clearTimeout(glance);
      if (!stirred) continue;
      stirred = false;
      session = signal.aborted ? null : await turns.ports.sessions.load(tenant.name, id);
    }
  } finally {
    clearInterval(timer);
    turns.written.off(id, stir);
    signal.removeEventListener("abort", stir);
  }
}
