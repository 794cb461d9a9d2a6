import type { Card } from "#protocol";
import { packLines, webAddress } from "#text";
import { announce } from "../host-events.ts";
import { CartLink } from "./cart-link.tsx";
import { useStrings } from "./context.ts";
import { Icon } from "./icon.tsx";
import { Picture } from "./picture.tsx";
import { RichText } from "./rich-text.tsx";

export function ProductCard({ card }: { card: Card }) {
  const strings = useStrings();
  const warnings = card.warnings && (
    <div class="warnings">
      <b>
        <Icon name="alert" />
        {strings.card_warnings}
      </b>
      <RichText markup={card.warnings} />
    </div>
  );
  // Advice that no longer holds has no instructions and no link to buy. Whoever has the product still needs its warnings.
  if (card.withdrawn) {
    return (
      <article class="card" data-product={card.id} data-withdrawn dir="auto">
        {card.done ? card.name : <s>{card.name}</s>}
        <small>{strings[card.done ? "done" : card.replaced ? "replaced" : "withdrawn"]}</small>
        {!card.replaced && warnings}
      </article>
    );
  }
  const href = webAddress(card.url);
  const price = card.total ? `${strings.card_total} ${card.total}` : card.price;
  return (
    <article class="card" data-product={card.id} aria-label={card.name} dir="auto">
      <div class="product">
        <Picture address={card.image} />
        <div>
          <h2>{card.name}</h2>
          {card.summary && <RichText markup={card.summary} />}
        </div>
      </div>
      {card.quantity && (
        <p data-quantity={card.quantity}>
          <b>{strings.card_quantity}</b>
          {packLines(card, strings.card_each).join("\n")}
        </p>
      )}
      {card.usage && (
        <div>
          <b>{strings.card_usage}</b>
          <RichText markup={card.usage} />
        </div>
      )}
      {warnings}
      {(price || href) && (
        <div class="offer">
          <strong>{price}</strong>
          {href && (
            <a
              class="primary"
              href={href}
              target="_blank"
              rel="noopener"
              aria-label={`${strings.view}: ${card.name}`}
              onClick={(event) =>
                announce(event.currentTarget, "product-clicked", { product: card }) || event.preventDefault()
              }
            >
              {strings.view}
              <Icon name="open" />
            </a>
          )}
        </div>
      )}
      <CartLink url={card.cart_url} name={card.name} />
    </article>
  );
}
