import { TABLE_LIMITS, YAML_LIMITS } from "#edit";

export const MB = 2 ** 20;

/** The manual lists them in docs/flows/format.md. */
export const LIMITS = {
  ...YAML_LIMITS,
  fileBytes: 5 * MB,
  catalogueBytes: 50 * MB,
  /** Cases, conversations and reports that a command is given. */
  namedFileBytes: 100 * MB,
  /** One object, unpacked. It is about the longest string that Node can make. */
  backupLineBytes: 500 * MB,
  /** Over all of a tenant's files but its pictures. */
  files: 2_000,
  allFileBytes: 80 * MB,
  allValues: 2_000_000,
  /** On one letter. Unicode sorts them, at a cost that grows with the square of their number. */
  accents: 100,
  nodes: 10_000,
  computed: 200,
  ...TABLE_LIMITS,
  /** The longest `wait` or `feedback_after`. */
  days: 365,
  formulaLength: 500,
  pictureBytes: 2 * MB,
  allPictureBytes: 20 * MB,
  products: 20_000,
  /** As many as a whole sheet has, since a spreadsheet may save its empty rows and columns too. */
  rows: 1_048_576,
  columns: 16_384,
  namedColumns: 1_000,
  headingLength: 1_000,
  cells: 5_000_000,
  cellLength: 5 * MB,
  /** The rows among which a header is looked for, where no column is called `id`. */
  titleRows: 50,
  /** A workbook's sheets once unpacked, and the last row of one that may hold a value. */
  workbookBytes: 100 * MB,
  sheetRows: 200_000,
  /** Over all of a draw.io file's pages. */
  diagramElements: 200_000,
  diagramAttributes: 1_000_000,
  unpackedBytes: 15 * MB,
  arrows: 40_000,
  /** The shapes among which the end of an unattached arrow is looked for. */
  shapesInOnePlace: 500,
} as const;
