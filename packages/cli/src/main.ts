#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { CannotRun } from "./cannot-run.ts";
import { release } from "./installation.ts";

/** Loaded on demand: `senda check` should not wait for a web server's imports. */
const COMMANDS: Record<string, () => Promise<Command>> = {
  init: async () => (await import("./commands/init.ts")).initCommand(),
  serve: async () => (await import("./commands/serve.ts")).serveCommand(),
  chat: async () => (await import("./commands/chat.ts")).chatCommand(),
  check: async () => (await import("./commands/check.ts")).checkCommand(),
  reindex: async () => (await import("./commands/reindex.ts")).reindexCommand(),
  store: async () => (await import("./commands/store.ts")).storeCommand(),
  map: async () => (await import("./commands/map.ts")).mapCommand(),
  test: async () => (await import("./commands/test.ts")).testCommand(),
  publish: async () => (await import("./commands/publish.ts")).publishCommand(),
  rollback: async () => (await import("./commands/rollback.ts")).rollbackCommand(),
  pull: async () => (await import("./commands/pull.ts")).pullCommand(),
  audit: async () => (await import("./commands/audit.ts")).auditCommand(),
  user: async () => (await import("./commands/user.ts")).userCommand(),
  eval: async () => (await import("./commands/eval.ts")).evalCommand(),
  demo: async () => (await import("./commands/demo.ts")).demoCommand(),
  draft: async () => (await import("./commands/draft.ts")).draftCommand(),
};

// LangGraph would send each run, customers' words included, to LangSmith if the shell happened to ask for it.
for (const name of Object.keys(process.env)) if (/^LANG(SMITH|CHAIN)_/.test(name)) delete process.env[name];

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

const program = new Command("senda").description("Guided diagnostic chat").version(release).exitOverride();
const named = Object.entries(COMMANDS).filter(([name]) => name === process.argv[2]);
const overrideExit = (command: Command): Command => {
  command.commands.forEach(overrideExit);
  return command.exitOverride();
};
for (const [, load] of named.length > 0 ? named : Object.entries(COMMANDS))
  program.addCommand(overrideExit(await load()));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    const { IndexUnavailable, StoreUnavailable, UnreadableDocument } = await import("#store");
    const expected = [CannotRun, IndexUnavailable, StoreUnavailable, UnreadableDocument].some(
      (kind) => error instanceof kind,
    );
    // Whatever the command had opened must not keep the process alive.
    process.stderr.write(`senda: ${expected ? (error as Error).message : (error as Error).stack}\n`, () =>
      process.exit(2),
    );
  }
}
