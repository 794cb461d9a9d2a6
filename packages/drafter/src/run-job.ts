import { compilesQuickly, type Sources, sizeOfSources } from "#flow";
import { pooledJobs } from "#pool";
import { ModelDraftRefused } from "./errors.ts";
import { briefOf, build, cautionsBetween, firstState } from "./jobs.ts";
import type { GivenFile } from "./request/attachments.ts";
import type { Attachment } from "./state.ts";

const JOBS = { briefOf, build, cautionsBetween, firstState };
type Jobs = typeof JOBS;

interface Files {
  readonly before: Sources;
  readonly attachments?: readonly Attachment[];
  readonly after?: Sources | null;
  readonly unpublished?: Sources;
  readonly from?: readonly GivenFile[] | undefined;
}

const inPool = pooledJobs<Jobs>("./jobs", import.meta.url, 120_000);

/** Runs one of the drafter's jobs: in the pool, unless the files are so small that this would take longer. */
export async function runJob<Job extends keyof Jobs>(
  job: Job,
  input: Parameters<Jobs[Job]>[0] & Files,
): Promise<ReturnType<Jobs[Job]>> {
  const { before, attachments = [], from = [], after, unpublished = {} } = input as Files;
  const lengths = [...attachments.map(({ text }) => text.length), ...from.map(({ bytes }) => bytes.length)];
  const largest = Math.max(...[before, after ?? {}, unpublished].map(sizeOfSources));
  if (compilesQuickly(lengths.reduce((sum, length) => sum + length, largest)))
    return JOBS[job](input as never) as ReturnType<Jobs[Job]>;
  return inPool(job, input).catch((error) => {
    throw error.name === "ModelDraftRefused" ? new ModelDraftRefused(error.code, error.causes ?? error.message) : error;
  });
}

/** The protection that `before` has and `after` lacks. Undefined when `after` cannot run. */
export const cautionsOfDraft = (files: { tenant: string; before: Sources; after: Sources }) =>
  runJob("cautionsBetween", files);
