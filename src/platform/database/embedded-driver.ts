import { closeSync, existsSync, mkdirSync, openSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { PGlite, type Transaction } from "@electric-sql/pglite";
import { vector } from "@electric-sql/pglite-pgvector";
import { tryLock } from "fs-native-extensions";
import { SetupError } from "../errors.ts";
import type { Logger } from "../log.ts";
import { startAutovacuum } from "./autovacuum.ts";
import type { Driver, Statement } from "./driver.ts";

export async function openEmbedded(dataDir: string, log: Logger): Promise<Driver> {
  const lock = lockFolder(dataDir);
  const folder = join(dataDir, "postgres");
  if (!existsSync(folder)) await initialise(folder);
  const pglite = await PGlite.create(folder, { extensions: { vector } });
  const stopAutovacuum = startAutovacuum(pglite, (error) => log.warn({ error }, "the store was not vacuumed"));

  const query: Driver["query"] = (setup, statement) =>
    pglite.transaction(async (tx) => {
      await tx.exec(withLiterals(setup));
      return send(tx, statement);
    });

  return {
    query,
    lookup: query,
    transaction: (work) => pglite.transaction((tx) => work((statement) => send(tx, statement))),
    async close() {
      await stopAutovacuum();
      await pglite.close();
      closeSync(lock);
    },
  };
}

async function send(tx: Transaction, { text, params, rowMode }: Statement): Promise<unknown[]> {
  // As on a server, a text without parameters may hold several statements.
  const result =
    params.length > 0 ? await tx.query(text, params, { rowMode }) : (await tx.exec(text, { rowMode })).at(-1);
  return result?.rows ?? [];
}

/** PGlite takes six calls to run a statement that has parameters, and one without. A setup's are a role and a uuid. */
function withLiterals({ text, params }: Statement): string {
  return text.replace(/\$(\d)/g, (_, position) => `'${String(params[position - 1]).replaceAll("'", "''")}'`);
}

/** Two processes on one folder would lose writes silently. The kernel frees this lock however its holder ends. */
function lockFolder(dataDir: string): number {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const descriptor = openSync(join(dataDir, "lock"), "a");
  if (tryLock(descriptor)) return descriptor;
  closeSync(descriptor);
  throw new SetupError(
    `${dataDir} is already in use: another Errata process holds its lock. Stop that one, or set ERRATA_DATA_DIR to another folder.`,
  );
}

/** Builds the cluster beside its place, so that a first start that is cut short leaves no half of one. */
async function initialise(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  const pglite = await PGlite.create(draft);
  await pglite.close();
  renameSync(draft, folder);
}
