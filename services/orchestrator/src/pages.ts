import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { type RequestHandler, Router } from "express";
import { languageFor, Refusal, shopName } from "#conversation";
import { HttpProblem } from "#http";
import { matchLanguage } from "#text";
import { chatPage, pageHeaders, UNAVAILABLE_LANGUAGES, unavailablePage } from "./chat-page.ts";
import type { OrchestratorPorts } from "./ports.ts";

export function pages({ compiled, tenant: tenantOf, widgetFile }: OrchestratorPorts): Router {
  return Router()
    .get("/widget.js", sendScript(widgetFile))
    .get("/widget-recorder.js", sendScript(join(dirname(widgetFile), "widget-recorder.js")))
    .use("/chat", pageHeaders)
    .get("/chat/:tenant", async (request, response) => {
      const asked = request.query.lang?.toString();
      try {
        const tenant = tenantOf(request.params.tenant);
        const version = await compiled.live(tenant.name);
        const language = languageFor(tenant, version, asked);
        const title = shopName(tenant, version.flow, language);
        response.type("html").send(chatPage(tenant.name, title, language, asked !== undefined));
      } catch (error) {
        // A program that asks for JSON gets the problem, with its cause.
        if (!(error instanceof Refusal) || request.accepts("html", "json") === "json") throw error;
        const language =
          matchLanguage(UNAVAILABLE_LANGUAGES, asked ?? "") ?? request.acceptsLanguages(UNAVAILABLE_LANGUAGES);
        response.status(error.status).type("html");
        response.send(unavailablePage(error.status, language || "en"));
      }
    });
}

/** Any shop's page may load it. */
function sendScript(file: string): RequestHandler {
  let widget: Awaited<ReturnType<typeof readWidget>> | undefined;
  return async (request, response) => {
    widget ??= await readWidget(file);
    response.type("text/javascript").vary("Accept-Encoding");
    response.set({
      ETag: widget.etag,
      "Cache-Control": "public, max-age=300",
      "Access-Control-Allow-Origin": "*",
      "Cross-Origin-Resource-Policy": "cross-origin",
    });
    if (request.acceptsEncodings("gzip")) response.set("Content-Encoding", "gzip").send(widget.gzipped);
    else response.send(widget.script);
  };
}

async function readWidget(file: string) {
  const script = await readFile(file).catch(() => {
    throw new HttpProblem(503, "widget_not_built", "The widget has not been built. Run `npm run build`.");
  });
  return {
    script,
    gzipped: gzipSync(script, { level: 9 }),
    etag: `W/"${hash("sha256", script, "base64url")}"`,
  };
}
