import express, { type Express, type RequestHandler } from "express";
import type { Logger } from "pino";
import { noSuchRoute, problems } from "./problem.ts";

export interface AppOptions {
  readonly log: Logger;
  /** As Express's "trust proxy". */
  readonly trustProxy?: boolean | number | string;
}

/** One listener's routes, with the headers and problems that all of Senda's answers share. */
export function createApp({ log, trustProxy = false }: AppOptions, ...routers: RequestHandler[]): Express {
  const app = express();
  app.disable("x-powered-by").disable("etag").set("trust proxy", trustProxy);
  app.use((_request, response, next) => {
    response.setHeader("Cache-Control", "no-store").setHeader("X-Content-Type-Options", "nosniff");
    next();
  });
  return app.use(...routers, noSuchRoute, problems(log));
}
