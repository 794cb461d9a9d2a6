import { mkdir, writeFile } from "node:fs/promises";
import { bundle, bundlePreview, bundleRecorder } from "./bundle.ts";

const dist = new URL("../../dist/", import.meta.url);
await mkdir(new URL("console/", dist), { recursive: true });
await writeFile(new URL("widget.js", dist), await bundle());
await writeFile(new URL("widget-recorder.js", dist), await bundleRecorder());
await writeFile(new URL("console/widget-preview.js", dist), await bundlePreview());
