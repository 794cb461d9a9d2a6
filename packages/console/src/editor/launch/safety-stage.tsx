import { guardWaysOf, namedProductsOf } from "#edit";
import type { SetUp } from "#protocol";
import { Badge, Notice, Panel } from "../../kit/index.ts";
import type { FilePosition } from "../code/yaml-view.tsx";
import type { Check } from "../draft/use-check.ts";
import { useEditing } from "../editing/editing.ts";
import { Disclosure } from "../forms/disclosure.tsx";
import { SafetyView } from "../safety/safety-view.tsx";
import { WayActions } from "../steps/way-actions.tsx";
import { TableView } from "../tables/table-view.tsx";
import { OwnersSettings } from "./settings-stage.tsx";
import { StageFindings } from "./stage-findings.tsx";
import { useLaunchStrings } from "./strings.ts";
import { stageOf } from "./use-progress.ts";

/** Of a flow that names no product, so many of the catalogue's are shown. */
const MAX = 10;

interface Props {
  setUp: SetUp;
  isLive: boolean;
  check: Check;
  onFile(place: FilePosition): void;
}

export function SafetyStage({ setUp, isLive, check, onFile }: Props) {
  const t = useLaunchStrings();
  const { project, products } = useEditing();
  const named = namedProductsOf(project);
  const recommended = [...products.values()].filter(({ id }) => named.get(id)?.length);
  const shown = recommended.length > 0 ? recommended : [...products.values()].slice(0, MAX);

  return (
    <>
      {shown.length > 0 && (
        <Panel title={t.warnings} data-part="warnings">
          <div className="stack">
            <p className="muted">{t.warningsLead}</p>
            <ul className="plain-list launch-rows">
              {shown.map(({ id, name, texts }) => (
                <li key={id} className="row spread" data-product={id}>
                  <strong>{name}</strong>
                  {texts?.warnings ? <span className="muted">{texts.warnings}</span> : <Badge>{t.noWarning}</Badge>}
                </li>
              ))}
            </ul>
            <Disclosure name="warnings" summary={t.writeWarnings}>
              <TableView kind="products" findings={check.result?.findings ?? []} onOpen={onFile} />
            </Disclosure>
          </div>
        </Panel>
      )}
      {/* A rule shows its own findings. */}
      <StageFindings only={(finding) => stageOf(finding) === "safety" && !finding.safetyRule && !!finding.step} />
      {guardWaysOf(project).length > 0 && !isLive && <Notice>{t.checkNumbers}</Notice>}
      <WayActions>
        <SafetyView checked={check.of} />
      </WayActions>
      <OwnersSettings owners={setUp.owners} groups={["emergency"]} what={t.emergencyByOwner} />
    </>
  );
}
