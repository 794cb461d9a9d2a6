import type { Sale } from "#protocol";
import { allSecrets, type Secrets, type Sessions } from "#store";
import { Refusal } from "../admission/refusal.ts";
import { cardsOf, openRef } from "./refs.ts";

/** The card that a link's `senda_ref` stands for. */
export async function saleOf({ sessions, ...secrets }: { sessions: Sessions } & Secrets, tenant: string, ref: string) {
  const [own] = allSecrets(secrets).flatMap((secret) => openRef(secret, tenant, ref) ?? []);
  const cardRef = own ?? (await sessions.moves.link(tenant, ref))?.card;
  const turn = cardRef && (await sessions.load(tenant, cardRef.id))?.turn(cardRef.turn);
  const card = turn && cardsOf(turn)[cardRef.card];
  if (!card) throw new Refusal("not_found", "No card has this ref, or its conversation was erased.");
  const name = `${cardRef.turn}-${cardRef.card}`;
  return {
    key: `${cardRef.id}/${name}`,
    /** Notes the click, and any order that followed. Safe to repeat: it returns false for a repeat. */
    async note(order?: Sale["orders"][number]): Promise<boolean> {
      let isNew = false;
      await sessions
        .of(tenant, cardRef.id, "sales")
        .at(name)
        .update((held) => {
          const orders = held?.orders ?? [];
          isNew = order ? !orders.some((each) => each.order === order.order) : !held;
          if (!isNew) return undefined;
          return { product_id: card.id, node: turn.envelope.current_node, orders: order ? [...orders, order] : orders };
        });
      // For a repeat too: the first attempt may have died just before this.
      await sessions.reindex(tenant, cardRef.id);
      return isNew;
    },
  };
}
