import { randomBytes } from "node:crypto";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import postgres from "postgres";

const nameOf = (url) => new URL(url).pathname.slice(1);

/** The same database, for a test's own use: not through a pooler or a proxy, and past row-level security. */
export const asSuperuser = (serverUrl, url) => Object.assign(new URL(serverUrl), { pathname: nameOf(url) }).href;

async function administer(serverUrl, statement) {
  const sql = postgres(serverUrl, { max: 1, onnotice: () => {} });
  try {
    await sql.unsafe(statement);
  } finally {
    await sql.end();
  }
}

/**
 * Tests never touch the database that the URL names. They make their own beside it.
 * Returns the URL for Errata, which goes the way of APP_DATABASE_URL if that is set.
 */
export async function createDatabase(serverUrl, templateUrl?) {
  const url = new URL(process.env.APP_DATABASE_URL ?? serverUrl);
  url.pathname = `/errata_test_${randomBytes(6).toString("hex")}`;
  const owner = process.env.APP_DATABASE_URL ? `owner ${url.username}` : "";
  const template = templateUrl ? `template ${nameOf(templateUrl)}` : "";
  await administer(serverUrl, `create database ${nameOf(url)} ${owner} ${template}`);
  return url.href;
}

/** A database cannot be copied while anything is connected to it, as a pooler stays. */
export function dropConnections(serverUrl, url) {
  const ours = `pg_stat_activity where datname = '${nameOf(url)}'`;
  return administer(serverUrl, `select pg_terminate_backend(pid, 5000) from ${ours}`);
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
