import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type IndexedSession, type ListQuery, type SessionIndex, sqliteIndex } from "#store";
import { analyticsOf, DAILY } from "../../packages/analytics/src/analytics-of.ts";
import { alternate, milliseconds, type Ratio } from "./measure.ts";

const DAY_MS = 86_400_000;
const END = Date.parse("2030-04-01T00:00:00Z");
const DAYS = Array.from({ length: 90 }, (_, at) => new Date(END - (90 - at) * DAY_MS).toISOString().slice(0, 10));
const PESTS = ["hormigas", "cucarachas", "pulgones", "caracoles", "avispas", "polillas", "orugas"];
const PLACES = ["cocina", "jardín", "baño", "terraza", "huerto"];

const idOf = (number: number) => createHash("md5").update(String(number)).digest("hex");

/** Both sizes span the same days and have the same mix, and each rare thing is in ten sessions of either. */
function session(number: number, size: number): IndexedSession {
  const at = new Date(END - ((number + 1) / size) * DAYS.length * DAY_MS).toISOString();
  const rare = number % (size / 10) === 7;
  const status = rare ? "with_staff" : number % 11 === 0 ? "handed_off" : number % 3 === 0 ? "active" : "completed";
  const node = rare ? "rare" : `node${number % 23}`;
  const said = `${PESTS[number % 7]} en mi ${PLACES[number % 5]}${rare ? " y termitas" : ""}`;
  const words = rare || number % 2 === 0 ? said : "";
  const resolution = status === "active" ? "abandoned" : status === "completed" ? "unrated" : "handed_off";
  const missed = number % 26 === 0;
  return {
    tenant: "shop",
    session_id: idOf(number),
    revision: 5,
    turn: 5,
    created_at: at,
    day: at.slice(0, 10),
    updated_at: at,
    language: "es",
    flow_version: "v1",
    status,
    current_node: node,
    handoff_reason: status === "handed_off" ? "customer_request" : null,
    needs_human: status === "handed_off",
    urgent: number % 110 === 0,
    flags: status === "handed_off" ? ["handoff"] : [],
    inbox: rare ? "assigned" : status === "handed_off" ? "waiting" : "none",
    assignee: rare ? "ops" : null,
    awaits_staff: status === "handed_off",
    unread: 0,
    resolution,
    ended_at: node,
    helped: rare,
    active_at: at,
    generated: false,
    channel: "web",
    reviews: 0,
    review_due: false,
    words,
    preview: words,
    missed: missed ? [{ turn: 1, at, node, text: words }] : [],
    tallies: {
      status: { [status]: 1 },
      reached: { start: 1, [node]: 1 },
      latency: { [`1.0\tv1\t${number % 13}`]: 5 },
      fate: { [resolution]: 1 },
      fate_at_node: { [`${node}\t${resolution}`]: 1 },
      ...(status === "completed" && { product: { [`product${number % 17}`]: 1 } }),
      ...(missed && { missed: { [node]: 1 } }),
      ...(words && { calls: { model: 1 }, tokens_in: { model: 900 }, tokens_out: { model: 40 } }),
    },
  };
}

async function filled(folder: string, size: number): Promise<SessionIndex> {
  const index = sqliteIndex(join(folder, `${size}.db`));
  for (let from = 0; from < size; from += 5_000)
    await index.put(Array.from({ length: 5_000 }, (_, at) => session(from + at, size)));
  return index;
}

const LISTS: Record<string, Partial<ListQuery>> = {
  "first page": {},
  inbox: { inbox: "open" },
  "those that wait": { inbox: "waiting" },
  "those that are assigned": { inbox: "assigned" },
  "one person's": { assignee: "ops" },
  "those that wait for one person": { waits_for: "ops" },
  "those that need a person": { needs_human: true },
  "a page from the middle": {
    cursor: Buffer.from(JSON.stringify([0, `${DAYS[45]}T00:00:00.000Z`, ""])).toString("base64url"),
  },
  "a rare status": { status: "with_staff" },
  "a rare node": { node: "rare" },
  "a status and a node": { status: "completed", node: "node5" },
  "two common words": { q: "Hormigas jardin" },
  "a common and a rare word": { q: "cocina termitas" },
  "a word and a filter": { q: "avispas", needs_human: true },
  "a word that nobody wrote": { q: "murciélagos" },
  "an id": { q: idOf(7) },
};

/** On a SQLite index of made-up rows over 90 days. Each figure is a median of repeated calls. */
export default async function measure(): Promise<Ratio[]> {
  const folder = mkdtempSync(join(tmpdir(), "senda-bench-"));
  const [small, large] = [await filled(folder, 10_000), await filled(folder, 100_000)];
  const compare = async (name: string, atMost: number, work: (index: SessionIndex) => Promise<unknown>) => ({
    name: `${name}, 100,000 sessions against 10,000`,
    unit: "ms",
    atMost,
    ...(await alternate(
      31,
      () => milliseconds(() => work(large)),
      () => milliseconds(() => work(small)),
    )),
  });
  try {
    const ratios: Ratio[] = [];
    for (const [name, query] of Object.entries(LISTS))
      ratios.push(
        await compare(`Session list: ${name}`, 2, (index) =>
          index.list({ tenant: "shop", limit: 50, key: "key", ...query }),
        ),
      );
    const period = { tenant: "shop", from: DAYS[0] as string, to: DAYS.at(-1) as string, generated: true };
    const query = { ...period, daily: DAILY, goingSince: new Date(END - 30 * 60_000).toISOString(), misses: 50 };
    ratios.push(
      await compare("Analytics of 90 days", 10, async (index) =>
        analyticsOf(await index.figures(query), DAYS, { product: String, field: String }),
      ),
    );
    return ratios;
  } finally {
    await Promise.all([small.close(), large.close()]);
    rmSync(folder, { recursive: true });
  }
}
