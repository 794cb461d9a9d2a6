import { type ZodType, z } from "zod";
import { ProblemDetails } from "./chat.ts";
import type { Operation } from "./operation.ts";

function schemaOf(type: ZodType, io: "input" | "output") {
  const { $schema: _, ...schema } = z.toJSONSchema(type, {
    io,
    unrepresentable: "any",
    // Answers may gain keys in later releases, and zod's `readonly` is not OpenAPI's.
    override: ({ jsonSchema }) => {
      delete jsonSchema.readOnly;
      if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return schema;
}

function describe({ id, path, summary, auth, query, body, upload, status = 200, answer }: Operation) {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const inQuery = Object.entries(query ? (schemaOf(query, "input").properties ?? {}) : {}).map(([name, schema]) => ({
    name,
    in: "query",
    schema,
  }));
  const content =
    typeof answer === "string"
      ? { [answer]: {} }
      : answer && { "application/json": { schema: schemaOf(answer, "output") } };
  return {
    operationId: id,
    summary,
    security: auth ? [{ [auth]: [] }] : [],
    parameters: [...inPath, ...inQuery],
    requestBody: upload
      ? { required: true, content: { [upload]: {}, "multipart/form-data": {} } }
      : body && {
          required: !body.safeParse({}).success,
          content: { "application/json": { schema: schemaOf(body, "input") } },
        },
    responses: { [status]: { description: summary, content }, default: { $ref: "#/components/responses/Problem" } },
  };
}

/** An OpenAPI 3.1 document, made from the types that the server itself parses with. */
export function openApi(release: string, operations: readonly Operation[]): object {
  const paths: Record<string, object> = {};
  for (const operation of operations)
    paths[operation.path] = { ...paths[operation.path], [operation.method]: describe(operation) };
  const bearer = (description: string) => ({ type: "http", scheme: "bearer", description });
  return {
    openapi: "3.1.0",
    info: { title: "Senda", version: release },
    paths,
    components: {
      securitySchemes: {
        session: bearer("The token that started the session."),
        admin: bearer("A tenant's token, or SENDA_ADMIN_TOKEN."),
      },
      responses: {
        Problem: {
          description: "An RFC 9457 problem",
          content: { "application/problem+json": { schema: schemaOf(ProblemDetails, "output") } },
        },
      },
    },
  };
}
