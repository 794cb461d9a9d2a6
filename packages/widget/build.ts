import { mkdir, writeFile } from "node:fs/promises";
import { bundle } from "./bundle.ts";

const dist = new URL("../../dist/", import.meta.url);
await mkdir(dist, { recursive: true });
await writeFile(new URL("widget.js", dist), await bundle());
