export { createApp } from "./app.ts";
export { health } from "./health.ts";
export { faultOf, HttpProblem } from "./problem.ts";
export { bearer, jsonBody, parsed } from "./request.ts";
