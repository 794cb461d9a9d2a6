import { type Request, type RequestHandler, Router } from "express";
import {
  type Claim,
  languageFor,
  readLogo,
  readPicture,
  reportMarkdown,
  saleOf,
  servedTheme,
  shopName,
  type Tenant,
} from "#conversation";
import { generalEmergencyLine, type Version, Wording } from "#engine";
import { siteOf } from "#flow";
import { bearerToken, jsonBody, parseRequest, sendSound, uploadOf } from "#http";
import {
  ClickRequest,
  ClientPhrase,
  MessageRequest,
  PhotoQuery,
  type Profile,
  ReportQuery,
  SeenRequest,
  StartRequest,
  VoiceQuery,
} from "#protocol";
import { cors } from "./cors.ts";
import { withEmergencyLine } from "./emergency-line.ts";
import { eventStreams } from "./events.ts";
import { limitsOf } from "./limits.ts";
import type { OrchestratorPorts } from "./ports.ts";
import { refuseWhileSuspended } from "./suspension.ts";

const TENANT = "/v1/tenants/:tenant";
const SESSION = `${TENANT}/sessions/:id` as const;

export function chatApi(ports: OrchestratorPorts): Router {
  const { chat, compiled, tenant: tenantOf, counters, stopping } = ports;
  const claimOf = (request: Request<{ tenant: string; id: string }>): Claim => ({
    tenant: tenantOf(request.params.tenant),
    id: request.params.id,
    token: bearerToken(request),
  });

  const limits = limitsOf(counters);
  const streamEvents = eventStreams(chat, stopping);
  const countRequest: RequestHandler<{ tenant: string }> = (request, _response, next) =>
    limits.count(request, "requests").then(() => next());

  return Router()
    .use(TENANT, cors(tenantOf), counters ? countRequest : [])
    .use(`${TENANT}/sessions{/:id}`, refuseWhileSuspended(ports))
    .post(`${SESSION}/photos`, async (request, response) => {
      await limits.count(request, "photos");
      const query = parseRequest(PhotoQuery, request.query);
      const send = () => chat.sendPhoto(claimOf(request), query, uploadOf(request, response));
      response.json(await limits.atOnce(request, "photos", send));
    })
    .post(`${SESSION}/voice-notes`, async (request, response) => {
      await limits.count(request, "voice");
      const message = { ...parseRequest(VoiceQuery, request.query), kind: "audio" } as const;
      const upload = uploadOf(request, response);
      const send = () => chat.sendFile(claimOf(request), message, upload, limits.readLimiter(request));
      response.json(await limits.atOnce(request, "voice", send));
    })
    .get(`${SESSION}/voice-notes/:note`, async (request, response) => {
      await limits.count(request, "plays");
      const play = () => chat.voiceNote(claimOf(request), request.params.note);
      sendSound(request, response, await limits.atOnce(request, "plays", play));
    })
    .use(TENANT, jsonBody())
    .post(`${SESSION}/messages`, async (request, response) => {
      const message = parseRequest(MessageRequest, request.body);
      response.json(await chat.send(claimOf(request), message, limits.readLimiter(request)));
    })
    .get(`${SESSION}/photos/:photo`, async (request, response) => {
      response.type("image/jpeg").send(await chat.photo(claimOf(request), request.params.photo));
    })
    .get(`${TENANT}/versions/:version/images/:name`, async ({ params }, response) => {
      const { headers, bytes } = await readPicture(compiled, tenantOf(params.tenant).name, params.version, params.name);
      response.set(headers).send(bytes);
    })
    .get(`${TENANT}/logo/:id`, async ({ params }, response) => {
      const { headers, bytes } = await readLogo(ports.objects, tenantOf(params.tenant), params.id);
      response.set(headers).send(bytes);
    })
    .post(`${SESSION}/seen`, async (request, response) => {
      await chat.markSeen(claimOf(request), parseRequest(SeenRequest, request.body).turn);
      response.status(204).end();
    })
    .post(`${TENANT}/sessions`, async (request, response) => {
      await limits.count(request, "sessions");
      const tenant = tenantOf(request.params.tenant);
      const start = parseRequest(StartRequest, request.body);
      response.status(201).json(await chat.start(tenant, start, { limiter: limits.readLimiter(request) }));
    })
    .get(SESSION, async (request, response) => {
      response.json(await chat.resume(claimOf(request)));
    })
    .get(`${SESSION}/events`, (request, response) =>
      limits.atOnce(request, "streams", () => streamEvents(claimOf(request), request, response)),
    )
    .get(`${SESSION}/report`, async (request, response) => {
      const { format } = parseRequest(ReportQuery, request.query);
      const report = await chat.report(claimOf(request));
      if (format === "json") response.json(report);
      else response.type("text/markdown").send(reportMarkdown(report));
    })
    .delete(SESSION, async (request, response) => {
      await chat.erase(claimOf(request));
      response.status(204).end();
    })
    .post(`${TENANT}/clicks`, async ({ params, body }, response) => {
      const sale = await saleOf(chat.turns.ports, tenantOf(params.tenant).name, parseRequest(ClickRequest, body).ref);
      await sale.note();
      response.status(204).end();
    })
    .get(TENANT, async (request, response) => {
      const tenant = tenantOf(request.params.tenant);
      response.json(profileOf(tenant, await compiled.live(tenant.name), request.query.language?.toString()));
    })
    .use([`${SESSION}/messages`, `${SESSION}/voice-notes`, `${TENANT}/sessions`], withEmergencyLine(ports));
}

function profileOf(tenant: Tenant, version: Version, wanted?: string): Profile {
  const { flow } = version;
  const language = languageFor(tenant, version, wanted);
  const wording = new Wording(flow, language);
  const replaced = ClientPhrase.options.filter((name) => flow.phrases.has(name));
  return {
    tenant: tenant.name,
    name: shopName(tenant, flow, language),
    language,
    languages: flow.languages,
    free_text: tenant.model.status() !== "off",
    voice: tenant.transcriber !== undefined && !tenant.isTranscriberAbsent?.(),
    theme: servedTheme(tenant),
    site: siteOf(tenant.settings),
    emergency_line: generalEmergencyLine(tenant.settings, wording),
    phrases: Object.fromEntries(replaced.map((name) => [name, wording.phrase(name).text])),
  };
}
