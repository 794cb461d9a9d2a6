const MODULUS = 2_147_483_647;

/** Park and Miller's generator, with a fixed seed. For so many draws that `SeededRandom`, which hashes each, is slow. */
export function quickRandom() {
  let state = 1;
  function draw(): number {
    state = (state * 48_271) % MODULUS;
    return state;
  }
  return { share: () => draw() / MODULUS, below: (count: number) => draw() % count };
}
