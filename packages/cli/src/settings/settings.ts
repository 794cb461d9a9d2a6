import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parse } from "dotenv";
import { z } from "zod";
import { decodeText } from "#flow";
import { isMailbox } from "#protocol";
import { CannotRun } from "../cannot-run.ts";
import { dotenvWarnings } from "./dotenv-warnings.ts";

type Variables = Readonly<Record<string, string | undefined>>;

const httpUrl = z.url({ protocol: /^https?$/, error: "must be an http or https address" }).optional();
const secret = z.string().min(16, "must be at least 16 characters long").optional();
const count = z.coerce.number({ error: "must be a number" }).int("must be a whole number").positive("must be above 0");
const text = z.string().optional();
const toggle = z.stringbool({ error: "must be on or off" });

/** Each description is the setting's entry in `senda serve --help`. */
export const SETTINGS = z.object({
  SENDA_DATA_DIR: text.describe(
    "The embedded store, the index and the generated secret. Default: `.senda` in the project.",
  ),
  SENDA_STORE: z
    .string()
    .regex(/^(embedded|s3:\/\/[^/\s]+(\/.*)?)$/, "must be s3://bucket/prefix or embedded")
    .optional()
    .describe("`s3://bucket/prefix`, with the usual `AWS_*` settings. Default: `embedded`."),
  SENDA_CREATE_BUCKET: toggle.default(false).describe("Makes that bucket if it is missing. Default: `off`."),
  SENDA_DATABASE_URL: z
    .string()
    .regex(/^(embedded$|postgres(ql)?:\/\/)/, "must be a postgres:// address or embedded")
    .optional()
    .describe("PostgreSQL, for the index and shared limits. Default: `embedded`."),
  SENDA_DATABASE_LISTEN_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must be a postgres:// address")
    .optional()
    .describe("The same database with no pooler in between, for LISTEN. Default: `SENDA_DATABASE_URL`."),
  SENDA_SECRET: secret.describe("Signs turns and cookies; the same on every server. Generated for the embedded store."),
  SENDA_OLD_SECRETS: text.describe("Earlier secrets, with commas between. They verify, and sign nothing."),
  SENDA_MODEL: text.describe(
    "`local`, `local:encoder`, `local:<file or hub id>`, `<provider>:<model>`, `auto` or `none`.",
  ),
  SENDA_MODEL_BASE_URL: httpUrl.describe("Any OpenAI-compatible server."),
  SENDA_MODEL_API_KEY: text.describe("The key of that server, or of the provider that `SENDA_MODEL` names."),
  SENDA_MODEL_TIMEOUT_MS: count
    .max(3_600_000, "must be at most an hour")
    .optional()
    .describe("For reading one message."),
  SENDA_MODEL_CACHE: text.describe("Where local models are kept. Default: `~/.cache/senda/models`."),
  SENDA_TRANSCRIBE_URL: httpUrl.describe(
    "Any OpenAI-compatible server of `/audio/transcriptions`. Default: the tenant's provider, if that is OpenAI or Groq, at `SENDA_MODEL_BASE_URL` if that is set.",
  ),
  SENDA_TRANSCRIBE_API_KEY: text.describe("The key of that server. No other key is sent there."),
  SENDA_TRANSCRIBE_MODEL: text.describe("Its model. Default: `whisper-1`. `none` turns all transcription off."),
  SENDA_TRANSCRIBE_TIMEOUT_MS: count
    .max(3_600_000, "must be at most an hour")
    .optional()
    .describe("For one voice note. Default: a minute."),
  SENDA_ADMIN_TOKEN: text.describe("A bearer token for the whole admin API. Unset, none is taken."),
  SENDA_METRICS_TOKEN: secret.describe("A bearer token for `/metrics`, which names tenants only when it has one."),
  SENDA_PUBLIC_URL: httpUrl.describe("The address that people use, for the set-up link and the links in mail."),
  SENDA_CHAT_URL: httpUrl.describe("The same for customers, where the chat is served at another address."),
  SENDA_SMTP_URL: z
    .url({
      protocol: /^smtps?$/,
      error: "must be an address like smtps://user:password@host:465, with / ? # @ in a password percent-encoded",
    })
    .optional()
    .describe("The mail server: `smtp://user:password@host:587`, or `smtps://…:465`."),
  SENDA_MAIL_FROM: z
    .string()
    .refine((from) => isMailbox(/^[^<>\r\n]*<(.*)>$/.exec(from.trim())?.[1] ?? from.trim()), "must be an email address")
    .optional()
    .describe("The sender of mail: `chat@shop.example`, or `Shop <chat@shop.example>`."),
  SENDA_WHATSAPP_API: httpUrl.describe(
    "The Graph API's address, with its version. Default: `https://graph.facebook.com/v23.0`.",
  ),
  SENDA_WHATSAPP_BURST_MS: z.coerce
    .number({ error: "must be a number" })
    .min(0, "must be 0 or more")
    .max(10_000, "must be at most 10000")
    .optional()
    .describe("How long typed words wait for their next part. `0` for scripted customers. Default: `2000`."),
  SENDA_INTERNAL_SECRET: text.describe("Guards the internal API, which is shut without it."),
  SENDA_GRAPH_URL: httpUrl.describe("The internal API of a graph role that runs elsewhere."),
  SENDA_ORCHESTRATOR_URL: httpUrl.describe("The same, for the orchestrator."),
  SENDA_REVIEWER_URL: httpUrl.describe("The same, for the reviewer."),
  SENDA_RATE_LIMIT: toggle.default(true).describe("`off` for load tests. Default: `on`."),
  SENDA_TRUST_PROXY: text.describe("`on` behind one proxy, or their number or addresses. Default: `off`."),
  SENDA_LOG_LEVEL: z
    .enum(["debug", "info", "warn", "error", "silent"], "must be debug, info, warn, error or silent")
    .default("info")
    .describe("`debug`, `info`, `warn`, `error` or `silent`. Default: `info`."),
});

export type Settings = z.infer<typeof SETTINGS> & {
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
  const result = SETTINGS.safeParse(variables);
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
    const text = decodeText(readFileSync(file));
    for (const warning of dotenvWarnings(text, Object.keys(SETTINGS.shape))) console.error(`${file}:${warning}`);
    return parse(text);
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return {};
    throw new CannotRun(`${file} cannot be read: ${(error as Error).message}`);
  }
}

const filled = (variables: Variables) =>
  Object.fromEntries(Object.entries(variables).filter(([, value]) => value?.trim()));

/** Where people reach this installation, else at the process's `own` address. */
export const publicUrlOf = ({ SENDA_PUBLIC_URL }: Settings, own: string) =>
  SENDA_PUBLIC_URL ? new URL(SENDA_PUBLIC_URL).origin : own;
