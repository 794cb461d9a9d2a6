export { classifyProducts } from "./catalogue/classify.ts";
export { hasCaughtUp, holdsInPool } from "./catalogue/holds.ts";
export { type Listing, listingOf, type Offer } from "./catalogue/listing.ts";
export { mappingIn, mappingText } from "./catalogue/mapping/mapping-file.ts";
export { viewMapping } from "./catalogue/mapping/view-mapping.ts";
export { listedSale, periodOf } from "./catalogue/sale-dates.ts";
export { readUpload, readUploadInPool } from "./catalogue/upload.ts";
export { check } from "./check.ts";
export { compile, compileOnSale, compileProductsOnly, compileUnchecked } from "./compile/compile.ts";
export { EXAMPLE_KEYS } from "./compile/examples.ts";
export { flowOutline } from "./compile/include.ts";
export { compilesQuickly, openVersion } from "./compile/open-version.ts";
export { pictureTypeOf } from "./compile/pictures.ts";
export { compileWithRules, type WrittenRule } from "./compile/written-rules.ts";
export { importDiagram } from "./diagrams/import-diagram.ts";
export { decodeFile, decodeText, reportGarbled } from "./files/decode.ts";
export { decodeTable } from "./files/decode-table.ts";
export { fingerprintFiles, listTenants, realPaths } from "./files/folders.ts";
export { isTenantName, readSettingsFile, readSources } from "./files/read-sources.ts";
export { writeSources } from "./files/write-sources.ts";
export { type Finding, inLanguage, isError } from "./findings/finding.ts";
export { formatFinding } from "./findings/format-finding.ts";
export { Reporter } from "./findings/report.ts";
export {
  ERASED_MESSAGE,
  type Expectation,
  type Golden,
  type GoldenTurn,
  type Packs,
  type Understood,
} from "./golden/golden.ts";
export { readGoldens } from "./golden/read-goldens.ts";
export { boundsOf, closedDaysInWords, dayIn, inZone, nextOpening, timeInWords, weekInWords } from "./hours.ts";
export { LIMITS, MB } from "./limits.ts";
export { errorsInSettings, isExampleTenant, loadTenant, settingsFor } from "./load-tenant.ts";
export { mergeSources } from "./merge/merge-sources.ts";
export { secretOfEndpoint, siteOf, type TenantSettings } from "./settings.ts";
export { dataOfSettings, textOfSettings, withoutPastedMarks } from "./settings-data.ts";
export { isProductList, readShop, shopAddress } from "./shops/read-shop.ts";
export { ShopClient, ShopFault } from "./shops/shop-client.ts";
export {
  byteLimitOf,
  CASES_FILE,
  catalogueIn,
  EXAMPLES_FILE,
  hashOfExport,
  hashSources,
  isAttached,
  isIncludable,
  isKnowledge,
  isSignTable,
  isSourceName,
  MAPPING_FILE,
  normalize,
  SOURCE_NAMES,
  type Sources,
  sizeOfSources,
  sourcePath,
} from "./sources.ts";
export { schemaOf } from "./syntax/check-schema.ts";
export { isTooDeep, type JsonRecord, splitRecords, tooManyElementsIn } from "./syntax/split-records.ts";
export { decodeUpload } from "./tables/decode-upload.ts";
export { importCsv } from "./tables/import-csv.ts";
export { readTable } from "./tables/read-table.ts";
export { type Sheet, type Table, TableError } from "./tables/table.ts";
export { exportCsv } from "./tables/write-csv.ts";
export { editTable } from "./tables/write-table.ts";
