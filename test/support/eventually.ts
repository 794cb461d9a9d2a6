import { expect } from "vitest";

/** `expect.poll`, patient enough for a busy machine. */
export const eventually = <T>(look: () => T | Promise<T>) => expect.poll(look, { timeout: 45_000, interval: 50 });
