import { randomBytes } from "node:crypto";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import postgres from "postgres";

const nameOf = (url) => new URL(url).pathname.slice(1);

async function administer(serverUrl, statement) {
  const sql = postgres(serverUrl, { max: 1, onnotice: () => {} });
  try {
    await sql.unsafe(statement);
  } finally {
    await sql.end();
  }
}

/** Tests never touch the database that the URL names. They make their own beside it. */
export async function createDatabase(serverUrl, templateUrl?) {
  const url = new URL(serverUrl);
  url.pathname = `/errata_test_${randomBytes(6).toString("hex")}`;
  await administer(serverUrl, `create database ${nameOf(url)} ${templateUrl ? `template ${nameOf(templateUrl)}` : ""}`);
  return url.href;
}

export function dropDatabase(serverUrl, url) {
  return administer(serverUrl, `drop database ${nameOf(url)} with (force)`);
}

/** A migrated, empty store, as the environment variables that select it. */
export async function copyStore({ scratch, template, serverUrl, redisUrl }) {
  if (serverUrl) {
    const url = await createDatabase(serverUrl, template.DATABASE_URL);
    return { env: { DATABASE_URL: url, REDIS_URL: redisUrl }, remove: () => dropDatabase(serverUrl, url) };
  }
  const folder = mkdtempSync(join(scratch, "store-"));
  cpSync(template.ERRATA_DATA_DIR, folder, { recursive: true });
  return { env: { ERRATA_DATA_DIR: folder }, remove: async () => rmSync(folder, { recursive: true, force: true }) };
}
