export { customerNames } from "./channels/customers.ts";
export { runChannels } from "./channels/run-channels.ts";
export { channelWebhooks } from "./channels/webhook.ts";
export { chatApi } from "./chat-api.ts";
export { pages } from "./pages.ts";
export { remoteSessionWriter, sessionsApi } from "./sessions-api.ts";
export { stopPage } from "./stop-page.ts";
