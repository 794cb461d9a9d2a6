import { afterAll } from "vitest";
import { cleanUp } from "./serve.ts";

// Vitest ends its workers without an `exit` event.
afterAll(cleanUp);
