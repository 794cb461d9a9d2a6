import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { BUILT, CHECKOUT, scratchFolder } from "../support/serve.ts";
import { SHOP, writeProject } from "../support/shop.ts";
import { ANSWERS, converse, launchSenda } from "./load.ts";
import { alternate, milliseconds, type Ratio } from "./measure.ts";

const LAST_RELEASE = "893be21";
const CONVERSATIONS = 500;

/** Builds the last release from this clone's history, on today's dependencies. */
function buildRelease(): string {
  const folder = scratchFolder();
  const archive = execFileSync("git", ["archive", LAST_RELEASE], { cwd: CHECKOUT, maxBuffer: 2 ** 28 });
  execFileSync("tar", ["-x", "-C", folder], { input: archive });
  symlinkSync(join(CHECKOUT, "node_modules"), join(folder, "node_modules"));
  execFileSync(process.execPath, ["-e", 'import("./scripts/build.js").then(({ build }) => build())'], { cwd: folder });
  return folder;
}

const commandIn = (checkout: string) => join(checkout, relative(CHECKOUT, BUILT));

async function buttons(released: string): Promise<Ratio> {
  const messages = ANSWERS.map((answers) => ({ answers }));
  const servers = await Promise.all(
    [CHECKOUT, released].map((checkout) => launchSenda(writeProject({ shop: SHOP }), {}, commandIn(checkout))),
  );
  const [today, before] = servers.map(({ url, settled }) => async () => {
    const ms = await milliseconds(() => converse(url, CONVERSATIONS, messages).then(settled));
    return (CONVERSATIONS * (messages.length + 1) * 1000) / ms;
  });
  // The first rounds warm them up.
  await alternate(2, today, before);
  const rates = await alternate(15, today, before);
  await Promise.all(servers.map(({ stop }) => stop()));
  return { name: "button turns, against the last release", unit: "turns/s", atLeast: 0.95, ...rates };
}

async function tests(released: string): Promise<Ratio> {
  const env = { HOME: scratchFolder(), SENDA_MODEL: "none" };
  const run = (cwd: string) => () =>
    milliseconds(() => execFileSync(process.execPath, [commandIn(cwd), "test", "jardin"], { cwd, env }));
  const times = await alternate(5, run(CHECKOUT), run(released));
  return { name: "senda test jardin, against the last release", unit: "ms", atMost: 3, ...times };
}

export default async function (): Promise<Ratio[]> {
  const released = buildRelease();
  return [await buttons(released), await tests(released)];
}
