import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { indexContract, indexed } from "../../../../test/support/index-contract.ts";
import { scratchFolder } from "../../../../test/support/serve.ts";
import { openSqlite } from "../open-sqlite.ts";
import { IndexUnavailable } from "../session-index.ts";
import { sqliteIndex } from "./sqlite-index.ts";

const newFile = () => join(scratchFolder(), "index.db");

indexContract(() => {
  const file = newFile();
  return {
    open: () => sqliteIndex(file),
    execute(statement) {
      const db = openSqlite(file, 1, "NORMAL");
      db.exec(statement);
      db.close();
    },
  };
});

it("names a file that is no database, and works once that is gone", async () => {
  const file = newFile();
  writeFileSync(file, "some words ".repeat(500));
  const index = sqliteIndex(file);
  await expect(index.state()).rejects.toThrow(IndexUnavailable);
  await expect(index.state()).rejects.toThrow(file);
  rmSync(file);
  expect((await index.state()).built).toBe(false);
  await index.close();
});

it("fails while another process holds the file, and not afterwards", async () => {
  const file = newFile();
  const index = sqliteIndex(file);
  await index.count("k", new Date());
  const holder = openSqlite(file, 1, "NORMAL");
  holder.exec("BEGIN IMMEDIATE");
  await expect(index.put([indexed("a")])).rejects.toThrow(IndexUnavailable);
  await expect(index.count("k", new Date())).rejects.toThrow(IndexUnavailable);
  holder.exec("COMMIT");
  await index.reset();
  await index.put([indexed("b")]);
  expect(holder.prepare("SELECT session_id FROM senda_sessions").all()).toEqual([{ session_id: "b" }]);
  expect(await index.count("k", new Date())).toBe(2);
  await index.close();
});
