export { createApp } from "./app.ts";
export { health } from "./health.ts";
export { type InternalCall, internalClient, matchesSecret, requireSecret } from "./internal.ts";
export { faultOf, HttpProblem } from "./problem.ts";
export { Counters, clientOf } from "./rate-limit.ts";
export { repeat } from "./repeat.ts";
export { bearer, jsonBody, parsed } from "./request.ts";
export { tracing } from "./tracing.ts";
export { uploadOf } from "./upload.ts";
