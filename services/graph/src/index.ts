export { graphApi, remoteGraph } from "./run-turn.ts";
