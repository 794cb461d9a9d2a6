// For `node --import`: the process's clock runs on, CLOCK_SHIFT_MS away from the real one.
// With CLOCK_SHIFT_FILE, that file holds the shift, and may change while the process runs.
import { readFileSync } from "node:fs";

const RealDate = Date;
const { CLOCK_SHIFT_MS, CLOCK_SHIFT_FILE } = process.env;
const now = () => RealDate.now() + Number(CLOCK_SHIFT_FILE ? readFileSync(CLOCK_SHIFT_FILE, "utf8") : CLOCK_SHIFT_MS);

globalThis.Date = new Proxy(RealDate, {
  construct: (target, given, kind) => Reflect.construct(target, given.length > 0 ? given : [now()], kind),
  get: (target, key) => (key === "now" ? now : Reflect.get(target, key)),
});
