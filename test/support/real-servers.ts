import { type ChildProcess, execFileSync, type SpawnOptions, spawn } from "node:child_process";
import { randomInt, randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { s3Objects } from "#store";
import { scratchFolder } from "./serve.ts";

export const TOOLS = process.env.SENDA_TEST_TOOLS || join(homedir(), ".cache/senda/tools");

const running = new Map<ChildProcess, NodeJS.Signals>();
process.prependOnceListener("exit", () => {
  for (const [child, signal] of running) child.kill(signal);
});

export function findProgram(name: string, folders: string[]): string {
  const paths = [...folders, ...(process.env.PATH ?? "").split(delimiter)].map((folder) => join(folder, name));
  const found = paths.find((path) => existsSync(path));
  if (!found) throw new Error(`${name} is not in ${folders.join(", ")} or on PATH. .ci/run installs it.`);
  return found;
}

/** From below the range of outgoing connections, one of which could take the port while its server is down. */
export async function freePorts(count: number): Promise<number[]> {
  const ports = new Set<number>();
  while (ports.size < count) {
    const port = randomInt(20_000, 32_000);
    const probe = createServer().listen(port, "127.0.0.1");
    await once(probe, "listening").then(
      () => ports.add(port),
      () => {},
    );
    await new Promise((resolve) => probe.close(resolve));
  }
  return [...ports];
}

/** Starts a server and waits until `probe` passes. Gives the way to end it, with `signal`. */
export async function launch(
  [program, ...args]: string[],
  options: SpawnOptions,
  signal: NodeJS.Signals,
  probe: () => unknown,
) {
  const child = spawn(program as string, args, { env: { PATH: process.env.PATH }, ...options, stdio: "pipe" });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (log = (log + chunk).slice(-4_000)));
  running.set(child, signal);
  const exited = once(child, "exit").finally(() => running.delete(child));
  const end = async () => {
    child.kill(signal);
    await exited;
  };
  for (const deadline = Date.now() + 90_000; ; await sleep(100)) {
    try {
      await probe();
      return end;
    } catch (error) {
      if (running.has(child) && Date.now() < deadline) continue;
      await end();
      throw new Error(`${program} did not come up: ${error}\n${log}`);
    }
  }
}

/**
 * A real S3 server, SeaweedFS, with a bucket that is ready for writes. It locks each key for a write, and a
 * writer that finds the lock taken sleeps, longer each time: six racing writers can take 18 seconds, and twelve over a minute.
 */
export async function startS3() {
  const weed = findProgram("weed", [join(TOOLS, "seaweedfs/bin")]);
  const folder = scratchFolder();
  const [accessKey, secretKey] = [randomUUID(), randomUUID()];
  const identities = [
    { name: "senda", credentials: [{ accessKey, secretKey }], actions: ["Admin", "Read", "Write", "List"] },
  ];
  writeFileSync(join(folder, "s3.json"), JSON.stringify({ identities }));
  const listeners = ["s3", "master", "volume", "filer"].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const ports = await freePorts(listeners.length);
  const endpoint = `http://127.0.0.1:${ports[0]}`;

  /** Settings for an empty store of its own in the same bucket. Pass a fault proxy's endpoint to go through it. */
  const freshEnv = (through = endpoint) => ({
    SENDA_STORE: `s3://senda/${randomUUID()}`,
    AWS_ENDPOINT_URL: through,
    AWS_REGION: "us-east-1",
    AWS_ACCESS_KEY_ID: accessKey,
    AWS_SECRET_ACCESS_KEY: secretKey,
    AWS_EC2_METADATA_DISABLED: "true",
  });
  process.env.AWS_EC2_METADATA_DISABLED = "true";

  const command = [
    ...[weed, "server", `-dir=${folder}`, "-ip=127.0.0.1", "-ip.bind=127.0.0.1"],
    ...["-master.telemetry=false", "-master.peers=none", "-master.volumeSizeLimitMB=64"],
    ...["-volume.max=64", "-volume.minFreeSpace=100MiB", `-filer.localSocket=${folder}/filer.sock`],
    ...["-s3", "-s3.port.iceberg=0", `-s3.config=${folder}/s3.json`, `-s3.localSocket=${folder}/s3.sock`],
    ...listeners.map((listener, at) => `-${listener}=${ports[at]}`),
  ];
  const probe = s3Objects({ url: "s3://senda", variables: freshEnv(), createBucket: true });
  const env = { PATH: process.env.PATH, TMPDIR: folder };
  const stop = await launch(command, { cwd: folder, env }, "SIGKILL", async () => {
    await probe.get("ready");
    // A new server may take one write and then hold all others for 15 seconds, while its master warms up.
    for (let write = 0; write < 3; write++) {
      await probe.put("ready", Buffer.from("ready"));
      await sleep(300);
    }
  }).finally(() => probe.close());
  return { env: freshEnv(), freshEnv, endpoint, stop };
}

/** A real PostgreSQL server with one empty database. */
export async function startPostgres() {
  const debian = "/usr/lib/postgresql";
  const versions = existsSync(debian) ? readdirSync(debian).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [...versions.map((version) => join(debian, version, "bin")), join(TOOLS, "postgresql/bin")];
  const [initdb, postgres] = [findProgram("initdb", folders), findProgram("postgres", folders)];
  const folder = scratchFolder();
  const [data, passwordFile, password] = [join(folder, "data"), join(folder, "password"), randomUUID()];
  writeFileSync(passwordFile, password);
  // It will not run as root.
  const nobody = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;
  if (nobody) for (const path of [folder, passwordFile]) chownSync(path, nobody.uid, nobody.gid);
  const options = { cwd: folder, env: { PATH: process.env.PATH }, ...nobody };
  const setUp = ["-U", "senda", "-E", "UTF8", "--auth=scram-sha-256", `--pwfile=${passwordFile}`, "--no-sync"];
  execFileSync(initdb, ["-D", data, ...setUp], options);

  const [port] = await freePorts(1);
  const urlOf = (database: string) => `postgres://senda:${password}@127.0.0.1:${port}/${database}`;
  async function execute(statement: string, url = urlOf("senda")) {
    const client = new pg.Client(url).on("error", () => {});
    await client.connect();
    return (await client.query(statement).finally(() => client.end())).rows;
  }
  const administer = (statement: string) => execute(statement, urlOf("postgres"));

  const command = [postgres, "-D", data, "-p", String(port), "-h", "127.0.0.1", "-k", "", "-c", "fsync=off"];
  // SIGQUIT is a crash, but one that takes the server's children with it.
  const start = () => launch(command, options, "SIGQUIT", () => administer("select 1"));
  let end = await start();
  await administer("create database senda");
  return {
    url: urlOf("senda"),
    data,
    execute,
    /** Takes TLS from now on, with a certificate that no authority has signed. Gives that certificate's file. */
    async secure() {
      const subject = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=DNS:localhost"];
      const files = ["-keyout", join(data, "server.key"), "-out", join(data, "server.crt")];
      const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"];
      execFileSync(findProgram("openssl", []), ["req", "-x509", ...key, ...subject, ...files], {
        ...options,
        stdio: "ignore",
      });
      await administer("alter system set ssl = on");
      await administer("select pg_reload_conf()");
      return join(data, "server.crt");
    },
    /** A real PgBouncer in front, in transaction mode. */
    async pooled() {
      const [own] = await freePorts(1);
      writeFileSync(join(folder, "users"), `"senda" "${password}"`);
      const settings = [
        ...["[databases]", `senda = host=127.0.0.1 port=${port}`, "[pgbouncer]", "pool_mode = transaction"],
        ...["listen_addr = 127.0.0.1", `listen_port = ${own}`, "unix_socket_dir =", "default_pool_size = 2"],
        ...["auth_type = scram-sha-256", `auth_file = ${join(folder, "users")}`],
      ];
      writeFileSync(join(folder, "pgbouncer.ini"), settings.join("\n"));
      const url = urlOf("senda").replace(`:${port}/`, `:${own}/`);
      const bouncer = [findProgram("pgbouncer", ["/usr/sbin"]), join(folder, "pgbouncer.ini")];
      return { url, stop: await launch(bouncer, options, "SIGKILL", () => execute("select 1", url)) };
    },
    stop: () => end(),
    /** Crashes the server. Its data stays for `resume`, on the same port. */
    halt: () => end(),
    async resume() {
      await end();
      end = await start();
    },
    /** Drops the database under its clients and makes an empty one. */
    async wipe() {
      await administer("drop database senda with (force)");
      await administer("create database senda");
    },
  };
}

export type S3Server = Awaited<ReturnType<typeof startS3>>;
export type PostgresServer = Awaited<ReturnType<typeof startPostgres>>;
