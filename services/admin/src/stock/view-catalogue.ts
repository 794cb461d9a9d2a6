import { flowLanguage } from "#conversation";
import { columnText, conditionJson, isClassified, localize, rulesFor, type Shop, type Version } from "#engine";
import {
  catalogueIn,
  classifyProducts,
  compileProductsOnly,
  compileUnchecked,
  MAPPING_FILE,
  mappingIn,
  mappingText,
  readTable,
  readUpload,
  type Sources,
  TableError,
  viewMapping,
} from "#flow";
import { MapWording } from "#map";
import type { CatalogueRequest, CatalogueView } from "#protocol";
import { productView, variantViews } from "#release";
import { draftFindings } from "../editor/findings.ts";
import { unsetDetails } from "./unset-details.ts";
import { usefulColumns } from "./useful-columns.ts";

type Job = Omit<CatalogueRequest, "upload" | "from_feed"> & {
  tenant: string;
  shop: Shop;
  bytes: Uint8Array | undefined;
};

/** A shop may bring its products before it has a flow, and they are read with one. */
const BARE_FLOW = { "flows.yaml": "format: 1\nname: Products\nstart: end\nnodes: { end: { handoff: end } }\n" };

export function viewCatalogue({
  tenant,
  sources,
  mapping,
  classify: chosen,
  language,
  shop,
  ...job
}: Job): CatalogueView {
  const [held] = catalogueIn(sources);
  const bytes = job.bytes ?? (mapping && held ? Buffer.from(sources[held] ?? "") : undefined);
  const upload = bytes && readUpload({ bytes, sources, mapping });
  const sent = upload?.read ?? upload?.unread;
  const seen = sent && viewMapping(sent.file, sent.text, mapping ?? mappingIn(sources));
  const table = seen?.table ?? null;
  const nothing = { files: {}, changes: null, table, closed: false, columns: [], products: null, rules: [] };
  if (upload && !upload.read) {
    // Beside a guess, staff also need the rows that it would leave out.
    const findings = [...upload.findings, ...(seen?.table.guessed ? seen.findings : [])];
    return { ...nothing, findings: draftFindings(findings) };
  }

  const productsOf = (version: Version | null) => [...(version?.knowledge.products.values() ?? [])];
  const mayPropose = upload && held && !(shop.currency && shop.url);
  const earlier = mayPropose ? productsOf(compileProductsOnly(sources, tenant).version) : [];
  const files: CatalogueView["files"] = {};
  if (upload?.read) {
    for (const name of catalogueIn(sources)) files[name] = null;
    files[upload.read.file] = upload.read.text;
    if (mapping && table) files[MAPPING_FILE] = mappingText(mapping);
  }
  const draft = () =>
    Object.fromEntries(
      Object.entries({ ...BARE_FLOW, ...sources, ...files }).filter(
        (file): file is [string, string] => file[1] !== null,
      ),
    );
  let { version, findings } = compileUnchecked(draft(), tenant);
  if (version && chosen && "flows.yaml" in sources) {
    Object.assign(files, classifyProducts(draft(), version, chosen.ids, chosen.rules));
    ({ version, findings } = compileUnchecked(draft(), tenant));
  }
  const own = findings.filter(({ severity, file }) => severity === "error" || /\/catalogue\.\w+$/.test(file));
  // A new shop uploads its products before it has a flow.
  const unset = unsetDetails(productsOf(version ?? compileProductsOnly(draft(), tenant).version), earlier, shop);
  const about = { files, unset, changes: upload?.read?.changes ?? null, findings: draftFindings(own) };
  if (!version) return { ...nothing, ...about };
  const useful_columns = usefulColumns(productsOf(version), writtenColumns(draft(), version));
  return { ...nothing, ...about, ...listOf(version, language, shop), useful_columns };
}

/** The columns of the shop's own table of products, as against its export's. */
function writtenColumns(sources: Sources, { flow: { languages } }: Version): string[] {
  const file = "products.yaml" in sources ? "products.yaml" : "products.csv";
  try {
    return readTable({ file, text: sources[file] ?? "", languages }).columns.map((column) =>
      column.replace(/\..*/, ""),
    );
  } catch (error) {
    if (error instanceof TableError) return [];
    throw error;
  }
}

const TEXT_COLUMNS = ["summary", "usage", "warnings", "url"];

function listOf(
  { flow, knowledge }: Version,
  wanted: string | undefined,
  shop: Shop,
): Pick<CatalogueView, "closed" | "columns" | "variant_columns" | "products" | "rules"> {
  const language = flowLanguage(flow, wanted);
  function safetyOf(id: string) {
    if (rulesFor(flow, id).length > 0) return "ruled";
    return isClassified(flow, id) ? "safe" : "unclassified";
  }
  const variants = [...knowledge.products.values()].flatMap((product) => product.variants ?? []);
  const conditions = flow.safety.map(({ onlyIf }) => conditionJson(onlyIf));
  return {
    closed: flow.safe !== undefined,
    columns: [...new Set([...knowledge.products.values()].flatMap(({ columns }) => [...columns.keys()]))],
    variant_columns: [...new Set(variants.flatMap(({ columns }) => [...(columns?.keys() ?? [])]))],
    products: [...knowledge.products.values()].map((product) => ({
      ...productView(product, language, shop),
      safety: safetyOf(product.id),
      image: columnText(product, "image", language, shop),
      texts: Object.fromEntries(
        TEXT_COLUMNS.map((column) => [column, columnText(product, column, language, shop) ?? ""]),
      ),
      variants: variantViews(product, language, shop),
    })),
    rules: flow.safety
      .map((rule, at) => ({
        at,
        name: new MapWording(flow, language).condition(rule.onlyIf).join(" "),
        because: localize(rule.because ?? {}, language),
      }))
      .filter(({ at }) => conditions.indexOf(conditions[at] ?? "") === at),
  };
}
