import { LRUCache } from "lru-cache";
import { readPicture } from "#conversation";
import { HttpProblem } from "#http";
import { staffMap, TooLarge } from "#map";
import { ADMIN_OPERATIONS as OPERATIONS } from "#protocol";
import { route } from "./route.ts";

/** A version never changes, and laying one out holds up the process. */
const svgCache = new LRUCache<string, string>({ maxSize: 20_000_000, sizeCalculation: (svg) => svg.length });

export const MAP_ROUTE = route({
  operation: OPERATIONS.getMap,
  role: "any",
  log: false,
  async handle({ ports: { compiled, versions }, tenant, query }) {
    if (query.version && !(await versions.load(tenant.name, query.version)))
      throw new HttpProblem(404, "not_found", "This tenant has no such version.");
    const version = await (query.version ? compiled.version(tenant.name, query.version) : compiled.live(tenant.name));
    const key = JSON.stringify([tenant.name, version.id, query.language, query.open]);
    try {
      const svg = svgCache.get(key) ?? staffMap(version, query.language, query.open?.split(","));
      svgCache.set(key, svg);
      return svg;
    } catch (error) {
      throw error instanceof TooLarge ? new HttpProblem(422, "map_too_large", error.message) : error;
    }
  },
});

/** The console may be served where the chat is not. */
export const PICTURE_ROUTE = route({
  operation: OPERATIONS.readPicture,
  role: "any",
  log: false,
  async handle({ ports, tenant, params, response }) {
    const { headers, bytes } = await readPicture(ports.compiled, tenant.name, params.id, params.name);
    response.set(headers).send(bytes);
  },
});
