import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, it } from "vitest";
import { installAndConverse, origin, removeScratch, snapshot } from "../support/packaging.ts";

beforeAll(snapshot);
afterAll(removeScratch);

it("holds a conversation when installed from a git URL", async () => {
  await installAndConverse(`git+${pathToFileURL(origin)}`);
});
