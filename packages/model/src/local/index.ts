export type { LocalEvent } from "./events.ts";
export { type LocalModel, type LocalOptions, localModel } from "./local-model.ts";
