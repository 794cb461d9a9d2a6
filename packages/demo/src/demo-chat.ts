import { Chat, type Claim, Refusal, type Tenant, type Turns } from "#conversation";
import { tokensOf } from "#engine";
import { type Meaning, type SeededRandom, scriptedReply } from "#harness";
import { type Model, type ReadRequest, scriptedModel, unread } from "#model";
import type { MessageRequest, ShopInput, Turn } from "#protocol";

export type ChatPorts = Pick<Turns["ports"], "sessions" | "versions" | "compiled" | "secret" | "release">;

/** In milliseconds. The customer does not come back after `latest`. */
type Span = Readonly<Record<"begins" | "latest", number>>;

/** One generated conversation, through the real chat, on a clock of its own. */
export class DemoChat {
  readonly #chat: Chat;
  readonly #random: SeededRandom;
  readonly #latest: number;
  #claim: Claim;
  #time: number;
  #turn: Turn | undefined;
  #meaning: Meaning | "fails" = {};

  constructor(ports: ChatPorts, tenant: Omit<Tenant, "model">, random: SeededRandom, { begins, latest }: Span) {
    // With no mail, no reminder can be asked for.
    this.#chat = new Chat({ ...ports, canMail: false, now: () => this.now });
    this.#random = random;
    this.#time = begins;
    this.#latest = latest;
    this.#claim = { tenant: { ...tenant, model: this.#model() }, id: "", token: "" };
  }

  get id(): string {
    return this.#claim.id;
  }

  get now(): Date {
    return new Date(this.#time);
  }

  get turn(): Turn {
    if (!this.#turn) throw new Error("The conversation has not begun.");
    return this.#turn;
  }

  async begin(language: string): Promise<void> {
    const started = await this.#chat.start(this.#claim.tenant, { language }, { generated: true });
    this.#claim = { ...this.#claim, id: started.session_id, token: started.token };
    this.#turn = started;
  }

  type(text: string, meaning: Meaning | "fails"): Promise<boolean> {
    this.#meaning = meaning;
    return this.send({ text });
  }

  /** False when the chat refused it. */
  send(input: Omit<MessageRequest, "message_id">): Promise<boolean> {
    return this.#take(this.#random.between(3, 40), (message_id) =>
      this.#chat.send(this.#claim, { message_id, ...input }),
    );
  }

  staff(input: Omit<ShopInput, "by">): Promise<boolean> {
    const staff = { ...input, by: "demo" };
    return this.#take(this.#random.between(20, 240), (message_id) =>
      this.#chat.turns.act(this.#claim.tenant, this.id, { message_id, staff }),
    );
  }

  /** Stays away until the wait or the advice at hand has had its time. False if there is none, or that is yet to come. */
  async comeBack(): Promise<boolean> {
    const { follow_ups = [] } = (await this.session()).head.snapshot;
    const due = Date.parse(follow_ups.findLast(({ is_due }) => !is_due)?.due ?? "");
    if (Number.isNaN(due) || due > this.#latest) return false;
    this.#time = Math.max(this.#time, due);
    return this.#take(this.#random.between(60, 900), () => this.#chat.resume(this.#claim));
  }

  session() {
    return this.#chat.turns.open(this.#claim.tenant, this.id);
  }

  async #take(afterSeconds: number, make: (messageId: string) => Promise<Turn>): Promise<boolean> {
    this.#time += afterSeconds * 1000;
    try {
      this.#turn = await make(`demo-${this.turn.turn}`);
      return true;
    } catch (error) {
      if (error instanceof Refusal && error.code === "invalid_answer") return false;
      throw error;
    }
  }

  /** The model's delays and token counts are made up, to give the charts a shape. */
  #model(): Model {
    const read = async (request: ReadRequest) => {
      const meaning = this.#meaning;
      this.#time += meaning === "fails" ? 5_000 : Math.round(250 + 2_000 * this.#random.next() ** 3);
      if (meaning === "fails") return { ...unread("model_timeout", "A scripted failure."), calls: 1 };
      const reply = scriptedReply(request, meaning);
      const result = await scriptedModel(() => reply, undefined, { inFieldUnits: true }).read(request);
      const input = tokensOf([request.asked, request.text, request.facts]);
      return { ...result, tokens: { input, output: tokensOf(reply.updates) } };
    };
    return { ...scriptedModel(() => null), read };
  }
}
