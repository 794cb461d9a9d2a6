import { supervise, superviseScripted } from "#conversation";
import { type Context, emptySnapshot, step, type Version } from "#engine";
import { askedOf, type Model, type ReadResult, scriptedModel } from "#model";
import type { Event, Facts, Stepped } from "#protocol";

/** What a test's typed message is meant to say: the reply of the scripted model. */
export interface Meaning {
  readonly route?: string;
  readonly facts?: Readonly<Record<string, Facts[string] | null>>;
  /** Of a further problem. */
  readonly another?: Meaning["facts"];
  readonly faq_id?: string | null;
  readonly product_id?: string | null;
}

/** Conversations with no store, through the supervisor's own steps. A turn is a value, so many can go on from one. */
export class Rehearsal {
  readonly context: Context;
  readonly #tenant: string;
  readonly #live: Model | undefined;

  /** Without a `live` model, a scripted one answers each message with its meaning. */
  constructor(tenant: string, version: Version, live?: Model) {
    this.context = { version, live: version };
    this.#tenant = tenant;
    this.#live = live;
  }

  get isLive(): boolean {
    return this.#live !== undefined;
  }

  start(language = this.context.version.flow.languages[0]): Stepped {
    return step(this.context, emptySnapshot(language), { type: "start", answers: {} });
  }

  send(from: Stepped, event: Event): Stepped {
    return step(this.context, from.snapshot, event);
  }

  type(from: Stepped, text: string, meaning: Meaning): Promise<{ stepped: Stepped; read: ReadResult }> {
    const { question, snapshot } = from;
    const asked = askedOf(question);
    return (this.#live ? supervise : superviseScripted)({
      model: this.#live ?? scriptedModel(() => replyOf(text, meaning)),
      request: {
        tenant: this.#tenant,
        version: this.context.version,
        language: snapshot.language,
        facts: snapshot.facts,
        asked,
        text,
      },
      runTurn: (event) => this.send(from, event),
    });
  }
}

function replyOf(text: string, { route, facts = {}, another = {}, faq_id = null, product_id = null }: Meaning) {
  const updates = [facts, another].flatMap((said) =>
    Object.entries(said).map(([field, value]) => ({
      field,
      value,
      quote: text,
      certain: true,
      another: said === another,
    })),
  );
  return { route: route ?? (faq_id ? "faq" : "diagnose"), updates, faq_id, product_id };
}
