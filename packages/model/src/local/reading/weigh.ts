import { factOf, sameValue } from "#engine";
import { NEAR, WEIGHTS } from "./calibration.ts";
import type { FaqMatch } from "./match-knowledge.ts";
import { chance, type Proposal } from "./proposal.ts";
import type { Scene } from "./scene.ts";
import { mostlyShared } from "./spans.ts";
import type { Subject } from "./subjects.ts";

export interface Weighed extends Proposal {
  /** The probability that the message says so. */
  readonly p: number;
  /** Nobody asked for it, and either its words plainly give another field or only the encoder speaks for it. */
  readonly doubtful: boolean;
}

/** Log-odds under which only the encoder can still speak for a proposal. */
const HOPELESS = -5;
const UNLIKELY = -1;
const ECHO = 0.9;

/** Adds to each proposal what the rest of the message says of it, and weighs it all. The likeliest comes first. */
export function weighAll(
  scene: Scene,
  proposals: readonly Proposal[],
  subjects: readonly Subject[],
  faq: FaqMatch | undefined,
): Weighed[] {
  const { request, gist } = scene;
  const { off_topic: offTopic, smalltalk, handoff, restart, correct } = gist.intents;
  const chatter = Math.max(...[offTopic, smalltalk, handoff, restart].map(({ whole }) => whole));
  const isNews = ({ field, value, remove }: Proposal) => !remove && !sameValue(factOf(request.facts, field), value);
  const strongest = (among: readonly Proposal[]) => Math.max(0, ...among.map((it) => chance(it.evidence.odds)));

  const weighed = proposals
    .filter(({ evidence }) => evidence.odds > HOPELESS || evidence.near >= NEAR.possible)
    .map((proposal) => {
      const { field, value, kind, span } = proposal;
      const { near } = proposal.evidence;
      const others = proposals.filter((other) => other.field !== field && other.kind !== "unsure" && isNews(other));
      const twins = others.filter((other) => kind === "number" && other.value === value);
      const isHeld = factOf(request.facts, field) !== undefined;
      const nearest = subjects.find((subject) => subject.field.name !== field)?.near.score ?? 0;
      const evidence = {
        ...proposal.evidence,
        base: 1,
        strong: Math.max(0, proposal.evidence.odds - 1),
        asked: Number(request.asked?.field === field),
        held: Number(isHeld),
        // After an ending, another value may be another problem, and needs no word of apology.
        mending: isHeld ? Math.max(request.asked ? -1 : 0, correct.part - NEAR.possible) : 0,
        // A yes or no that opens the message belongs to the question on the screen.
        opening:
          request.asked?.field === field || typeof value !== "boolean"
            ? 0
            : Number(gist.opening.word === (value ? 1 : -1)),
        rival: Math.max(0, nearest - near),
        // A message that gives one topic is likely to give the next.
        elsewhere: strongest(others.filter((other) => kind !== "topic" || other.kind === kind)),
        // The same few words seldom give two facts: they belong to the field that they are nearer to.
        echo: strongest(others.filter((other) => other.evidence.near > near && mostlyShared(other.span, span))),
        twin: strongest(twins),
        faq: Math.max(0, (faq?.near.score ?? 0) - near),
        chatter: Math.max(0, chatter - near),
      };
      const terms = Object.entries(evidence).filter(([, score]) => score !== 0);
      const p = chance(terms.reduce((sum, [name, score]) => sum + score * (WEIGHTS[kind][name] ?? 0), 0));
      const rounded = Object.fromEntries(terms.map(([name, score]) => [name, Number(score.toFixed(3))]));
      scene.record.push({ field, value, kind, evidence: rounded, news: isNews(proposal), p: Number(p.toFixed(3)) });
      const isTwin = strongest(twins.filter((other) => other.span.text === span.text)) >= ECHO;
      const isEcho = !evidence.asked && (isTwin || (["aside", "claim"].includes(kind) && evidence.echo >= ECHO));
      const isGuess = kind === "topic" && evidence.odds < UNLIKELY && evidence.elsewhere < 0.5;
      return { ...proposal, p, doubtful: isEcho || isGuess };
    });
  return weighed.sort((a, b) => b.p - a.p);
}
