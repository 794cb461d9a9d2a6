import type { Offer } from "#protocol";
import type { Conversation } from "../conversation.ts";

/** What a customer may do at an ending, and need not. */
export function Offers({ conversation, offers }: { conversation: Conversation; offers: readonly Offer[] }) {
  return (
    <>
      {offers.map(({ kind, text, options }) => (
        <fieldset key={kind} class="answer" dir="auto" data-offer={kind} aria-label={text} tabindex={-1}>
          <p>{text}</p>
          {options.map(({ action, label }) => (
            <button
              key={action}
              type="button"
              class={kind === "next_problem" ? "primary" : "option"}
              data-offered={action}
              onClick={() => conversation.send({ action }, label)}
            >
              {label}
            </button>
          ))}
        </fieldset>
      ))}
    </>
  );
}
