import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sqliteObjects } from "#store";
import { CONSOLE_ENV } from "./console.ts";
import { call } from "./customer.ts";
import { runSenda, scratchFolder, startServer } from "./serve.ts";
import { writeProject } from "./shop.ts";

/**
 * What a release stored (`objects`), what it showed of each conversation (`shown`), and its time, secret and
 * tenant.yaml (`setting`). The release itself wrote them, so they are never edited.
 */
export const fixtureOf = (release: string, name: "objects" | "shown" | "setting") =>
  JSON.parse(readFileSync(new URL(`../fixtures/released/${release}/${name}.json`, import.meta.url), "utf8"));

/** A new data folder that holds what a release stored, and today's commands over it. */
export async function releasedShop(release: string, more: Record<string, string> = {}) {
  const [setting, shown] = [fixtureOf(release, "setting"), fixtureOf(release, "shown")];
  const [dataDir, root] = [scratchFolder(), writeProject({ shop: { "tenant.yaml": setting["tenant.yaml"] } })];
  // The clock goes on from when the release stopped, or reminders would fall due as the fixtures grow old.
  const secondsAgo = Math.floor((Date.now() - Date.parse(setting.at)) / 1000);
  const env = {
    ...CONSOLE_ENV,
    NODE_OPTIONS: `--import=${new URL("shifted-clock.js", import.meta.url)}`,
    CLOCK_SHIFT_MS: String(-secondsAgo * 1000),
    SENDA_DATA_DIR: dataDir,
    SENDA_SECRET: setting.secret,
    SENDA_RATE_LIMIT: "off",
    ...more,
  };
  async function withStore<T>(work: (store: ReturnType<typeof sqliteObjects>) => Promise<T>) {
    const store = sqliteObjects(join(dataDir, "objects.db"));
    return work(store).finally(() => store.close());
  }
  await withStore(async (store) => {
    for (const [key, text] of Object.entries(fixtureOf(release, "objects"))) await store.put(key, Buffer.from(text));
  });
  const senda = (...args: string[]) => runSenda([...args, "--root", root], { env });
  const keyOf = (name: string) => `tenants/shop/sessions/${shown[name].id}.json`;

  return {
    secondsAgo,
    /** The document of the conversation that has this name in `shown`. */
    read: (name: string) => withStore(async (store) => String((await store.get(keyOf(name)))?.body)),
    write: (name: string, text: string) => withStore((store) => store.put(keyOf(name), Buffer.from(text))),
    async audit() {
      const { code, stdout } = await senda("audit", "--json");
      return { code, ...JSON.parse(stdout) };
    },
    async serve() {
      const pulled = await senda("pull", "shop");
      if (pulled.code !== 0) throw new Error(pulled.stderr);
      const server = await startServer({ root, dataDir, env });
      const asStaff = (method: string, path: string, body?: object) =>
        call(method, `${server.url}/v1/admin/tenants/shop${path}`, body, {
          authorization: `Bearer ${env.SENDA_ADMIN_TOKEN}`,
        });
      function conversation(name: string) {
        const { id, token } = shown[name];
        const asCustomer = (method: string, path = "", body?: object) =>
          call(method, `${server.url}/v1/tenants/shop/sessions/${id}${path}`, body, {
            authorization: `Bearer ${token}`,
          });
        return {
          resume: () => asCustomer("GET"),
          send: (message: object) => asCustomer("POST", "/messages", { message_id: crypto.randomUUID(), ...message }),
          detail: async () => (await asStaff("GET", `/sessions/${id}`)).body,
          staff: (action: string, body = {}) => asStaff("POST", `/sessions/${id}/${action}`, body),
        };
      }
      return { ...server, conversation, inbox: async () => (await asStaff("GET", "/sessions")).body };
    },
  };
}
