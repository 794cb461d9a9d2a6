import type { Flow } from "./flow.ts";

/** A flow never changes, so what derives from it is worked out once and lives as long as it does. */
export function perFlow<T>(derive: (flow: Flow) => T): (flow: Flow) => T {
  const cache = new WeakMap<Flow, T>();
  return (flow) => {
    if (!cache.has(flow)) cache.set(flow, derive(flow));
    return cache.get(flow) as T;
  };
}

export function remember<K, V>(
  cache: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V {
  let value = cache.get(key);
  if (value === undefined) {
    value = make();
    cache.set(key, value);
  }
  return value;
}
