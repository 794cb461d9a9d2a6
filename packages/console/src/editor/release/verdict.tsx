import { Link } from "wouter";
import type { DraftFinding, PublishReport } from "#protocol";
import { Notice, Table, useTenant } from "../../kit/index.ts";
import { FindingsList } from "../code/findings-list.tsx";
import { useStrings } from "../strings.ts";

type Served = NonNullable<PublishReport["impact"]>["examples"][number]["before"];

/** What the checks, the tests and the replay said of a draft. */
export function Verdict({ report, onOpen }: { report: PublishReport; onOpen(finding: DraftFinding): void }) {
  const t = useStrings();
  const { home, may } = useTenant();
  const { findings, tests, impact } = report;
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const words = ({ handoff_reason, urgent, product_ids, question }: Served) =>
    [handoff_reason && t.handsOff(handoff_reason, urgent), product_ids.join(", "), question && t.asks(question)]
      .filter(Boolean)
      .join(" · ") || t.ends;

  return (
    <>
      <div className="editor-verdict">
        <Notice tone={errors > 0 ? "danger" : "good"} data-part="check">
          <h3>{t.checks}</h3>
          {t.tally(errors, findings.length - errors)}
        </Notice>
        <Notice tone={!tests ? "info" : tests.passed < tests.total ? "danger" : "good"} data-part="tests">
          <h3>{t.tests}</h3>
          {tests ? t.testTally(tests.passed, tests.total, tests.edges.covered, tests.edges.total) : t.notRun}
        </Notice>
        <Notice
          tone={!impact ? "info" : impact.changed > 0 ? "warn" : "good"}
          data-part="impact"
          data-changed={impact?.changed}
        >
          <h3>{t.impact}</h3>
          {impact ? t.impactTally(impact.changed, impact.replayed) : t.notRun}{" "}
          {impact?.damaged ? t.damaged(impact.damaged) : ""}
        </Notice>
      </div>
      {findings.length > 0 && <FindingsList findings={findings} onOpen={onOpen} />}
      {tests?.failures.slice(0, 10).map(({ name, failure }) => (
        <Notice key={name + failure} tone="danger" lang="en">
          <strong>{name}</strong> {failure}
        </Notice>
      ))}
      {impact?.examples.length ? (
        <Table label={t.impact} head={[t.conversation, t.now, t.withDraft]}>
          {impact.examples.map(({ session_id: id, before, after }) => (
            <tr key={id}>
              <td>{may("ops") ? <Link href={`${home}/sessions/${id}`}>{id.slice(0, 8)}</Link> : id.slice(0, 8)}</td>
              <td>{words(before)}</td>
              <td>{words(after)}</td>
            </tr>
          ))}
        </Table>
      ) : null}
    </>
  );
}
