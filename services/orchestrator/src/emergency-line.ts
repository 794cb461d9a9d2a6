import type { ErrorRequestHandler, Request } from "express";
import { languageFor, Refusal, wordsIn } from "#conversation";
import { generalEmergencyLine, type Version, Wording } from "#engine";
import { addToProblem } from "#http";
import { StartRequest } from "#protocol";
import type { OrchestratorPorts } from "./ports.ts";

/**
 * Adds the emergency line to whatever refuses a request that may hold a customer's words. It asks the store for nothing,
 * since that may be what failed.
 */
export function withEmergencyLine({ chat, compiled, tenant: tenantOf }: OrchestratorPorts): ErrorRequestHandler {
  return (error, request, response, next) => {
    const { tenant: name, id = "" } = request.params as { tenant: string; id?: string };
    const version = compiled.lastServed(name);
    const isServed = version && !(error instanceof Refusal && ["tenant_unavailable", "suspended"].includes(error.code));
    if (request.method === "POST" && isServed && mayHoldWords(version, request)) {
      const tenant = tenantOf(name);
      const wanted =
        chat.turns.ports.sessions.languageOf(name, id) ??
        StartRequest.shape.language.safeParse(request.body?.language).data ??
        request.acceptsLanguages()[0];
      const wording = new Wording(version.flow, languageFor(tenant, version, wanted));
      addToProblem(response, { emergency_line: generalEmergencyLine(tenant.settings, wording) });
    }
    next(error);
  };
}

/** A voice note may hold anything, and so may a body that was refused before it was parsed. */
function mayHoldWords({ flow }: Version, { body }: Request): boolean {
  return (
    body === undefined ||
    Buffer.isBuffer(body) ||
    body.text !== undefined ||
    wordsIn(flow, { answers: body.answers ?? {} }) !== undefined
  );
}
