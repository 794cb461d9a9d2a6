import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import escapeHtml from "escape-html";
import { Router } from "express";
import helmet from "helmet";
import { languageFor } from "#conversation";
import { localize } from "#engine";
import { HttpProblem } from "#http";
import type { OrchestratorPorts } from "./ports.ts";

const STYLE = "html,body{height:100%;margin:0}";

const pageHeaders = helmet({
  strictTransportSecurity: false,
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      imgSrc: ["'self'", "data:", "http:", "https:"],
      styleSrc: ["'self'", `'sha256-${createHash("sha256").update(STYLE).digest("base64")}'`],
      baseUri: ["'none'"],
      frameAncestors: ["'self'"],
    },
  },
});

/** The widget's script, and a page of its own for each tenant. */
export function pages({ compiled, tenant: tenantOf, widgetFile }: OrchestratorPorts): Router {
  let widget: Awaited<ReturnType<typeof readWidget>> | undefined;
  return Router()
    .get("/widget.js", async (request, response) => {
      widget ??= await readWidget(widgetFile);
      response.type("text/javascript").vary("Accept-Encoding");
      response.set({
        ETag: widget.etag,
        "Cache-Control": "public, max-age=300",
        "Access-Control-Allow-Origin": "*",
        "Cross-Origin-Resource-Policy": "cross-origin",
      });
      if (request.acceptsEncodings("gzip")) response.set("Content-Encoding", "gzip").send(widget.gzipped);
      else response.send(widget.script);
    })
    .use("/chat", pageHeaders)
    .get("/chat/:tenant", async (request, response) => {
      const tenant = tenantOf(request.params.tenant);
      const version = await compiled.live(tenant.name);
      const asked = request.query.lang?.toString();
      const language = languageFor(tenant, version, asked);
      response
        .type("html")
        .send(page(tenant.name, localize(version.flow.name, language), language, asked !== undefined));
    });
}

async function readWidget(file: string) {
  const script = await readFile(file).catch(() => {
    throw new HttpProblem(503, "widget_not_built", "The widget has not been built. Run `npm run build`.");
  });
  return {
    script,
    gzipped: gzipSync(script, { level: 9 }),
    etag: `W/"${createHash("sha256").update(script).digest("base64url")}"`,
  };
}

function page(tenant: string, title: string, language: string, chosen: boolean): string {
  return `<!doctype html>
<html lang="${escapeHtml(language)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta name="color-scheme" content="light dark">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
</head>
<body>
<senda-chat tenant="${escapeHtml(tenant)}" mode="page"${chosen ? ` language="${escapeHtml(language)}"` : ""}></senda-chat>
<script src="/widget.js"></script>
</body>
</html>
`;
}
