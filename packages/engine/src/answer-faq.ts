import type { Facts } from "./facts.ts";
import { gate } from "./gate.ts";
import type { Faq, Product } from "./knowledge.ts";
import type { Message } from "./message.ts";
import type { Reading } from "./reading.ts";
import type { Stage } from "./snapshot.ts";
import { type Filled, fill, placeholders } from "./template.ts";
import type { Text } from "./text.ts";
import type { Voice } from "./voice.ts";

interface Asker {
  readonly voice: Voice;
  readonly facts: Facts;
  readonly view: Facts;
  readonly recommended: readonly string[];
}

const PRODUCT = "product.";

/** The shop's own answer, about the product that was named or else those recommended. */
export function answerFaq(stage: Stage, asker: Asker, { faq_id, product_id }: Reading): Message {
  const { voice, facts, view, recommended } = asker;
  const faq = faq_id === null ? undefined : stage.version.knowledge.faqs.get(faq_id);
  if (!faq) return voice.notice("no_answer");
  const about = { faq_id: faq.id };
  const columns = placeholders(voice.plain(faq.answer)).filter((name) => name.startsWith(PRODUCT));
  if (columns.length === 0) return voice.say(faq.answer, view, { kind: "faq", ...about });

  const ids = product_id === null ? recommended : [product_id];
  if (ids.length === 0) return voice.notice("product_needed", {}, about);
  const allowed = ids.flatMap((id) => gate(stage, facts, id) ?? []);
  if (allowed.length === 0) return voice.notice("product_withheld", {}, about);
  const answers = allowed
    .filter((product) => columns.every((name) => columnOf(product, name)))
    .map((product) => answerAbout(asker, faq, product, allowed.length > 1 && !columns.includes(`${PRODUCT}name`)));
  if (answers.length === 0) return voice.notice("no_answer", {}, about);

  const text = answers.map((answer) => answer.text).join("\n\n");
  const markup = answers.map((answer) => answer.markup ?? answer.text).join("\n\n");
  return { role: "bot", kind: "faq", text, ...(markup === text ? {} : { markup }), ...about };
}

function answerAbout({ voice, view }: Asker, faq: Faq, product: Product, named: boolean): Filled {
  const template = `${named ? `**{{ ${PRODUCT}name }}**: ` : ""}${voice.plain(faq.answer)}`;
  return fill(template, (name) =>
    name.startsWith(PRODUCT) ? voice.plain(columnOf(product, name) ?? {}) : voice.fact(name, view),
  );
}

function columnOf(product: Product, placeholder: string): Text | undefined {
  const column = placeholder.slice(PRODUCT.length);
  if (column === "id") return { und: product.id };
  return column === "name" ? product.name : product.columns.get(column);
}
