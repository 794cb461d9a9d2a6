import { useRef } from "react";
import { type Data, dataOf, isDict } from "#edit";
import type { Option } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { writeRow } from "../editing/test-row.ts";
import { type Binding, child, replace } from "../forms/binding.ts";
import { ChoiceBox, NumberBox, ValueSelect } from "../forms/boxes.tsx";
import { Condition } from "../forms/condition.tsx";
import { ProductsBox } from "../forms/products-box.tsx";
import { useFormStrings } from "../forms/strings.ts";
import { useSubjects } from "../forms/subjects.ts";
import { FieldGroup } from "../forms/text-box.tsx";
import { useStepStrings } from "./strings.ts";

export function ChosenProducts({ binding }: { binding: Binding }) {
  const t = useStepStrings();
  const forms = useFormStrings();
  const { products } = useEditing();
  const subjects = useSubjects("products");
  const other = useRef<Data>(undefined);
  const isSelector = isDict(binding.data);
  const orders = subjects.options().flatMap(([column, label, group]): Option[] => [
    [column, `${label} ↑`, group],
    [`-${column}`, `${label} ↓`, group],
  ]);

  function swap() {
    const first = isSelector ? [...products.keys()].slice(0, 1) : { where: writeRow(subjects.rowFor("category")) };
    // If the last swap was cancelled, `other` is of the kind that is already shown.
    const next = other.current && isDict(other.current) !== isSelector ? other.current : dataOf(first);
    other.current = binding.data;
    replace(binding, next);
  }

  return (
    <FieldGroup label={t.products} name="recommend">
      <ValueSelect
        name="chosen-by"
        aria-label={forms.chosenBy}
        value={isSelector ? "where" : "names"}
        options={Object.entries(forms.ways)}
        onPick={swap}
      />
      {isSelector ? (
        <>
          <Condition binding={child(binding, "where")} about="products" />
          <div className="form-pair">
            <ChoiceBox
              binding={child(binding, "order")}
              name="order"
              label={t.order}
              options={[["", t.asListed], ...orders]}
            />
            <NumberBox binding={child(binding, "limit")} name="limit" label={t.limit} range={[1, 50]} />
          </div>
        </>
      ) : (
        <ProductsBox least={1} binding={binding} />
      )}
    </FieldGroup>
  );
}
