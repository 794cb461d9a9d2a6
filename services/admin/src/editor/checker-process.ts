import { TableError } from "#flow";
import { JOBS } from "./jobs.ts";

// The process that checker.ts starts. It ends by itself when its parent does.
process.on("message", ({ job, input }: { job: keyof typeof JOBS; input: never }) => {
  try {
    process.send?.({ result: JOBS[job](input) });
  } catch (error) {
    process.send?.(error instanceof TableError ? { refusal: error.message } : { error });
  }
});
