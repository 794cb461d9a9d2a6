import { type Register, wasErased } from "#store";

/** The names of the tenants whose `folders` are read, and of `all`, which adds those that only the store has. */
export function existingTenants(register: Register, folders: readonly string[]) {
  const inFiles = folders.filter((name) => !wasErased(register, name));
  const stored = register.tenants.filter(({ needs_no_files, state }) => needs_no_files && state !== "erasing");
  return { inFiles, all: [...new Set([...inFiles, ...stored.map(({ name }) => name)])] };
}
