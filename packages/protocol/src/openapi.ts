import { type ZodObject, type ZodType, z } from "zod";
import { MessageRequest, Problem, Profile, Report, ReportQuery, Started, StartRequest, Turn } from "./chat.ts";

export interface Operation {
  readonly id: string;
  readonly method: "get" | "post" | "put" | "patch" | "delete";
  /** With `{name}` for each parameter. */
  readonly path: string;
  readonly summary: string;
  readonly auth?: "session" | "admin";
  readonly query?: ZodObject;
  readonly body?: ZodType;
  /** Default 200. */
  readonly status?: number;
  /** A schema for JSON, else a media type. */
  readonly answer?: ZodType | string;
}

const TENANT = "/v1/tenants/{tenant}";
const SESSION = `${TENANT}/sessions/{id}`;
const Health = z.looseObject({ status: z.literal("ok") });

export const CHAT_OPERATIONS: readonly Operation[] = [
  {
    id: "getProfile",
    method: "get",
    path: TENANT,
    summary: "A tenant's name, languages and theme",
    query: z.object({ language: z.string().optional() }),
    answer: Profile,
  },
  {
    id: "startSession",
    method: "post",
    path: `${TENANT}/sessions`,
    summary: "Start a conversation",
    body: StartRequest,
    status: 201,
    answer: Started,
  },
  {
    id: "sendMessage",
    method: "post",
    path: `${SESSION}/messages`,
    summary: "Send one of text, answers or action",
    auth: "session",
    body: MessageRequest,
    answer: Turn,
  },
  {
    id: "getSession",
    method: "get",
    path: SESSION,
    summary: "The latest turn, with every message so far",
    auth: "session",
    answer: Turn,
  },
  {
    id: "followSession",
    method: "get",
    path: `${SESSION}/events`,
    summary: "Each Turn that the customer did not make, after Last-Event-ID",
    auth: "session",
    answer: "text/event-stream",
  },
  {
    id: "getReport",
    method: "get",
    path: `${SESSION}/report`,
    summary: "The report that the conversation has reached, as JSON or Markdown",
    auth: "session",
    query: ReportQuery,
    answer: Report,
  },
  {
    id: "eraseSession",
    method: "delete",
    path: SESSION,
    summary: "Erase a conversation and all that derives from it",
    auth: "session",
    status: 204,
  },
  {
    id: "getChatPage",
    method: "get",
    path: "/chat/{tenant}",
    summary: "A page with the chat",
    query: z.object({ lang: z.string().optional() }),
    answer: "text/html",
  },
  {
    id: "getWidget",
    method: "get",
    path: "/widget.js",
    summary: "The <senda-chat> element",
    answer: "text/javascript",
  },
  { id: "getHealth", method: "get", path: "/healthz", summary: "The process is alive", answer: Health },
  { id: "getReadiness", method: "get", path: "/readyz", summary: "The process can serve", answer: Health },
];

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

function describe({ id, path, summary, auth, query, body, status = 200, answer }: Operation) {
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
    requestBody: body && {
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
      securitySchemes: { session: bearer("The token that started the session."), admin: bearer("SENDA_ADMIN_TOKEN.") },
      responses: {
        Problem: {
          description: "An RFC 9457 problem",
          content: { "application/problem+json": { schema: schemaOf(Problem, "output") } },
        },
      },
    },
  };
}
