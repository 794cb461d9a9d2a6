import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parse } from "dotenv";
import { z } from "zod";
import { CannotRun } from "./cannot-run.ts";

type Variables = Readonly<Record<string, string | undefined>>;

const httpUrl = z.url({ protocol: /^https?$/, error: "must be an http or https address" });
const secret = z.string().min(16, "must be at least 16 characters long");
const count = z.coerce.number({ error: "must be a number" }).int("must be a whole number").positive("must be above 0");

const toggle = z.stringbool({ error: "must be on or off" });

const Schema = z.object({
  SENDA_DATA_DIR: z.string().optional(),
  SENDA_MODEL: z.string().optional(),
  SENDA_MODEL_BASE_URL: httpUrl.optional(),
  SENDA_MODEL_API_KEY: z.string().optional(),
  SENDA_MODEL_TIMEOUT_MS: count.max(3_600_000, "must be at most an hour").optional(),
  SENDA_MODEL_CACHE: z.string().optional(),
  SENDA_SECRET: secret.optional(),
  SENDA_STORE: z
    .string()
    .regex(/^(embedded|s3:\/\/[^/\s]+(\/.*)?)$/, "must be s3://bucket/prefix or embedded")
    .optional(),
  SENDA_CREATE_BUCKET: toggle.default(false),
  SENDA_DATABASE_URL: z
    .string()
    .regex(/^(embedded$|postgres(ql)?:\/\/)/, "must be a postgres:// address or embedded")
    .optional(),
  SENDA_INTERNAL_SECRET: z.string().optional(),
  SENDA_ADMIN_TOKEN: z.string().optional(),
  SENDA_GRAPH_URL: httpUrl.optional(),
  SENDA_ORCHESTRATOR_URL: httpUrl.optional(),
  SENDA_REVIEWER_URL: httpUrl.optional(),
  SENDA_PUBLIC_URL: httpUrl.optional(),
  SENDA_RATE_LIMIT: toggle.default(true),
  SENDA_TRUST_PROXY: z.string().optional(),
  SENDA_LOG_LEVEL: z
    .enum(["debug", "info", "warn", "error", "silent"], "must be debug, info, warn, error or silent")
    .default("info"),
});

export type Settings = z.infer<typeof Schema> & {
  readonly root: string;
  readonly dataDir: string;
  readonly modelCache: string;
  /** The project's .env alone. */
  readonly dotenv: Variables;
  /** The environment, over the project's .env. */
  readonly variables: Variables;
};

/** Reads the environment and the project's .env. A variable that is set to nothing counts as unset. */
export function readSettings(rootOption: string, environment: Variables = process.env): Settings {
  const root = resolve(rootOption);
  const dotenv = filled(readDotenv(join(root, ".env")));
  const shell = filled(environment);
  const variables = { ...dotenv, ...shell };
  const result = Schema.safeParse(variables);
  if (!result.success) {
    throw new CannotRun(result.error.issues.map(({ path, message }) => `${path.join(".")} ${message}.`).join("\n"));
  }
  /** A path is relative to where it was written: the shell's folder, or the project's. */
  const path = (name: string, fallback: string) => resolve(shell[name] ? "." : root, variables[name] ?? fallback);
  return {
    ...result.data,
    root,
    dotenv,
    variables,
    dataDir: path("SENDA_DATA_DIR", ".senda"),
    modelCache: path("SENDA_MODEL_CACHE", join(homedir(), ".cache", "senda", "models")),
  };
}

function readDotenv(file: string): Variables {
  try {
    const bytes = readFileSync(file);
    // PowerShell's `>` writes UTF-16.
    const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
    return parse(new TextDecoder(encoding).decode(bytes));
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return {};
    throw new CannotRun(`${file} cannot be read: ${(error as Error).message}`);
  }
}

const filled = (variables: Variables) =>
  Object.fromEntries(Object.entries(variables).filter(([, value]) => value?.trim()));
