export const LIMITS = {
  fileBytes: 5 * 1024 * 1024,
  catalogueBytes: 50 * 1024 * 1024,
  depth: 64,
  /** What the aliases of one file may add to it, once written out. */
  aliasValues: 200_000,
  aliasCharacters: 5 * 1024 * 1024,
  nodes: 10_000,
  pictureBytes: 2 * 1024 * 1024,
  allPictureBytes: 20 * 1024 * 1024,
  products: 20_000,
} as const;
