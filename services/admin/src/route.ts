import type { Request, Response } from "express";
import type { ZodType, z } from "zod";
import type { Tenant } from "#conversation";
import type { LogAction, LogEntry, Operation } from "#protocol";
import type { Actor, NeededRole } from "./auth/actor.ts";
import type { AdminPorts } from "./ports.ts";

type Parsed<Schema> = Schema extends ZodType ? z.output<Schema> : undefined;
type Answer<O extends Operation> = O["answer"] extends ZodType ? z.output<O["answer"]> : unknown;

/** A request that has been let in and parsed. */
export interface Call<O extends Operation = Operation> {
  readonly ports: AdminPorts;
  readonly tenant: Tenant;
  readonly actor: Actor;
  /** The path's `{id}` and `{name}`. */
  readonly params: Readonly<Record<string, string>> & { readonly id: string; readonly name: string };
  readonly query: Parsed<O["query"]>;
  readonly body: Parsed<O["body"]>;
  readonly request: Request;
  readonly response: Response;
}

export type Scope = Pick<Call, "ports" | "tenant" | "actor" | "params">;

/** Ids, names and numbers. Never a customer's words. */
type Logged = Partial<Pick<LogEntry, "target" | "detail">>;

/** One route under a tenant. The role check, CSRF, parsing, repeats, the log and /openapi.json follow from it. */
export interface Route<O extends Operation = Operation> {
  readonly operation: O;
  /** The least role. An owner passes everywhere, and "any" is any role in the tenant. */
  readonly role: NeededRole;
  /** No tenant's token may use it, whatever its roles. */
  readonly notForTokens?: true;
  /** The key of a secret in the answer. No receipt keeps it, so a repeat is answered without it. */
  readonly shownOnce?: string;
  /** What the log says of a success besides who, when and the operation's id; false for no entry. */
  readonly log: false | ((call: Call<O>, answer: Answer<O>) => Logged);
  /** It also works on a tenant that is not served, so its handler is given no `tenant`. */
  readonly needsNoService?: true;
  /** Default "1mb". */
  readonly bodyLimit?: string;
  /** The handler makes a repeated `message_id` safe itself, so no receipt is kept. */
  readonly repeatsItself?: true;
  /** Returns the answer: JSON, or text of the operation's media type. It may instead write to `response`. */
  readonly handle: (call: Call<O>) => Answer<O> | Promise<Answer<O>>;
}

/** For a route that gives or takes away a way in, with which a token could outlive its own revocation. */
export const GIVES_ACCESS = { role: "owner", notForTokens: true } as const;

type Worded<O extends Operation> = O["id"] extends LogAction
  ? unknown
  : { readonly log: false | "To be logged, its id must be in LogAction." };

/** Types a route by its operation, and forgets that type so that it fits a table. */
export const route = <O extends Operation>(declared: Route<O> & NoInfer<Worded<O>>) => declared as unknown as Route;

export type ServerCall<O extends Operation = Operation> = Omit<Call<O>, "tenant">;

/** One route for operators that needs no tenant to be served. It writes the log of any tenant that it touches. */
export interface ServerRoute<O extends Operation = Operation> extends Pick<Route<O>, "operation" | "bodyLimit"> {
  readonly handle: (call: ServerCall<O>) => Answer<O> | Promise<Answer<O>>;
}

export const serverRoute = <O extends Operation>(declared: ServerRoute<O>) => declared as unknown as ServerRoute;
