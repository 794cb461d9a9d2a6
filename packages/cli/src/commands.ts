import type { Command } from "commander";

/** Loaded on demand: `senda check` should not wait for a web server's imports. */
export const COMMANDS: Record<string, () => Promise<Command>> = {
  init: async () => (await import("./commands/init.ts")).initCommand(),
  serve: async () => (await import("./commands/serve.ts")).serveCommand(),
  chat: async () => (await import("./commands/chat.ts")).chatCommand(),
  check: async () => (await import("./commands/check.ts")).checkCommand(),
  products: async () => (await import("./commands/products.ts")).productsCommand(),
  reindex: async () => (await import("./commands/reindex.ts")).reindexCommand(),
  store: async () => (await import("./commands/store.ts")).storeCommand(),
  backup: async () => (await import("./commands/backup.ts")).backupCommand(),
  restore: async () => (await import("./commands/restore.ts")).restoreCommand(),
  secret: async () => (await import("./commands/secret.ts")).secretCommand(),
  doctor: async () => (await import("./commands/doctor.ts")).doctorCommand(),
  map: async () => (await import("./commands/map.ts")).mapCommand(),
  test: async () => (await import("./commands/test.ts")).testCommand(),
  publish: async () => (await import("./commands/publish.ts")).publishCommand(),
  trial: async () => (await import("./commands/trial.ts")).trialCommand(),
  rollback: async () => (await import("./commands/rollback.ts")).rollbackCommand(),
  pull: async () => (await import("./commands/pull.ts")).pullCommand(),
  audit: async () => (await import("./commands/audit.ts")).auditCommand(),
  user: async () => (await import("./commands/user.ts")).userCommand(),
  notify: async () => (await import("./commands/notify.ts")).notifyCommand(),
  eval: async () => (await import("./commands/eval.ts")).evalCommand(),
  demo: async () => (await import("./commands/demo.ts")).demoCommand(),
  import: async () => (await import("./commands/import.ts")).importCommand(),
  draft: async () => (await import("./commands/draft.ts")).draftCommand(),
};
