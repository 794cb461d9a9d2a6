import { useState } from "react";
import { namedProductsOf } from "#edit";
import { Button, Panel } from "../../kit/index.ts";
import { ClassifyDialog } from "../catalogue/classify-dialog.tsx";
import { Unclassified } from "../catalogue/notices.tsx";
import { NO_CHANGE, useCatalogue } from "../catalogue/use-catalogue.ts";
import type { Sources } from "../draft/sources.ts";
import { useEditing } from "../editing/editing.ts";
import { useEditorRoute } from "../use-route.ts";
import { useSafetyStrings } from "./strings.ts";

const MAX = 5;

/** The products that no rule covers, as a list of things to do. */
export function ToClassify({ sources }: { sources: Sources | undefined }) {
  const t = useSafetyStrings();
  const [, go] = useEditorRoute();
  const { view } = useCatalogue(sources && NO_CHANGE, sources);
  const [id, setId] = useState<string>();
  const named = namedProductsOf(useEditing().project);
  // What the flow recommends by name matters most.
  const open = (view?.products ?? [])
    .filter(({ active, safety }) => active && safety === "unclassified")
    .toSorted((a, b) => Number(named.has(b.id)) - Number(named.has(a.id)));
  if (!view || open.length === 0) return view ? <Unclassified {...view} /> : null;
  return (
    <Panel title={t.toDo} data-part="to-do">
      <div className="stack tight">
        <Unclassified {...view} />
        {open.slice(0, MAX).map((product) => (
          <div key={product.id} className="row spread" data-product={product.id}>
            {product.name}
            <Button
              aria-label={`${t.classify}: ${product.name}`}
              data-action="classify"
              onClick={() => setId(product.id)}
            >
              {t.classify}
            </Button>
          </div>
        ))}
        {open.length > MAX && <Button onClick={() => go({ view: "catalogue" })}>{t.inBulk}</Button>}
      </div>
      {id !== undefined && (
        <ClassifyDialog ids={[id]} rules={view.rules} onDone={() => {}} onClose={() => setId(undefined)} />
      )}
    </Panel>
  );
}
