import type { Facts, Message, Reading } from "#protocol";
import type { Context, Faq } from "../flow/knowledge.ts";
import { shownAt } from "../flow/price.ts";
import { type Filled, fill, type LookUp, slotsOf } from "../flow/template.ts";
import { gate } from "../position/gate.ts";
import type { Wording } from "./wording.ts";

interface Asker {
  readonly wording: Wording;
  readonly facts: Facts;
  readonly view: Facts;
  readonly recommended: readonly string[];
}

const PRODUCT = "product.";

/** The shop's own answer, about the product that was named or else those recommended. */
export function answerFaq(context: Context, asker: Asker, { faq_id, product_id }: Reading): Message {
  const { wording, facts, view, recommended } = asker;
  const faq = faq_id === null ? undefined : context.version.knowledge.faqs.get(faq_id);
  if (!faq) return wording.notice("no_answer");
  const about = { faq_id: faq.id };
  const columns = slotsOf(wording.plain(faq.answer)).filter(({ name }) => name.startsWith(PRODUCT));
  if (columns.length === 0) return wording.say(faq.answer, view, { kind: "faq", ...about });

  const ids = product_id === null ? recommended : [product_id];
  if (ids.length === 0) return wording.notice("product_needed", {}, about);
  const allowed = ids.flatMap((id) => gate(context, facts, id) ?? []);
  if (allowed.length === 0) return wording.notice("product_withheld", {}, about);
  const answers = allowed
    .map((product) => (name: string) => shownAt(product, name.slice(PRODUCT.length), wording.language, context.shop))
    .filter((cell) => columns.every(({ name, fallback }) => fallback !== undefined || cell(name)))
    .map((cell) =>
      answerAbout(asker, faq, cell, allowed.length > 1 && !columns.some(({ name }) => name === `${PRODUCT}name`)),
    );
  if (answers.length === 0) return wording.notice("no_answer", {}, about);

  const text = answers.map((answer) => answer.text).join("\n\n");
  const markup = answers.map((answer) => answer.markup ?? answer.text).join("\n\n");
  return { role: "bot", kind: "faq", text, ...(markup === text ? {} : { markup }), ...about };
}

function answerAbout(
  { wording, view }: Asker,
  faq: Faq,
  cell: (name: string) => string | undefined,
  named: boolean,
): Filled {
  const template = `${named ? `**{{ ${PRODUCT}name }}**: ` : ""}${wording.plain(faq.answer)}`;
  const lookUp: LookUp = (slot) =>
    slot.name.startsWith(PRODUCT) ? { own: cell(slot.name) ?? slot.fallback ?? "" } : wording.slot(slot, view);
  return fill(template, lookUp, wording.flow.fields);
}
