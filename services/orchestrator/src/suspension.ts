import { promisify } from "node:util";
import type { RequestHandler } from "express";
import { languageFor, phrasedRefusal } from "#conversation";
import { generalEmergencyLine, Wording } from "#engine";
import { addToProblem, jsonBody } from "#http";
import { StartRequest } from "#protocol";
import type { OrchestratorPorts } from "./ports.ts";

const readBody = promisify(jsonBody());

/** Turns away a suspended tenant's customers, with the emergency line. They can still erase their conversation. */
export function refuseWhileSuspended({
  chat,
  compiled,
  tenant: tenantOf,
}: OrchestratorPorts): RequestHandler<{ tenant: string; id?: string }> {
  return async (request, response, next) => {
    const tenant = tenantOf(request.params.tenant);
    if (!tenant.isSuspended || request.method === "DELETE") return next();
    const { id } = request.params;
    if (!id) await readBody(request, response).catch(() => {});
    const held = id ? await chat.turns.ports.sessions.loadHead(tenant.name, id).catch(() => null) : null;
    const wanted =
      held?.head?.snapshot.language ??
      StartRequest.shape.language.safeParse(request.body?.language).data ??
      request.acceptsLanguages()[0];
    const version = compiled.lastServed(tenant.name) ?? (await compiled.live(tenant.name));
    const wording = new Wording(version.flow, languageFor(tenant, version, wanted));
    addToProblem(response, { emergency_line: generalEmergencyLine(tenant.settings, wording) });
    throw phrasedRefusal(wording, "suspended");
  };
}
