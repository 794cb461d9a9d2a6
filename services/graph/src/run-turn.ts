import { Router } from "express";
import type { CompiledVersions, RunTurn } from "#conversation";
import { step } from "#engine";
import { type InternalCall, parseRequest } from "#http";
import { RunTurnRequest, Stepped } from "#protocol";

/** The engine's step over HTTP. It reads published versions and writes nothing. */
export function graphApi(compiled: CompiledVersions): Router {
  return Router().post("/internal/run-turn", async (request, response) => {
    const { tenant, shop, timing, snapshot, event, ...body } = parseRequest(RunTurnRequest, request.body);
    const open = (id: string) => compiled.version(tenant, id);
    const [version, live] = await Promise.all([open(body.flow_version), open(body.live_version)]);
    const trial = body.trial_version === undefined ? undefined : await open(body.trial_version);
    const tried = trial?.id === version.id ? trial : undefined;
    const shelf = await compiled.shelf(tenant, live, body.shelf_revision ?? 0, body.timezone, tried);
    response.json(
      step({ version, live, trial, shelf, shop, timing, emergencyText: body.emergency_text }, snapshot, event),
    );
  });
}

export function remoteGraph(call: InternalCall): RunTurn {
  return async (
    tenant,
    { version, live, trial, emergencyText, shop, shelfRevision, zone, timing },
    snapshot,
    event,
  ) => {
    const request: RunTurnRequest = {
      tenant,
      flow_version: version.id,
      live_version: live.id,
      trial_version: trial?.id,
      emergency_text: emergencyText,
      shop,
      shelf_revision: shelfRevision,
      timezone: zone,
      timing,
      snapshot,
      event,
    };
    return Stepped.parse(await call("POST", "/run-turn", request));
  };
}
