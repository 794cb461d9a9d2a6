import { readFileSync, statSync } from "node:fs";
import { userInfo } from "node:os";
import { createInterface } from "node:readline";
import { Command, Option } from "commander";
import {
  type DrafterPorts,
  type ModelDraftDecision,
  ModelDraftRefused,
  ModelDrafts,
  modelDraftOutline,
  modelDraftText,
} from "#drafter";
import { LIMITS, listTenants } from "#flow";
import { capabilityOf } from "#model";
import type { ModelDraftView } from "#protocol";
import { CannotRun } from "../cannot-run.ts";
import { askDecision } from "../draft/ask-decision.ts";
import { isInStore, openTarget } from "../draft/open-target.ts";
import { Models } from "../models/models.ts";
import { acceptOption, type CommonOptions, rootOption } from "../options.ts";
import { readSettings } from "../settings/settings.ts";
import { now, openStores, type Stores } from "../stores.ts";
import { withFile } from "../with-file.ts";

interface Options extends CommonOptions {
  readonly tenant?: string;
  readonly from?: string[];
  readonly replace?: boolean;
  readonly resume?: string;
  readonly approve?: string | true;
  readonly accept?: string[];
  readonly reject?: boolean;
  readonly changes?: string;
  readonly confirmRule?: string[];
  readonly rejectRule?: string[];
  readonly list?: boolean;
  readonly interactive?: boolean;
}

const STEPS = {
  draft: "The model is drafting…",
  teach: "The model is writing examples…",
  check: "Checking and testing…",
  write: "Writing…",
};

const option = (flags: string, help: string, ...conflicts: string[]) => new Option(flags, help).conflicts(conflicts);

export const command = new Command("draft")
  .description("have the model draft a flow, or a change to one, for you to approve")
  .argument("[description]", "what the chat should ask and advise, or what should change")
  .option("--tenant <name>", "the tenant to change or create (default: a new one)")
  .addOption(option("--from <files...>", "notes, or a table of products or FAQs", "resume", "list"))
  .addOption(option("--replace", "draft a new flow in place of the tenant's own", "resume", "list"))
  .addOption(option("--resume <id>", "show a draft again, or go on with one that was cut short", "list"))
  .addOption(option("--approve [hash]", "check it and write it; with a hash, only if it is still that", "reject"))
  .addOption(option("--reject", "end it, and write nothing", "changes"))
  .addOption(option("--changes <text>", "have the model change it", "approve"))
  .addOption(option("--confirm-rule <ids...>", "confirm these of its proposed safety rules", "reject"))
  .addOption(option("--reject-rule <ids...>", "leave these of its proposed safety rules out", "reject"))
  .addOption(acceptOption())
  .option("--list", "list the drafts")
  .addOption(option("--interactive", "ask for decisions even where there is no terminal", "json"))
  .option("--json", "print the draft as JSON, and ask nothing")
  .addOption(rootOption())
  .action(async (description: string | undefined, options: Options) => {
    const { resume, list, approve, reject, changes, confirmRule, rejectRule } = options;
    if ((description === undefined) !== Boolean(resume || list)) {
      throw new CannotRun('Give one of: a "description" (before any --from), --resume ID, --list.');
    }
    if (!resume && (approve || reject || confirmRule || rejectRule || changes !== undefined)) {
      throw new CannotRun("A decision needs --resume ID: a draft is seen before it is approved.");
    }
    if (changes?.trim() === "") throw new CannotRun("--changes needs to say what should change.");
    const settings = readSettings(options.root);
    const stores = await openStores(settings);
    const [drafts, models] = [new ModelDrafts(stores.objects, now), new Models(settings)];
    try {
      if (list) await listDrafts(drafts, options);
      else await work(stores, drafts, models, description, { ...options, root: settings.root });
    } catch (error) {
      throw error instanceof ModelDraftRefused ? new CannotRun(error.message) : error;
    } finally {
      await Promise.all([stores.close(), models.close()]);
    }
  });

async function listDrafts(drafts: ModelDrafts, { tenant, json }: Options) {
  const items = await drafts.list(tenant);
  const lines = items.map(
    ({ id, status, updated_at, description }) =>
      `${id}  ${status.padEnd(8)}  ${updated_at.slice(0, 10)}  ${description.replace(/[\s\p{Cc}]+/gu, " ").slice(0, 60)}`,
  );
  console.log(json ? JSON.stringify({ items }, null, 2) : lines.join("\n") || "There are no drafts.");
}

async function work(
  stores: Stores,
  drafts: ModelDrafts,
  models: Models,
  description: string | undefined,
  options: Options,
) {
  const { root, resume, json, replace } = options;
  const tenant = resume ? ModelDrafts.tenantOf(resume) : (options.tenant ?? (await newTenant(stores, root)));
  // Read first, since an id that is no draft's names no tenant either.
  const resumed = resume === undefined ? undefined : await drafts.read(tenant, resume);
  if (resumed?.editor)
    throw new CannotRun(`This draft is for the editor of "${resumed.editor}". Decide on it in the console.`);
  const { target, model: choice, isLive, unpublished } = await openTarget(stores, root, tenant);
  const asks = options.interactive || (!json && process.stdin.isTTY && process.stdout.isTTY);
  // Not as a terminal, so that Ctrl-C stays a signal.
  const input = asks ? createInterface({ input: process.stdin, terminal: false }) : undefined;
  const lines = input?.[Symbol.asyncIterator]();
  const ask = async (question: string): Promise<string | undefined> => {
    process.stdout.write(`${question} `);
    return (await lines?.next())?.value?.trim();
  };
  const stopping = new AbortController();
  process.once("SIGINT", () => {
    stopping.abort();
    input?.close();
  });
  const openModel = async () => models.for(choice);
  const ports: DrafterPorts = {
    target,
    model: () => openModel().finally(() => models.loaded()),
    signal: stopping.signal,
    onStep: (step) => console.error(STEPS[step]),
  };
  const finish = ({ id, done }: { id: string; done: Promise<ModelDraftView> }) =>
    done.catch((error) => {
      throw stopping.signal.aborted ? new CannotRun(`Stopped. To go on: senda draft --resume ${id}`) : error;
    });
  const decide = async (id: string, decision: ModelDraftDecision) =>
    finish(await drafts.decide(tenant, id, decision, user(), ports));

  try {
    let draft: ModelDraftView;
    if (resumed) {
      draft = resumed;
      const { confirmRule: confirm, rejectRule: reject, approve } = options;
      const hash = typeof approve === "string" ? approve : (draft.hash ?? "");
      if (confirm || reject) draft = await decide(draft.id, { action: "rules", hash, confirm, reject });
      draft = await decide(draft.id, decisionOf(options, draft));
    } else {
      const from = (options.from ?? []).map(readGiven);
      const model = await openModel();
      if (capabilityOf(model) === "none")
        throw new CannotRun("Drafting needs a model. Set SENDA_MODEL; see docs/running/models.md.");
      if (capabilityOf(model) === "small") {
        console.error(
          `The model "${model.id}" is too small to draft well. It can take ten minutes or more a try, and may end ` +
            "with no usable flow. Set SENDA_MODEL to a hosted model, or start from `senda init`.",
        );
        if (asks && !/^y/i.test((await ask("Try it anyway? [y/N]")) ?? "")) return;
      }
      const run = await drafts.start({ tenant, description: description ?? "", from, replace, unpublished }, ports);
      console.error(`Draft ${run.id}, for the tenant "${tenant}".`);
      draft = await finish(run);
    }
    for (;;) {
      console.log(json ? JSON.stringify({ ...draft, map: modelDraftOutline(draft) }, null, 2) : modelDraftText(draft));
      const decision = asks && draft.status === "waiting" && (await askDecision(ask, draft));
      if (!decision) break;
      draft = await decide(
        draft.id,
        decision.action === "approve" ? { ...decision, accept: options.accept } : decision,
      );
    }
    if (!json) console.log(nextSteps(draft, isLive));
    // A script must be able to tell an approval that wrote nothing.
    process.exitCode = draft.status === "failed" || (options.approve && draft.status !== "written") ? 1 : 0;
  } finally {
    input?.close();
  }
}

function decisionOf({ approve, accept, reject, changes }: Options, { hash }: ModelDraftView): ModelDraftDecision {
  if (approve) return { action: "approve", hash: approve === true ? (hash ?? "") : approve, accept };
  if (changes) return { action: "changes", hash: hash ?? "", text: changes };
  return { action: reject ? "reject" : "continue" };
}

function nextSteps({ id, tenant, status, hash, rules, expires_at }: ModelDraftView, isLive: boolean): string {
  if (status === "written" && isLive)
    return `It is live. "${tenant}" has no files here; \`senda pull ${tenant}\` writes them.`;
  if (status === "written") return `Try it with \`senda chat ${tenant}\`, and serve it with \`senda serve\`.`;
  if (status !== "waiting") return "";
  const isOpen = rules.some(({ verdict }) => !verdict);
  const first = isOpen ? ["--confirm-rule ID", "--reject-rule ID"] : [`--approve ${hash}`];
  const choices = [...first, '--changes "…"', "--reject"].map((flag) => `  senda draft --resume ${id} ${flag}`);
  const fate = isLive ? `"${tenant}" has no files here, so approving publishes it.` : "Nothing is written yet.";
  return [`\n${fate} The draft waits until ${expires_at.slice(0, 10)}:`, ...choices].join("\n");
}

async function newTenant(stores: Stores, root: string): Promise<string> {
  const taken = (await listTenants(root)).map((name) => name.toLowerCase());
  let name = "shop";
  for (let n = 2; taken.includes(name) || (await isInStore(stores, name)); n++) name = `shop-${n}`;
  return name;
}

const readGiven = (name: string) =>
  withFile(`read ${name}`, () => {
    if (statSync(name).size > LIMITS.fileBytes) throw new Error("it is larger than 5 MB");
    return { name, bytes: readFileSync(name) };
  });

/** A container's user may have no name. */
function user(): string {
  try {
    return userInfo().username;
  } catch {
    return "terminal";
  }
}
