import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { textOf } from "#flow";
import { junitOf, parseReport, type Report, summaryOf } from "#harness";
import { CannotRun } from "./cannot-run.ts";

const JSON_REPORT = "report.json";

/** Called before the tests too, so that a long live run is not lost to a folder that cannot be made. */
export function makeReportFolder(folder: string): void {
  writing(folder, () => mkdirSync(folder, { recursive: true }));
}

export function writeReport(folder: string, report: Report): void {
  const files = {
    [JSON_REPORT]: `${JSON.stringify(report, null, 2)}\n`,
    "summary.txt": summaryOf(report),
    "junit.xml": junitOf(report),
  };
  for (const [name, text] of Object.entries(files)) writing(folder, () => writeFileSync(join(folder, name), text));
}

function writing(folder: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === "ENOTDIR" || code === "EEXIST" ? "a file stands where a folder is needed" : message;
    throw new CannotRun(`The report cannot be written in ${folder}: ${cause}.`);
  }
}

/** From a report's folder, its report.json, or the saved output of `--json`. */
export function readEarlierReport(path: string) {
  let file = path;
  let parsed: ReturnType<typeof parseReport>;
  try {
    if (statSync(path).isDirectory()) file = join(path, JSON_REPORT);
    parsed = parseReport(textOf(readFileSync(file)).text);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    parsed = { fault: code === "ENOENT" ? "it does not exist" : message };
  }
  if ("verdicts" in parsed) return parsed.verdicts;
  throw new CannotRun(
    `Cannot compare with ${file}: ${parsed.fault}. --against takes a folder that --report wrote, or its ${JSON_REPORT}.`,
  );
}
