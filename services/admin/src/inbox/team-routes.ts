import { randomUUID } from "node:crypto";
import { flowLanguage } from "#conversation";
import { labelsOf, localize } from "#engine";
import { HttpProblem } from "#http";
import { ADMIN_OPERATIONS as OPERATIONS, SAVED_REPLIES, type SavedReplies } from "#protocol";
import { savedRepliesOf } from "#store";
import { Accounts } from "../accounts/accounts.ts";
import { route } from "../route.ts";

const NONE: SavedReplies = { format: 1, items: [] };

export const TEAM_ROUTES = [
  route({
    operation: OPERATIONS.listTeam,
    role: "ops",
    log: false,
    handle: async ({ ports, tenant }) => ({ items: await new Accounts(ports).holding(tenant.name, "ops") }),
  }),
  route({
    operation: OPERATIONS.listSavedReplies,
    role: "ops",
    log: false,
    handle: async ({ ports, tenant }) => (await savedRepliesOf(ports.objects, tenant.name).get()) ?? NONE,
  }),
  route({
    operation: OPERATIONS.saveReply,
    role: "ops",
    log: () => ({}),
    async handle({ ports, tenant, body: { title, text } }) {
      const saved = await savedRepliesOf(ports.objects, tenant.name).update((held) => {
        const others = (held ?? NONE).items.filter((item) => item.title !== title);
        if (others.length >= SAVED_REPLIES)
          throw new HttpProblem(409, "too_many_replies", `At most ${SAVED_REPLIES} replies can be saved.`);
        return { items: [...others, { id: randomUUID(), title, text }].sort((a, b) => a.title.localeCompare(b.title)) };
      });
      return saved ?? NONE;
    },
  }),
  route({
    operation: OPERATIONS.dropSavedReply,
    role: "ops",
    log: () => ({}),
    async handle({ ports, tenant, params }) {
      await savedRepliesOf(ports.objects, tenant.name).update(
        (held) => held && { items: held.items.filter(({ id }) => id !== params.name) },
      );
    },
  }),
  route({
    operation: OPERATIONS.readLabels,
    role: "any",
    log: false,
    async handle({ ports, tenant, query }) {
      const live = await ports.compiled.live(tenant.name);
      const language = flowLanguage(live.flow, query.language);
      const faqs = [...live.knowledge.faqs].map(([id, { question }]) => [id, localize(question, language)]);
      return { ...labelsOf(live, language), faqs: Object.fromEntries(faqs) };
    },
  }),
];
