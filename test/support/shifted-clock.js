// For `node --import`: the process's clock runs on, CLOCK_SHIFT_MS away from the real one.
const RealDate = Date;
const now = () => RealDate.now() + Number(process.env.CLOCK_SHIFT_MS);

globalThis.Date = new Proxy(RealDate, {
  construct: (target, given, kind) => Reflect.construct(target, given.length > 0 ? given : [now()], kind),
  get: (target, key) => (key === "now" ? now : Reflect.get(target, key)),
});
