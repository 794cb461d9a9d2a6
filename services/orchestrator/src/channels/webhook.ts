import express, { type Request, Router } from "express";
import { HttpProblem } from "#http";
import { acknowledge } from "./acknowledge.ts";
import { noteNotices } from "./notices.ts";
import type { ChannelPorts, ChannelScope } from "./ports.ts";
import { noteReceipts } from "./receipts.ts";
import { receive } from "./receive.ts";
import { saySuspended } from "./say-suspended.ts";

const PATH = "/v1/tenants/:tenant/channels/:channel";

/** All customers come from the provider's few addresses, so no limit by address applies. */
export function channelWebhooks(ports: ChannelPorts): Router {
  function scopeOf({ params }: Request<{ tenant: string; channel: string }>): ChannelScope {
    const tenant = ports.tenant(params.tenant);
    const channel = ports.connections(tenant).find(({ name }) => name === params.channel);
    if (!channel) throw new HttpProblem(404, "not_found", "This tenant's settings have no such channel.");
    return { ports, tenant, channel };
  }

  return Router()
    .get(PATH, (request, response) => {
      const challenge = scopeOf(request).channel.challenge(request.query);
      if (challenge === undefined) throw new HttpProblem(403, "forbidden", "This is not the channel's verify token.");
      response.type("text/plain").send(challenge);
    })
    .post(PATH, express.raw({ limit: "3mb", type: () => true, inflate: false }), async (request, response) => {
      const scope = scopeOf(request);
      const body: Buffer = request.body ?? Buffer.alloc(0);
      if (!scope.channel.isSigned(body, (name) => request.get(name)))
        throw new HttpProblem(401, "bad_signature", "The signature is not that of this body and the app's secret.");
      const { messages, receipts, notices } = scope.channel.read(jsonOf(body));
      // A message from a new number must find its conversation, and a deletion its message.
      await noteNotices(
        scope,
        notices.filter(({ type }) => type === "moved"),
      );
      await Promise.all([receive(scope, messages), noteReceipts(scope, receipts)]);
      await noteNotices(
        scope,
        notices.filter(({ type }) => type !== "moved"),
      );
      // A suspended tenant's messages are stored all the same, and answered when it is resumed.
      void (scope.tenant.isSuspended ? saySuspended : acknowledge)(scope, messages);
      response.end();
    });
}

function jsonOf(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    throw new HttpProblem(400, "malformed_request", "The body is not JSON.");
  }
}
