import { useState } from "react";
import { dropProducts, isTests, namedProductsOf, namesOf, replaceProduct, withoutSteps } from "#edit";
import { Button, Dialog, Notice, Panel, useAction } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { type EditorFinding, useFindings } from "../editing/findings.ts";
import { ProductsBox } from "../forms/products-box.tsx";
import { useEditorRoute } from "../use-route.ts";
import { useRemoveSamples, useSamples } from "./samples.ts";
import { useLaunchStrings } from "./strings.ts";

/** A product that the shop lacks, or a step that chooses by a column which its products lack. */
export const isMatchedHere = ({ code, path }: EditorFinding) =>
  (code === "unknown-product/id" && !isTests(String(path[0]))) ||
  (code === "unknown-field/column" && path[3] === "recommend");

/** The products that the flow names and the shop lacks. Each is pointed at one of the shop's own, or given up. */
export function MatchProducts() {
  const t = useLaunchStrings();
  const { project, products, words, write } = useEditing();
  const { findings } = useFindings();
  const { names, samples, own } = useSamples();
  const removing = useAction(useRemoveSamples());
  const [, go] = useEditorRoute();
  const [choosing, setChoosing] = useState<string>();
  const named = namedProductsOf(project);
  const unknown = findings.flatMap(({ code, params }) => (code === "unknown-product/id" ? String(params.name) : []));
  const lacking = [...named.keys()].filter((id) => unknown.includes(id) && !products.has(id));
  const nameOf = (id: string) => names.get(id) ?? id.replace(/[_-]+/g, " ");
  const selectors = [
    ...new Set(
      findings.filter(isMatchedHere).flatMap(({ code, step }) => (code === "unknown-field/column" && step ? step : [])),
    ),
  ];

  if (samples.some(({ id }) => named.has(id))) {
    return (
      <Notice tone="warn" className="row spread" data-part="samples">
        {t.samples}
        {own.length > 0 ? (
          <Button data-action="use-own" busy={removing.busy} onClick={removing.run}>
            {t.useOwn}
          </Button>
        ) : (
          <Button onClick={() => go({ view: "launch", stage: "products" })}>{t.toProducts}</Button>
        )}
      </Notice>
    );
  }
  if (lacking.length + selectors.length === 0) return null;

  const dropAll = (
    <Button data-action="drop-all" onClick={() => write((now) => dropProducts(withoutSteps(now, selectors), lacking))}>
      {t.sellNone}
    </Button>
  );
  return (
    <Panel title={t.match} data-part="match">
      <div className="stack">
        <p className="muted">{t.matchLead}</p>
        <ul className="plain-list launch-rows">
          {lacking.map((id) => (
            <li key={id} className="row spread" data-lacking={id}>
              <strong>{nameOf(id)}</strong>
              <div className="row">
                <Button data-action="choose" aria-label={`${t.choose}: ${nameOf(id)}`} onClick={() => setChoosing(id)}>
                  {t.choose}
                </Button>
                <Button
                  variant="quiet"
                  data-action="drop"
                  aria-label={`${t.notSold}: ${nameOf(id)}`}
                  onClick={() => write((now) => dropProducts(now, [id]))}
                >
                  {t.notSold}
                </Button>
              </div>
            </li>
          ))}
          {selectors.map((step) => (
            <li key={step} className="row spread" data-selector={step}>
              <strong>{words.node(step) || words.step(step)}</strong>
              <div className="row">
                <Button onClick={() => go({ view: "flow", step })}>{t.openStep}</Button>
                <Button variant="quiet" data-action="drop" onClick={() => write((now) => withoutSteps(now, [step]))}>
                  {t.notSold}
                </Button>
              </div>
            </li>
          ))}
        </ul>
        {lacking.length + selectors.length > 1 && <div className="row end">{dropAll}</div>}
      </div>
      {choosing !== undefined && (
        <Dialog title={t.inPlaceOf(nameOf(choosing))} onClose={() => setChoosing(undefined)}>
          <ProductsBox
            least={0}
            binding={{
              data: undefined,
              set(picked) {
                const [id] = namesOf(picked);
                if (id !== undefined) write((now) => replaceProduct(now, choosing, id));
                setChoosing(undefined);
              },
            }}
          />
        </Dialog>
      )}
    </Panel>
  );
}
