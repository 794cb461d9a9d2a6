import { expect, onTestFinished } from "vitest";
import { hashSources, readSources, type Sources } from "#flow";
import { audit } from "#release";
import { startAdmin } from "./admin.ts";
import { CHECKOUT } from "./serve.ts";

export const { sources: GARDEN } = await readSources(CHECKOUT, "jardin");
export const LINE = "emergency_text: { es: linea-de-ayuda, en: help-line }\n";

export const TO_BAIT = {
  ...{ pest: "ants", location: "outdoor", behaviour: "cuts_leaves" },
  ...{ pets_or_children: false, edible_plants: false, can_find_nest: false },
};
export const TO_STATION = { pest: "ants", location: "outdoor", behaviour: "cuts_leaves", pets_or_children: true };
export const TO_TRAPS = { pest: "rats", rat_signs: true, rat_many: false, pets_or_children: false };

/** A reading in which all of `text` gives these facts. */
export const meaning = (text: string, facts: object, certain = true) => ({
  updates: Object.entries(facts).map(([field, value]) => ({ field, value, quote: text, certain })),
});

/** The sources with one piece of one file replaced. */
export function edited(sources: Sources, file: string, from: string | RegExp, to: string): Sources {
  const text = sources[file].replace(from, to);
  if (text === sources[file]) throw new Error(`${file} has no "${from}".`);
  return { ...sources, [file]: text };
}

/** One tenant for one test, by default the garden shop. Whatever the test has stored must pass the audit at its end. */
export async function openShop(sources: Sources = GARDEN, settings = LINE) {
  const admin = await startAdmin({ shop: { ...sources, "tenant.yaml": settings } });
  const { ports } = admin;
  onTestFinished(async () => {
    const { faults } = await audit(ports, ports.secret, ["shop"], {}).finally(() => admin.stop());
    expect(faults).toEqual([]);
  });

  async function visitor(answers?: object) {
    const customer = await admin.customer("shop", { language: "en" });
    const press = (given: object) => customer.send({ answers: given });
    const stored = async () => (await ports.sessions.load("shop", customer.id)).turns();
    const reopen = async () => (await customer.resume()).body;
    return {
      ...customer,
      first: answers && (await press(answers)),
      press,
      act: (action: string) => customer.send({ action }),
      tell: (text: string, facts: object, certain = true) => customer.say(text, meaning(text, facts, certain)),
      ask: (faq_id: string, product_id: string | null = null) =>
        customer.say(`${faq_id} of ${product_id}?`, { route: "faq", faq_id, product_id }),
      staff: async (route: string, body: object = {}) =>
        (await admin.token("POST", `${customer.at}/${route}`, body)).body,
      detail: async () => (await admin.token("GET", customer.at)).body,
      reopen,
      /** The cards that stand when the chat is reopened. */
      standing: async () => cardsIn(await reopen()).flatMap(({ id, withdrawn }) => (withdrawn ? [] : id)),
      /** The reasons for which staff have been called, in order. */
      calls: async () =>
        (await stored())
          .flatMap(({ effects }) => effects)
          .flatMap(({ type, reason }) => (/handoff|unread/.test(type) ? reason : [])),
    };
  }

  return {
    admin,
    visitor,
    stock: (...items: object[]) => admin.token("PUT", "shop/stock", { items }),
    /** Makes them live, with none of a publication's checks. */
    async putLive(next: Sources) {
      const id = hashSources(next);
      await ports.versions.of("shop").at(id).put({ id, sources: next });
      await ports.versions.live("shop").update((pointer) => ({ ...pointer, version: id }));
      ports.compiled.moved("shop");
    },
    /** Has the model keep the next text until the test lets it go. */
    slowModel() {
      const { model } = admin.tenants.get("shop");
      const { read } = model;
      return new Promise<() => void>((reading) => {
        model.read = async (request) => {
          model.read = read;
          await new Promise<void>(reading);
          return read(request);
        };
      });
    },
  };
}

export const cardsIn = ({ messages }) => messages.flatMap(({ products }) => products ?? []);
export const botTexts = ({ messages }) => messages.flatMap(({ role, text }) => (role === "bot" ? text : [])).join("\n");
