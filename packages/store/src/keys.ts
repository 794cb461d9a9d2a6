/** Names are escaped, so that no tenant or id can reach outside its own prefix. */
export const segment = (name: string) => encodeURIComponent(name).replaceAll(".", "%2E");

export const folderOf = (tenant: string, kind: string) => `tenants/${segment(tenant)}/${kind}/`;

export const keyOf = (tenant: string, kind: string, id: string) => `${folderOf(tenant, kind)}${segment(id)}.json`;

export const tenantKey = (tenant: string, name: string) => `tenants/${segment(tenant)}/${name}.json`;

export const idOf = (key: string) => decodeURIComponent(key.slice(key.lastIndexOf("/") + 1, -".json".length));

/** What is made from a session and erased with it. */
export const DERIVED = ["reviews", "deliveries", "leases", "proposals", "receipts"] as const;

export const derivedFolder = (tenant: string, kind: (typeof DERIVED)[number], id: string) =>
  `${folderOf(tenant, kind)}${segment(id)}/`;

export const derivedKey = (tenant: string, kind: (typeof DERIVED)[number], id: string, name: string) =>
  `${derivedFolder(tenant, kind, id)}${segment(name)}.json`;
