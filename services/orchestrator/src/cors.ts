import type { Request, RequestHandler } from "express";
import type { Tenant } from "#conversation";
import { HttpProblem } from "#http";

/** Lets the tenant's `origins` and the server's own pages call the chat API from a browser, and no other site. */
export function cors(tenantOf: (name: string) => Tenant): RequestHandler<{ tenant: string }> {
  return (request, response, next) => {
    const { origin } = request.headers;
    if (origin === undefined) return next();
    response.vary("Origin");
    // The profile is public. Any site may read its answer, which is how a widget learns why it is refused.
    if (request.method === "GET" && request.path === "/") response.set("Access-Control-Allow-Origin", "*");

    const { origins } = tenantOf(request.params.tenant).settings;
    if (!origins.includes(origin) && !origins.includes("*") && !sameOrigin(request, origin)) {
      const detail = `The site ${origin} may not use this chat. Its owner can add it in the console, under Settings ("origins").`;
      throw new HttpProblem(403, "origin_not_allowed", detail);
    }
    response.set({ "Access-Control-Allow-Origin": origin, "Access-Control-Expose-Headers": "Retry-After" });
    if (request.method !== "OPTIONS") return next();
    response.set({
      "Access-Control-Allow-Methods": "GET, POST, DELETE",
      "Access-Control-Allow-Headers": "Authorization, Content-Type, Last-Event-ID",
      "Access-Control-Max-Age": "600",
    });
    response.status(204).end();
  };
}

function sameOrigin(request: Request, origin: string): boolean {
  return (
    request.headers["sec-fetch-site"] === "same-origin" ||
    (URL.canParse(origin) && new URL(origin).host === request.host)
  );
}
