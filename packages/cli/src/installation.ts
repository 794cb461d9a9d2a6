import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const require = createRequire(import.meta.url);

export const release: string = require("#package").version;

/** A file that ships with Senda, from the source tree or an installed package alike. */
export const shipped = (...path: string[]) => join(dirname(require.resolve("#package")), ...path);
