/** An object store that behaves as a bucket does: each write lands by itself. */
export function memoryObjects() {
  const held = new Map<string, { body: Buffer; etag: string }>();
  const keys = (prefix: string) => [...held.keys()].filter((key) => key.startsWith(prefix)).sort();
  let writes = 0;
  return {
    keys,
    get: async (key: string) => held.get(key) ?? null,
    async put(key: string, body: Buffer, expected?: string | null) {
      if (expected !== undefined && expected !== (held.get(key)?.etag ?? null)) return null;
      held.set(key, { body, etag: String(++writes) });
      return String(writes);
    },
    delete: async (key: string) => void held.delete(key),
    async *list(prefix: string) {
      yield* keys(prefix);
    },
    check: async () => {},
    close: async () => {},
  };
}
