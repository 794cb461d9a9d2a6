import { localize, matchLanguage } from "#engine";
import { READ_ANALYTICS } from "#protocol";
import { holds } from "../auth/actor.ts";
import { route } from "../route.ts";
import { analyticsOf, DAILY } from "./analytics-of.ts";

const DAY_MS = 86_400_000;
/** A customer who has been silent for longer has dropped off. */
const PATIENCE_MS = 30 * 60_000;
const MISSES_SHOWN = 50;

const dayOf = (time: number) => new Date(time).toISOString().split("T")[0] as string;

export const ANALYTICS_ROUTE = route({
  operation: READ_ANALYTICS,
  role: "any",
  log: false,
  async handle({ ports: { index, catalog, now }, tenant, actor, query }) {
    const to = query.to ?? dayOf(now().getTime());
    const days = Array.from({ length: query.days }, (_, back) => dayOf(Date.parse(to) - back * DAY_MS)).reverse();
    const readsWords = holds(actor, tenant.name, "ops");
    const figures = await index.figures({
      tenant: tenant.name,
      from: days[0] as string,
      to,
      generated: query.generated,
      daily: DAILY,
      goingSince: new Date(now().getTime() - PATIENCE_MS).toISOString(),
      misses: readsWords ? MISSES_SHOWN : 0,
    });

    const { flow, knowledge } = await catalog.live(tenant.name);
    const language = matchLanguage(flow.languages, query.language ?? "") ?? (flow.languages[0] as string);
    const productName = (id: string) => localize(knowledge.products.get(id)?.name ?? {}, language) || id;
    return { ...analyticsOf(figures, days, productName), missed_messages: readsWords ? [...figures.misses] : null };
  },
});
