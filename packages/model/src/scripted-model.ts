import { offer } from "./offer.ts";
import { type Model, type ReadRequest, unread } from "./port.ts";
import { validate } from "./validate.ts";

/** A model whose replies a test writes. They pass the real offer and validation: it proves wiring, never accuracy. */
export function scriptedModel(script: (request: ReadRequest) => unknown | Promise<unknown>): Model {
  return {
    id: "scripted",
    status: () => "ready",
    async read(request) {
      try {
        const candidate = await script(request);
        const raw = JSON.stringify(candidate) ?? null;
        const tokens = { input: 0, output: 0 };
        return { ...validate(candidate, request, offer(request)), raw, prompt: null, calls: 1, tokens };
      } catch {
        return { ...unread("model_failed", "The script threw an error."), calls: 1 };
      }
    },
    close: async () => {},
  };
}
