export { CHANNELS, type Channels, type Connection, connectionsBy, namesOf } from "./channels.ts";
export { labelsFit } from "./choices.ts";
export { cut } from "./fit.ts";
export { interpret } from "./interpret.ts";
export { ChannelFault, type Incoming, isPassing, type Picture, type Receipt } from "./port.ts";
export { notice, refusal, remark, render } from "./render.ts";
export { Scene, type Stage } from "./scene.ts";
export { digestOf } from "./tap.ts";
export { ticksAfter } from "./ticks.ts";
