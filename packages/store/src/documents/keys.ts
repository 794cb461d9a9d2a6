/** Everything that is stored lies under one of these, which is how `senda store copy` finds it. */
export const ROOTS = [
  "tenants/",
  "tenants.json",
  "accounts/",
  "pending/",
  "scheduled/",
  "set-up.json",
  "drafting.json",
] as const;

export type Key = `${(typeof ROOTS)[number]}${string}`;

/** Names are escaped, so that no tenant or id can reach outside its own prefix. */
export const segment = (name: string) => encodeURIComponent(name).replaceAll(".", "%2E");

export const folderOf = (tenant: string, kind: string): Key => `tenants/${segment(tenant)}/${kind}/`;

export const keyOf = (folder: Key, name: string): Key => `${folder}${segment(name)}.json`;

export const tenantKey = (tenant: string, name: string) => keyOf(`tenants/${segment(tenant)}/`, name);

export const nameInKey = (key: string) => decodeURIComponent(key.slice(key.lastIndexOf("/") + 1, -".json".length));
