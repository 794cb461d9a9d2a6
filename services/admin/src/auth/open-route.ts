import type { Request, Response } from "express";
import type { Operation } from "#protocol";
import type { AdminPorts } from "../ports.ts";
import type { Call } from "../route.ts";

interface OpenCall<O extends Operation> {
  readonly ports: AdminPorts;
  readonly body: Call<O>["body"];
  readonly request: Request;
  readonly response: Response;
}

/** A route that needs no role. One with no `auth` is for anyone, on the console's own pages; any other, for oneself. */
export interface OpenRoute {
  readonly operation: Operation;
  readonly handle: (call: OpenCall<Operation>) => Promise<void>;
}

export const openRoute = <O extends Operation>(operation: O, handle: (call: OpenCall<O>) => Promise<void>) =>
  ({ operation, handle }) as unknown as OpenRoute;
