import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import { type Request, type RequestHandler, type Response, Router } from "express";
import { HttpProblem, jsonBody, parseRequest } from "#http";
import type { LogAction, Operation } from "#protocol";
import { writeLog } from "./audit-log.ts";
import { hasRole } from "./auth/actor.ts";
import { authenticate } from "./auth/authenticate.ts";
import { SIGN_IN_OPERATIONS, signInApi } from "./auth/sign-in-api.ts";
import { Download } from "./download.ts";
import { idempotently } from "./idempotency.ts";
import type { AdminPorts } from "./ports.ts";
import type { Call, Route, ServerCall, ServerRoute } from "./route.ts";
import { ROUTES, SERVER_ROUTES } from "./routes.ts";
import { refuseIfSuspended } from "./tenants/while-suspended.ts";

const described = (operation: Operation, role: Route["role"]): Operation => ({
  ...operation,
  auth: "admin",
  summary: `${operation.summary} (role: ${role})`,
});

/** For /openapi.json. */
export const OPERATIONS: readonly Operation[] = [
  ...SIGN_IN_OPERATIONS,
  ...SERVER_ROUTES.map(({ operation }) => described(operation, "operator")),
  ...ROUTES.map(({ operation, role }) => described(operation, role)),
];

export function adminApi(ports: AdminPorts): Router {
  const router = Router().use(signInApi(ports));
  const on = ({ method, path }: Operation, handler: RequestHandler) =>
    router[method](path.replace(/\{(\w+)\}/g, ":$1"), handler);
  for (const route of SERVER_ROUTES) on(route.operation, serveForOperator(ports, route));
  for (const route of ROUTES) on(route.operation, serve(ports, route));
  return router;
}

/** The role is checked before anything is looked up or parsed, so a refusal says nothing of what exists. */
function serve(ports: AdminPorts, route: Route): RequestHandler {
  const { operation, role, log } = route;
  const parse = parserOf(route);
  return async (request, response) => {
    const name = (request.params as Call["params"]).tenant ?? "";
    const actor = await admit(ports, request, name, role);
    if (route.notForTokens && actor.tokenOf !== undefined)
      throw new HttpProblem(403, "forbidden", "A tenant's token cannot do this. An owner who signs in can.");
    const tenant = route.needsNoService ? undefined : ports.tenant(name);
    if (tenant) refuseIfSuspended(tenant, operation, actor);
    const call = { ports, tenant, actor, ...(await parse(request, response)) } as Call;
    const answer = await idempotently(route, call, async () => {
      const first = await route.handle(call);
      if (log) await writeLog(ports, name, { by: actor.name, action: operation.id as LogAction, ...log(call, first) });
      return first;
    });
    if (!response.headersSent) await send(response, operation, answer);
  };
}

function serveForOperator(ports: AdminPorts, route: ServerRoute): RequestHandler {
  const parse = parserOf(route);
  return async (request, response) => {
    const actor = await admit(ports, request, "", "operator");
    const answer = await route.handle({ ports, actor, ...(await parse(request, response)) } as ServerCall);
    if (!response.headersSent) await send(response, route.operation, answer);
  };
}

async function admit(ports: AdminPorts, request: Request, tenant: string, role: Route["role"]) {
  const actor = await authenticate(ports, request);
  if (hasRole(actor, tenant, role)) return actor;
  if (role === "operator") throw new HttpProblem(403, "forbidden", "Only the server's operator may do this.");
  throw new HttpProblem(
    403,
    "forbidden",
    `This needs ${role === "any" || role === "orders" ? "a" : `the ${role}`} role in that tenant.`,
  );
}

function parserOf({ operation, bodyLimit }: Route | ServerRoute) {
  const readBody = promisify(jsonBody(bodyLimit));
  return async (request: Request, response: Response) => {
    if (operation.body) await readBody(request, response);
    const query = operation.query && parseRequest(operation.query, filledIn(request));
    const body = operation.body && parseRequest(operation.body, request.body);
    return { params: request.params, query, body, request, response };
  };
}

/** A form sends its empty boxes too. */
const filledIn = ({ query }: Request) => Object.fromEntries(Object.entries(query).filter(([, value]) => value !== ""));

async function send(response: Response, { status = 200, answer: type }: Operation, answer: unknown) {
  // Whatever is opened straight from the API, such as a map, is no page of the console's.
  response.status(status).set("Content-Security-Policy", "default-src 'none'; sandbox");
  if (answer instanceof Download) await pipeline(answer.pieces, response.attachment(answer.file));
  else if (answer === undefined) response.end();
  else if (typeof type === "string" && (typeof answer === "string" || Buffer.isBuffer(answer)))
    response.type(type).send(answer);
  else response.json(answer);
}
