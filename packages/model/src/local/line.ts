/** Runs jobs one at a time, since a model has one state. */
export interface Line {
  /** Before every job that can wait. */
  next<T>(job: () => Promise<T>): Promise<T>;
  whenIdle<T>(job: () => Promise<T>): Promise<T>;
}

export function line(): Line {
  const urgent: (() => Promise<void>)[] = [];
  const patient: (() => Promise<void>)[] = [];
  let isRunning = false;

  async function run(): Promise<void> {
    isRunning = true;
    while (urgent.length + patient.length > 0) await (urgent.shift() ?? patient.shift())?.();
    isRunning = false;
  }
  const join =
    (queue: typeof urgent) =>
    <T>(job: () => Promise<T>) =>
      new Promise<T>((resolve, reject) => {
        queue.push(() => Promise.resolve().then(job).then(resolve, reject));
        if (!isRunning) void run();
      });
  return { next: join(urgent), whenIdle: join(patient) };
}
