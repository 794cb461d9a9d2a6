import type { Version } from "#engine";
import { isError, loadTenant, openVersion, type Sources } from "#flow";
import {
  acceptFlags,
  admitFiles,
  cautionsText,
  deploy,
  erasedWordsText,
  harmOf,
  LossCheck,
  type Losses,
  liveVersion,
  publishFiles,
  publishSettings,
  type VersionPorts,
  type Withheld,
} from "#release";
import { ignoreUnreadable, noteTrouble, type RegisterPorts, storedSettingsOf } from "#store";
import { describeFindings } from "../terminal/text.ts";

export type FilePorts = VersionPorts & RegisterPorts;

const WHY: Record<Withheld | "errors", (name: string, losses: Losses | undefined) => string> = {
  errors: () => "they have errors. Run `senda check`",
  tests_failed: (name) => `some of their tests fail. Run \`senda test ${name}\``,
  older: (name) => `they were live before, and were replaced. To go back to them, run \`senda publish ${name}\``,
  unaccepted_loss: (name, losses) =>
    `they would ${losses && harmOf(losses)}. If that is meant, run \`senda publish ${name} ${acceptFlags(losses?.unaccepted ?? [])}\``,
  kept_browser_edit: (name) => `the console has a newer edit. Run \`senda pull ${name}\``,
};

const FINDINGS_KEPT = 5;

export interface LoadedFiles {
  /** Whether the tenant can be served: by these files, or by what was published before. */
  readonly canServe: boolean;
  readonly isLive: boolean;
  /** The files' version or the live one, whose languages the settings are read in. */
  readonly version?: Version | null;
}

/**
 * Reads a tenant's files for a server. It publishes what has changed in a sound tenant.yaml, and the flow if it may.
 * Otherwise what is stored is served.
 */
export async function loadFiles(
  ports: FilePorts,
  root: string,
  name: string,
  { publishes, saved }: { readonly publishes: boolean; readonly saved: boolean },
): Promise<LoadedFiles> {
  const { version, sources, settingsText, findings, texts } = await loadTenant(root, name);
  const lacksFlow = findings.filter(isError).every(({ code }) => code === "schema/missing-file") && !version;
  // Its flow is made in the console, and has never been in these files.
  const isBare = lacksFlow && !(await ports.versions.pointer(name))?.disk_version;
  // Files with errors may be those of a folder that is only half there, and a missing tenant.yaml is no error.
  if (settingsText !== undefined && (settingsText || version)) await publishSettings(ports, root, name, settingsText);
  if (isBare) {
    const live = await liveVersion(ports, name);
    if (!live)
      console.error(`"${name}" has no flow yet. Start one in the console's editor, or write flows/${name}/flows.yaml.`);
    return { canServe: true, isLive: Boolean(live), version: live };
  }
  if (findings.length > 0) console.error(describeFindings(name, findings, texts));
  if (version && !publishes) return { canServe: true, isLive: true, version };

  const { cause, losses } = version
    ? await publishOrNot(ports, name, version, sources, saved)
    : { cause: "errors" as const, losses: undefined };
  if (!cause) {
    await noteTrouble(ports, name, "files");
    return { canServe: true, isLive: true, version };
  }

  const hasSettings =
    settingsText !== undefined || (await storedSettingsOf(ports.objects, name).get().catch(ignoreUnreadable));
  const live = await liveVersion(ports, name);
  if (!live || !hasSettings) return { canServe: false, isLive: false };
  const said = `The files of "${name}" were not published, since ${WHY[cause](name, losses)}.`;
  const lost = losses ? [cautionsText(losses.cautions)] : [];
  console.error([`${said} Version ${live.id} is served.`, ...lost].join("\n"));
  if (publishes) {
    const errors = findings.filter(isError).map(({ file, line, message }) => `${file}:${line} ${message}`);
    const detail = [said, ...lost, ...errors.slice(0, FINDINGS_KEPT)].join("\n");
    const { disk_version } = (await ports.versions.pointer(name)) ?? {};
    const trouble = { cause: losses ? gravestOf(losses) : cause, detail, disk_version };
    // It is normal for the console to have an edit that the files lack, so staff are not warned of that.
    await noteTrouble(ports, name, "files", cause === "kept_browser_edit" ? undefined : trouble);
  }
  return { canServe: true, isLive: false, version: live };
}

function gravestOf({ cautions: { lost, reactivated } }: Losses) {
  if (lost.length > 0) return "unaccepted_loss";
  return reactivated.length > 0 ? "reactivates" : "ends_trial";
}

async function publishOrNot(ports: FilePorts, name: string, loaded: Version, given: Sources, saved: boolean) {
  const { sources, id, changed } = await admitFiles(ports, name, given, "disk");
  if (changed.length > 0) console.error(erasedWordsText(name, changed));
  const opened = changed.length > 0 ? await openVersion(sources) : loaded;
  if (!opened) return { cause: "errors" as const, losses: undefined };
  const version = id ? { ...opened, id } : opened;
  const isFirst = !(await ports.versions.pointer(name));
  const check = new LossCheck(ports, name, version);
  const outcome = await (saved ? publishFiles : deploy)(ports, name, version, sources, check);
  const cautions = outcome === "published" && !isFirst && cautionsText(check.losses.cautions);
  if (cautions) console.error(`${name}: ${cautions}`);
  return {
    cause: outcome === "published" || outcome === "unchanged" ? undefined : outcome,
    losses: outcome === "unaccepted_loss" ? check.losses : undefined,
  };
}
