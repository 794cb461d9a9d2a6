import { Router } from "express";

/** `/healthz` says that the process lives. `/readyz` runs `probe`, which throws when it cannot serve. */
export function health(probe: () => Promise<object>): Router {
  return Router()
    .get("/healthz", (_request, response) => void response.json({ status: "ok" }))
    .get("/readyz", async (_request, response) => void response.json({ status: "ok", ...(await probe()) }));
}
