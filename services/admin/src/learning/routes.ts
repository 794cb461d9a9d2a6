import { periodOf } from "#analytics";
import type { Tenant } from "#conversation";
import { flowLanguage } from "#conversation";
import { tryCases } from "#eval";
import { CASES_FILE, dayIn, splitRecords } from "#flow";
import { HttpProblem } from "#http";
import { LEARNING_OPERATIONS as OPERATIONS } from "#protocol";
import { liveVersion } from "#release";
import { admitForModel, admitSources, ON_A_DRAFT } from "../editor/admit-sources.ts";
import { compiledDraft } from "../editor/compiled-draft.ts";
import { inPool } from "../editor/in-pool.ts";
import type { AdminPorts } from "../ports.ts";
import { type Route, route } from "../route.ts";
import { admitLesson } from "./admit-lesson.ts";
import { byQuestion } from "./by-question.ts";
import { examplesProblem } from "./examples-problem.ts";
import { TEACH_ROUTES } from "./teach-routes.ts";

const MISSES_READ = 2_000;
const DAYS_LISTED = 30;
/** Few, so that a request to a slow model ends before a proxy gives up on it. */
const CASES_AT_A_TIME = 3;

async function missesOf({ index, now }: AdminPorts, tenant: Tenant, days: number) {
  const { from, to } = periodOf({ days }, dayIn(now(), tenant.settings.hours.zone));
  const asked = { tenant: tenant.name, from, to, generated: true, daily: [], misses: MISSES_READ };
  return (await index.figures({ ...asked, goingSince: now().toISOString() })).misses;
}

export const LEARNING_ROUTES: readonly Route[] = [
  route({
    operation: OPERATIONS.listMisses,
    role: "ops",
    log: false,
    async handle({ ports, tenant, query }) {
      const misses = await missesOf(ports, tenant, query.days);
      const { flow } = await ports.compiled.live(tenant.name);
      return { questions: byQuestion(flow, flowLanguage(flow, query.language), misses) };
    },
  }),
  route({
    operation: OPERATIONS.learn,
    ...ON_A_DRAFT,
    async handle({ ports, tenant, body }) {
      admitSources(body.sources as Record<string, string>);
      await admitLesson(ports, tenant.name, body, () => missesOf(ports, tenant, DAYS_LISTED));
      const learned = await inPool(tenant.name, "learn", body);
      if ("refused" in learned) throw examplesProblem(learned.refused);
      return learned;
    },
  }),
  route({
    operation: OPERATIONS.tryCases,
    ...ON_A_DRAFT,
    async handle({ ports, tenant: { name, model }, body: { sources: given, from } }) {
      const sources = await admitForModel(ports, name, given);
      const records = splitRecords(sources[CASES_FILE] ?? "");
      const next = records.slice(from, from + CASES_AT_A_TIME);
      if (next.length === 0) return { total: records.length, items: [] };
      if (model.status() !== "ready") throw new HttpProblem(503, "model_not_ready", "No model is ready to read them.");
      await ports.counters.limit(`cases/${name}`, 120, 60, "runs of cases");
      const draft = await compiledDraft(name, sources);
      const live = await liveVersion(ports, name);
      return { total: records.length, items: await tryCases({ tenant: name, model, draft, live }, next) };
    },
  }),
  ...TEACH_ROUTES,
];
