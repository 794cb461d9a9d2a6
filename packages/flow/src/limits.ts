export const LIMITS = {
  fileBytes: 5 * 1024 * 1024,
  depth: 64,
  /** What the aliases of one file may add to it, once written out. */
  aliasValues: 200_000,
  aliasCharacters: 5 * 1024 * 1024,
  nodes: 10_000,
  products: 20_000,
} as const;

export const TOO_LARGE = "This file is larger than the limit of 5 MB.";
