// Node 20 has no Float16Array.
const float = new Float32Array(1);
const word = new Uint32Array(float.buffer);
const SMALLEST_NORMAL = 2 ** -14;
const LARGEST = 65504;

/** The bits of the nearest finite IEEE half-precision number. */
export function toHalf(value: number): number {
  const sign = value < 0 ? 0x8000 : 0;
  const size = Math.min(Math.abs(value), LARGEST);
  if (size < SMALLEST_NORMAL) return sign | Math.round(size * 2 ** 24);
  float[0] = size;
  return sign | ((((word[0] as number) + 0x1000) >>> 13) - (112 << 10));
}

export function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  const size = exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25);
  return bits & 0x8000 ? -size : size;
}
