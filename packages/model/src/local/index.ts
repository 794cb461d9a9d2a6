export type { LocalEvent } from "./events.ts";
export { type LocalOptions, localModel } from "./local-model.ts";
