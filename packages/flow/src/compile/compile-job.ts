import type { Sources } from "../sources.ts";
import { compile } from "./compile.ts";

export const versionOf = (sources: Sources) => compile(sources).version;
