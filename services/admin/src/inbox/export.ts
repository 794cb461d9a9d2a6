import { MASK, maskSensitive } from "#conversation";
import { Download } from "../download.ts";
import { csvRow } from "./csv-row.ts";
import { headingOf, linesOf, statesOf } from "./detail.ts";
import type { Opened } from "./open-session.ts";

type Format = "json" | "csv";

const COLUMNS = [
  "session_id",
  "turn",
  "at",
  "role",
  "by",
  "kind",
  "text",
  "product_ids",
  "current_node",
  "status",
  "needs_human",
  "language",
  "flow_version",
  "generated",
];

/** A session with its sensitive values, and the words that gave them, masked. */
function exported(opened: Opened) {
  const { session, flow, reviews } = opened;
  const stored = session.turns();
  const turns = maskSensitive(flow, stored);
  // The walk needs the real values.
  const states = statesOf(flow, stored);
  const facts: Record<string, unknown> = {};
  const rows = turns.map(({ turn, at, input, model, changes, envelope }, index) => {
    for (const { field, value } of changes) {
      if (value === null) delete facts[field];
      else facts[field] = value;
    }
    const state = states[index];
    const outcomes = Object.entries(state?.outcomes ?? {}).map(([name, value]) => [
      name,
      flow.fields.get(name)?.sensitive ? MASK : value,
    ]);
    return {
      turn,
      at,
      input,
      model,
      envelope,
      state: { ...state, facts: { ...facts }, outcomes: Object.fromEntries(outcomes) },
    };
  });
  // A review saw only the values that were known by then, so its words are masked again, as if staff had sent them.
  const again = (text: string) => {
    const said = { ...session.last, input: { staff: { action: "reply" as const, by: "", text } } };
    return maskSensitive(flow, [...stored, said]).at(-1)?.input.staff?.text;
  };
  return {
    format: 1,
    tenant: session.head.tenant,
    ...headingOf(opened),
    state: rows.at(-1)?.state,
    transcript: linesOf(flow, session.head.snapshot.language, turns),
    turns: rows,
    reviews: reviews.map((review) => ({
      ...review,
      findings: review.findings.map((finding) => ({
        ...finding,
        quote: again(finding.quote),
        note: again(finding.note),
      })),
    })),
  };
}

/** One row a message. */
function csvOf(opened: Opened): string {
  const { session_id, needs_human, language, flow_version, generated, transcript, turns } = exported(opened);
  const rows = transcript.map(({ turn, at, role, by, kind, text, products }) => {
    const { current_node, status } = turns[turn]?.state ?? {};
    const ids = products?.map(({ id }) => id).join(" ");
    return csvRow([
      session_id,
      turn,
      at,
      role,
      by,
      kind,
      text,
      ids,
      current_node,
      status,
      needs_human,
      language,
      flow_version,
      generated,
    ]);
  });
  return rows.join("");
}

/** Without the byte order mark, Excel reads UTF-8 as the machine's own code page. */
const CSV_HEAD = `\uFEFF${csvRow(COLUMNS)}`;

export function exportOne(opened: Opened, format: Format): Download {
  async function* pieces() {
    yield format === "csv" ? CSV_HEAD + csvOf(opened) : `${JSON.stringify(exported(opened), null, 2)}\n`;
  }
  return new Download(`session-${opened.session.head.id}.${format}`, pieces());
}

/** Holds one session in memory at a time. */
export function exportMany(name: string, sessions: AsyncIterable<Opened>, format: Format): Download {
  async function* pieces() {
    yield format === "csv" ? CSV_HEAD : '{"format":1,"sessions":[';
    let before = "\n";
    for await (const opened of sessions) {
      yield format === "csv" ? csvOf(opened) : before + JSON.stringify(exported(opened));
      before = ",\n";
    }
    if (format === "json") yield "\n]}\n";
  }
  return new Download(`${name}.${format}`, pieces());
}
