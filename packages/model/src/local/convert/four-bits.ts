import { fromHalf, toHalf } from "./half.ts";

const GROUPS = 8;
const GROUP = 32;
const steps = new Float32Array(GROUPS);
const floors = new Float32Array(GROUPS);

/**
 * Writes 256 values as one Q4_K block: eight groups, each value `step * level - floor` with a 4-bit level.
 * A group's step and floor are 6-bit multiples of two half-precision units.
 */
export function fourBits(values: Float32Array, from: number, out: Uint8Array, to: number): void {
  for (let group = 0; group < GROUPS; group++) fitGroup(values, from + group * GROUP, group);
  const stepUnit = writeHalf(Math.max(...steps) / 63, out, to);
  const floorUnit = writeHalf(Math.max(...floors) / 63, out, to + 2);
  const add = (at: number, bits: number) => {
    out[at] = (out[at] as number) | bits;
  };
  for (let group = 0; group < GROUPS; group++) {
    const step = multiple(steps[group] as number, stepUnit);
    const floor = multiple(floors[group] as number, floorUnit);
    const at = to + 4 + group;
    if (group < 4) {
      add(at, step);
      add(at + 4, floor);
    } else {
      add(at + 4, (step & 15) | ((floor & 15) << 4));
      add(at - 4, (step >> 4) << 6);
      add(at, (floor >> 4) << 6);
    }
    const inverse = step === 0 ? 0 : 1 / (step * stepUnit);
    const offset = floor * floorUnit;
    const levels = to + 16 + (group >> 1) * GROUP;
    const shift = (group & 1) * 4;
    for (let i = 0; i < GROUP; i++) {
      const bits = level(((values[from + group * GROUP + i] as number) + offset) * inverse) << shift;
      out[levels + i] = (out[levels + i] as number) | bits;
    }
  }
}

/** Rounds a group between its extremes, then takes the line through those levels that errs least. */
function fitGroup(values: Float32Array, from: number, group: number): void {
  let low = 0;
  let high = 0;
  for (let i = from; i < from + GROUP; i++) {
    const value = values[i] as number;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  const inverse = high === low ? 0 : 15 / (high - low);
  let levels = 0;
  let squares = 0;
  let sum = 0;
  let cross = 0;
  for (let i = from; i < from + GROUP; i++) {
    const value = values[i] as number;
    const rounded = ((value - low) * inverse + 0.5) | 0;
    levels += rounded;
    squares += rounded * rounded;
    sum += value;
    cross += rounded * value;
  }
  const spread = GROUP * squares - levels * levels;
  const step = (GROUP * cross - levels * sum) / spread;
  const floor = (step * levels - sum) / GROUP;
  const fits = spread > 0 && step > 0 && floor >= 0;
  steps[group] = fits ? step : (high - low) / 15;
  floors[group] = fits ? floor : -low;
}

function level(exact: number): number {
  const rounded = (exact + 0.5) | 0;
  return Math.max(0, Math.min(15, rounded));
}

const multiple = (value: number, unit: number) => (unit === 0 ? 0 : Math.min(63, Math.round(value / unit)));

function writeHalf(value: number, out: Uint8Array, to: number): number {
  const bits = toHalf(value);
  out[to] = bits & 0xff;
  out[to + 1] = bits >> 8;
  return fromHalf(bits);
}
