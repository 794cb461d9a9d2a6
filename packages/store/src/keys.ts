/** Names are escaped, so that no tenant or id can reach outside its own prefix. */
const segment = (name: string) => encodeURIComponent(name).replaceAll(".", "%2E");

export const folderOf = (tenant: string, kind: string) => `tenants/${segment(tenant)}/${kind}/`;

export const keyOf = (tenant: string, kind: string, id: string) => `${folderOf(tenant, kind)}${segment(id)}.json`;

export const tenantKey = (tenant: string, name: string) => `tenants/${segment(tenant)}/${name}.json`;

export const idOf = (key: string) => decodeURIComponent(key.slice(key.lastIndexOf("/") + 1, -".json".length));
