import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { CHANNELS, channelNames } from "#channel";
import { flagOf, getIn, readYaml } from "#edit";
import { inShopCurrency, type Version } from "#engine";
import { check } from "./check.ts";
import { cartColumns } from "./checks/cart-columns.ts";
import { resultOf } from "./compile/compile.ts";
import { readFiles, sourcesOf } from "./files/read-sources.ts";
import { type Finding, hasErrors, isError, topOf } from "./findings/finding.ts";
import { Reporter } from "./findings/report.ts";
import { closesFor } from "./hours.ts";
import { readSettings } from "./settings.ts";
import { sourcePath } from "./sources.ts";

/** Reads and checks one tenant. Any error, in its settings too, leaves it without a version. */
export async function loadTenant(root: string, tenant: string) {
  const report = new Reporter();
  const { files, skipped } = await readFiles(root, tenant, report);
  const sources = sourcesOf(files);
  const settingsSource = files.get("tenant.yaml")?.text ?? "";
  // Its texts are read further down, once the flow's languages are known.
  const channels = channelNames(readSettings("tenant.yaml", settingsSource, ["en"], new Reporter()).channels);
  // A file that could not be read would make all that it defines look unknown.
  const checked = hasErrors(report.findings)
    ? { version: null, findings: [] }
    : check(sources, tenant, skipped, channels);
  const languages = checked.version?.flow.languages ?? ["en"];
  const settings = readSettings(sourcePath("tenant.yaml", tenant), settingsSource, languages, report);

  for (const [name, { path, text }] of files)
    if (/^(products|faq|tenant)\./.test(name) && /^[\s,;]*$/.test(text)) report.add("ignored-file/empty", topOf(path));
  for (const node of checked.version?.flow.nodes.values() ?? []) {
    if (!("endpoint" in node) || settings.endpoints.has(node.endpoint)) continue;
    report.add("unknown-endpoint/name", topOf(sourcePath("tenant.yaml", tenant)), {
      node: node.id,
      endpoint: node.endpoint,
    });
  }
  for (const name of channels) {
    const { title: channel, windowMs } = CHANNELS[name];
    if (settings.channels[name]?.template || !closesFor(settings.hours, windowMs / 60_000, new Date())) continue;
    report.add("closed-window/no-template", topOf(sourcePath("tenant.yaml", tenant)), {
      channel,
      name,
      hours: windowMs / 3_600_000,
    });
  }
  const { cart } = settings.shop;
  if (cart && checked.version) cartColumns(checked.version, cart, topOf(sourcePath("tenant.yaml", tenant)), report);

  const realPaths = new Map([...files].map(([name, { path }]) => [sourcePath(name, tenant), path]));
  const arePricesSure = [...(checked.version?.knowledge.products.values() ?? [])].every(
    (product) => !product.amountByDecimals || inShopCurrency(product, settings.shop).amount !== undefined,
  );
  const isSettled = ({ code }: Finding) => code === "doubtful-text/price" && checked.version && arePricesSure;
  const findings = [...report.findings, ...checked.findings.filter((finding) => !isSettled(finding))].map(
    (finding) => ({
      ...finding,
      file: realPaths.get(finding.file) ?? finding.file,
    }),
  );
  /** The text of each file by its path, as a finding names it, for `formatFinding`. */
  const texts = Object.fromEntries([...files.values()].map(({ path, text }) => [path, text]));
  const isSound = !hasErrors(findings.filter(({ file }) => /(^|\/)tenant\.[^/]*$/i.test(file)));
  /** Empty if there is no tenant.yaml, and undefined when it has errors. */
  const settingsText = isSound ? settingsSource : undefined;
  return { ...resultOf(checked.version, findings), sources, settings, settingsText, texts };
}

/** Reads a tenant.yaml that has no errors, for any version of the tenant, or for one that has no flow yet. */
export const settingsFor = (
  version: Version | null | undefined,
  text: string,
  secrets?: Readonly<Record<string, string>>,
) => readSettings("tenant.yaml", text, version?.flow.languages ?? ["en"], new Reporter(), secrets);

export function errorsInSettings(text: string): Finding[] {
  const report = new Reporter();
  readSettings("tenant.yaml", text, ["en"], report);
  return report.findings.filter(isError);
}

/** Whether its tenant.yaml lets the staff of other tenants copy its files. */
export async function isExampleTenant(root: string, tenant: string): Promise<boolean> {
  const text = await readFile(join(root, sourcePath("tenant.yaml", tenant)), "utf8").catch(() => "");
  return flagOf(getIn(readYaml(text)?.data, ["example"])) === true;
}
