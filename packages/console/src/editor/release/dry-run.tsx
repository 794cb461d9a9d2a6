import { fieldsOf } from "#edit";
import type { PublishReport } from "#protocol";
import { durationInWords } from "#text";
import { Notice, Table, toneOf, useLanguage } from "../../kit/index.ts";
import type { Sources } from "../draft/sources.ts";
import { useEditing } from "../editing/editing.ts";
import { FindingList } from "../editing/finding-list.tsx";
import { useEditorFindings } from "../editing/findings.ts";
import { useEditorStrings } from "../strings.ts";
import { AdviceChanges } from "./advice-changes.tsx";
import { BreachNotice } from "./breach-notice.tsx";
import { ConversationLink } from "./conversation-link.tsx";
import { FailedTest } from "./failed-test.tsx";
import { OutdatedTests } from "./outdated-tests.tsx";
import { useReleaseStrings } from "./strings.ts";
import { useDraftReasonLabel } from "./use-expectation-words.ts";

type Impact = NonNullable<PublishReport["impact"]>;
type Served = Impact["examples"][number]["before"];

export function DryRun({ report, sources }: { report: PublishReport; sources: Sources }) {
  const t = useReleaseStrings();
  const editor = useEditorStrings();
  const { findings, tests, impact } = report;
  const located = useEditorFindings(findings, sources);
  const { project, words: names } = useEditing();
  const stopOf = (name: string) => (fieldsOf(project).has(name) ? names.field(name) : names.step(name));
  const language = useLanguage();
  const reasonOf = useDraftReasonLabel();
  const tallyOf = ({ changed, unfinished, replayed }: Impact) =>
    unfinished > 0 ? t.unfinishedTally(unfinished, replayed, changed) : t.impactTally(changed, replayed);
  // A golden test that only comes out otherwise is shown apart, with what can be done about it.
  const listed = tests?.failures.filter(({ kind, fault }) => kind !== "golden" || fault) ?? [];
  // One mistake fails every path that passes it.
  const distinct = new Map(
    listed.map((each) => [each.kind === "golden" || !each.fault ? each.name : JSON.stringify(each.fault), each]),
  );
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const words = ({
    handoff_reason,
    urgent,
    product_ids,
    question,
    identified = {},
    wait_ms,
    feedback_after_ms,
  }: Served) =>
    [
      ...Object.entries(identified).map(([field, value]) => `${names.field(field)}: ${names.values(field, value)}`),
      handoff_reason && t.handsOff(reasonOf(handoff_reason), urgent),
      product_ids.map((id) => names.product(id)).join(", "),
      question && t.asks(names.field(question)),
      wait_ms && t.waits(durationInWords(wait_ms, language)),
      feedback_after_ms && t.asksLater(durationInWords(feedback_after_ms, language)),
    ]
      .filter(Boolean)
      .join(" · ") || t.ends;

  return (
    <>
      <div className="editor-verdict">
        <Notice tone={errors > 0 ? "danger" : "good"} data-part="check">
          <h3>{t.checks}</h3>
          {editor.tally(errors, findings.length - errors)}
        </Notice>
        <Notice tone={toneOf({ info: !tests, danger: tests && tests.passed < tests.total })} data-part="tests">
          <h3>{t.tests}</h3>
          {tests ? t.testTally(tests.passed, tests.total, tests.edges.covered, tests.edges.total) : t.notRun}{" "}
          {tests?.exploration && <span data-depth={tests.exploration.depth}>{t.explored(tests.exploration)}</span>}
        </Notice>
        <Notice
          tone={toneOf({ info: !impact, warn: impact?.changed || impact?.unfinished || impact?.damaged })}
          data-part="impact"
          data-changed={impact?.changed}
          data-unfinished={impact?.unfinished}
        >
          <h3>{t.impact}</h3>
          {impact ? tallyOf(impact) : t.notRun}{" "}
          {impact?.stopped_at.map(({ name, count }) => `${t.stoppedAt(count, stopOf(name))} `)}
          {impact?.damaged ? t.damaged(impact.damaged) : ""}
        </Notice>
      </div>
      <FindingList findings={located} />
      {tests && listed.length < tests.failures.length && <OutdatedTests sources={sources} />}
      {[...distinct.values()]
        .slice(0, 10)
        .map((each) =>
          each.breach ? (
            <BreachNotice key={each.name} breach={each.breach} />
          ) : (
            <FailedTest key={each.name + each.failure} failure={each} />
          ),
        )}
      {impact && <AdviceChanges changes={impact.advice} total={impact.advice_total} />}
      {impact?.examples.length ? (
        <Table label={t.impact} head={[t.conversation, t.now, t.withDraft]}>
          {impact.examples.map(({ session_id: id, before, after }) => (
            <tr key={id}>
              <td>
                <ConversationLink id={id} />
              </td>
              <td>{words(before)}</td>
              <td>{words(after)}</td>
            </tr>
          ))}
        </Table>
      ) : null}
    </>
  );
}
