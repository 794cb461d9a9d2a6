import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";
import { vi } from "vitest";

/**
 * For `beforeAll`. Hashing is slow on purpose, and some tests do it dozens of times. Those of the command and of stored
 * formats pay in full.
 */
export function cheapPasswords() {
  const { scrypt } = crypto;
  const cheap = vi.spyOn(crypto, "scrypt");
  cheap.mockImplementation((password, salt, length, cost, done) =>
    scrypt(password, salt, length, { ...cost, N: 16 }, done),
  );
  syncBuiltinESMExports();
  return () => {
    cheap.mockRestore();
    syncBuiltinESMExports();
  };
}
