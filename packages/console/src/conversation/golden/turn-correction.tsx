import { X } from "lucide-react";
import type { Envelope, SessionDetail, Value } from "#protocol";
import { Button, Field, Select } from "../../kit/index.ts";
import { useSession } from "../open-session.ts";
import { useConversationStrings } from "../strings.ts";
import { useGoldenStrings } from "./strings.ts";
import { FaqInput, ProductsInput } from "./subject-inputs.tsx";
import { ValueInput } from "./value-input.tsx";

export interface Correction {
  turn: number;
  route: Envelope["route"];
  facts: Record<string, Value | null>;
  faq_id?: string;
  product_ids?: string[];
}

export function readingOf({ turn, model, changes, envelope }: SessionDetail["turns"][number]): Correction {
  const read = changes.filter(({ source }) => source === "model");
  const facts = Object.fromEntries(read.map(({ field, value }) => [field, value]));
  const { route = envelope.route, faq_id, product_id, product_ids = [] } = model?.reading ?? {};
  const named = [...new Set(product_id ? [product_id, ...product_ids] : product_ids)];
  return { turn, facts, route, faq_id: faq_id ?? undefined, product_ids: named };
}

const ABOUT_PRODUCTS = ["product", "compare", "why_not"];

interface Props {
  text: string;
  value: Correction;
  onChange(correction: Correction): void;
}

export function TurnCorrection({ text, value: correction, onChange }: Props) {
  const t = useGoldenStrings();
  const { routes } = useConversationStrings();
  const { fields } = useSession().session;
  const { turn, route, facts, faq_id, product_ids = [] } = correction;
  const has = (field: string) => Object.hasOwn(facts, field);
  const unset = fields.filter(({ field }) => !has(field)).map(({ field, label }) => [field, label] as const);
  const change = (part: Partial<Correction>) => onChange({ ...correction, ...part });
  const set = (field: string, value: Value | null) => change({ facts: { ...facts, [field]: value } });
  const remove = (field: string) =>
    change({ facts: Object.fromEntries(Object.entries(facts).filter(([name]) => name !== field)) });

  return (
    <fieldset className="correction" data-correction={turn}>
      <legend>
        <q dir="auto">{text}</q>
      </legend>
      <Field label={t.takenAs}>
        <Select
          name="route"
          value={route}
          options={Object.entries(routes)}
          onPick={(picked) => change({ route: picked as typeof route, faq_id: undefined })}
        />
      </Field>
      {route === "faq" && <FaqInput id={faq_id} onChange={(id) => change({ faq_id: id })} />}
      {ABOUT_PRODUCTS.includes(route) && (
        <ProductsInput ids={product_ids} onChange={(ids) => change({ product_ids: ids })} />
      )}
      {fields
        .filter(({ field }) => has(field))
        .map((input) => (
          <div key={input.field} className="correction-fact" data-field={input.field}>
            <ValueInput
              input={input}
              value={facts[input.field] ?? null}
              onChange={(value) => set(input.field, value)}
            />
            <Button variant="quiet" icon={X} aria-label={t.remove(input.label)} onClick={() => remove(input.field)} />
          </div>
        ))}
      <Select
        name="add"
        aria-label={t.add}
        value=""
        options={[["", `${t.add}…`], ...unset]}
        onPick={(field) => set(field, "")}
      />
    </fieldset>
  );
}
