import { factsAfter } from "#conversation";
import { withoutTrail } from "#engine";
import { inZone } from "#flow";
import { yieldToEventLoop } from "#pool";
import { allowlist, isSensitive, MASK, maskSensitive, textMasker } from "#privacy";
import type { Facts, ReviewFinding, State } from "#protocol";
import { type DerivedKind, StoreUnavailable } from "#store";
import { BYTE_ORDER_MARK, csvRow } from "../csv-row.ts";
import { Download } from "../download.ts";
import { correctionsOf, linesOf, statesOf } from "./detail.ts";
import { type OpenedSession, overviewNow } from "./open-session.ts";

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
  "resolution",
  "inbox",
  "helped",
] as const;

const csvLine = (cells: Partial<Record<(typeof COLUMNS)[number], string | number | boolean>>) =>
  csvRow(COLUMNS.map((column) => cells[column]));

const REVIEW = [
  ...(["format", "turn", "at", "status", "needs_human", "errors"] as const),
  ...(["prompt_version", "schema_version", "model_id", "llm_calls", "tokens"] as const),
];

async function maskedSession(opened: OpenedSession, zone: string | undefined) {
  const { session, flow, reviews } = opened;
  const stored = await session.turnsInSlices();
  const local = (time: string) => (zone ? inZone(time, zone) : time);
  const turns = (await maskSensitive(flow, stored)).map((turn) => ({ ...turn, at: local(turn.at) }));
  // The walk needs the real values.
  const states = statesOf(flow, stored);
  let facts: Facts = {};
  const rows = turns.map((each, index) => {
    const { turn, at, input, model, envelope, later_feedback } = each;
    const corrections = correctionsOf(flow, each, facts);
    facts = factsAfter(facts, each);
    const real = states[index] as State;
    const outcomes = Object.entries(real.outcomes).map(([name, value]) => [
      name,
      flow.fields.get(name)?.sensitive ? MASK : value,
    ]);
    const state = allowlist(
      real,
      [
        "status",
        "current_node",
        "path",
        "product_ids",
        "handoff_reason",
        "flow_version",
        "emergency",
        "resolved",
        "result",
      ],
      {
        facts: withoutTrail(facts),
        outcomes: Object.fromEntries(outcomes),
        computed:
          real.computed &&
          Object.fromEntries(Object.entries(real.computed).filter(([name]) => !isSensitive(flow, name))),
        evidence: undefined,
      },
    );
    return { turn, at, input, model, envelope, state, corrections, later_feedback };
  });
  // A review saw only the values that were known by then, so its words are masked again.
  const mask = await textMasker(flow, stored);
  const finding = (found: ReviewFinding) =>
    allowlist(found, ["kind", "severity", "turn", "source"], { quote: mask(found.quote), note: mask(found.note) });
  const derived: Record<DerivedKind, unknown> = {
    reviews: reviews.map((review) => allowlist(review, REVIEW, { findings: review.findings.map(finding) })),
    deliveries: undefined,
    leases: undefined,
    proposals: undefined,
    receipts: undefined,
    sales: undefined,
    photos: undefined,
    files: undefined,
    seen: undefined,
    threads: undefined,
    showings: undefined,
    schedules: undefined,
  };
  const overview = overviewNow(opened, stored);
  return {
    format: 1,
    tenant: session.head.tenant,
    ...overview,
    created_at: local(overview.created_at),
    updated_at: local(overview.updated_at),
    state: rows.at(-1)?.state,
    transcript: linesOf(opened, turns),
    turns: rows,
    ...derived,
  };
}

/** One row a message. */
function csvOf(session: Awaited<ReturnType<typeof maskedSession>>): string {
  const { session_id, needs_human, language, flow_version, generated, resolution, inbox, helped } = session;
  const ofSession = { session_id, needs_human, language, flow_version, generated, resolution, inbox, helped };
  const rows = session.transcript.map(({ products, turn, at, role, by, kind, text }) => {
    const { current_node, status } = session.turns[turn]?.state ?? {};
    const product_ids = products?.map(({ id }) => id).join(" ");
    const ofMessage = { turn, at, role, by, kind, text, product_ids, current_node, status };
    return csvLine({ ...ofSession, ...ofMessage });
  });
  return rows.join("");
}

const CSV_HEAD = BYTE_ORDER_MARK + csvRow(COLUMNS);

export async function exportOne(opened: OpenedSession, format: Format, zone?: string): Promise<Download> {
  const session = await maskedSession(opened, zone);
  async function* pieces() {
    yield format === "csv" ? CSV_HEAD + csvOf(session) : `${JSON.stringify(session, null, 2)}\n`;
  }
  return new Download(`session-${opened.session.head.id}.${format}`, pieces());
}

/** Holds one session in memory at a time. One that cannot be read is named at the end, and the rest go on. */
export function exportMany(
  name: string,
  ids: Iterable<string>,
  open: (id: string) => Promise<OpenedSession | null>,
  format: Format,
  zone?: string,
): Download {
  async function* pieces() {
    yield format === "csv" ? CSV_HEAD : '{"format":1,"sessions":[';
    const skipped: string[] = [];
    let before = "\n";
    for (const id of ids) {
      await yieldToEventLoop();
      const session = await open(id)
        .then((opened) => opened && maskedSession(opened, zone))
        .catch((error) => (error instanceof StoreUnavailable ? Promise.reject(error) : void skipped.push(id)));
      if (!session) continue;
      yield format === "csv" ? csvOf(session) : before + JSON.stringify(session);
      before = ",\n";
    }
    if (format === "csv") yield skipped.map((session_id) => csvLine({ session_id, kind: "damaged" })).join("");
    else yield `\n]${skipped.length > 0 ? `,"skipped":${JSON.stringify(skipped)}` : ""}}\n`;
  }
  return new Download(`${name}.${format}`, pieces());
}
