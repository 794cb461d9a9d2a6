import { randomUUID } from "node:crypto";
import { mkdir, open, rm } from "node:fs/promises";
import { join } from "node:path";
import type { AdminPorts } from "#admin";
import { HttpProblem } from "#http";
import { CannotRun } from "../cannot-run.ts";
import { ImportRefused } from "./export-file.ts";
import { exportTenant } from "./export-tenant.ts";
import { gzipped } from "./gzipped-lines.ts";
import { importTenant } from "./import-tenant.ts";
import type { MovingPorts } from "./travelling.ts";

const CHUNK = 64 * 1024;

/** Exports and imports for the admin API. An upload is read twice, so it waits on the disk, in `folder`. */
export const movingByApi = (ports: MovingPorts, folder: string): AdminPorts["moving"] => ({
  export: (tenant) => gzipped(exportTenant(ports, tenant)),

  async import(upload, by) {
    const path = join(folder, `senda-import-${randomUUID()}`);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const file = await open(path, "wx+", 0o600);
    async function* bytes() {
      for (let position = 0; ; ) {
        const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(CHUNK), position });
        if (bytesRead === 0) return;
        position += bytesRead;
        yield buffer.subarray(0, bytesRead);
      }
    }
    try {
      // With no name, the file ends with this process, however that ends.
      await rm(path);
      for await (const chunk of upload) await file.appendFile(chunk);
      return await importTenant(ports, { name: "The file", bytes }, by);
    } catch (error) {
      if (!(error instanceof CannotRun)) throw error;
      const fault = error instanceof ImportRefused ? error.fault : "export_damaged";
      throw new HttpProblem(fault === "export_name_taken" ? 409 : 422, fault, error.message);
    } finally {
      await file.close();
    }
  },
});
