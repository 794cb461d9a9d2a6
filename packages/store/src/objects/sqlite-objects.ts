import type { ObjectStore } from "./object-store.ts";
import { asBuffer, type ObjectsFile, objectsFile } from "./objects-file.ts";

const PAGE = 500;

/** The embedded object store: one SQLite file, which several processes may share. */
export const sqliteObjects = (file: string): ObjectStore => objectsIn(objectsFile(file));

export function objectsIn(file: ObjectsFile): ObjectStore {
  return {
    async get(key) {
      const found = await file.get(key);
      return found && { etag: found.etag, body: asBuffer(found.body) };
    },

    async *list(prefix, pageSize = PAGE) {
      for (let after = ""; ; ) {
        const keys = await file.keys(prefix, after, pageSize);
        yield* keys;
        if (keys.length < pageSize) return;
        after = keys.at(-1) ?? after;
      }
    },

    async *folders(prefix) {
      for (let [key] = await file.keys(prefix, "", 1); key; ) {
        const [name = "", inside] = key.slice(prefix.length).split("/");
        if (inside !== undefined) yield name;
        [key] = await file.keys(prefix, inside === undefined ? key : `${prefix}${name}/\u{10FFFF}`, 1);
      }
    },

    etag: file.etag,
    put: file.put,
    amend: file.amend,
    delete: file.delete,
    commitsTogether: true,
    scrub: file.scrub,
    check: file.check,
    close: file.close,
  };
}
