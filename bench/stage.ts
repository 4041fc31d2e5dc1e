import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import postgres from "postgres";
import { packagePath } from "../src/platform/package.ts";
import { type Fact, generateFacts } from "./corpus.ts";
import { ServerProcess } from "./server-process.ts";

/** A process that has just started is slow, which would flatter the growth from a small import to a large one. */
const REHEARSED_ROWS = 3000;
/** Among 100,000 generated subjects, one or two are taken for the rival of another, and held. */
const LEAST_ACTIVE = 0.9999;
/** On, and above what one process can serve. */
const RATE_LIMIT = "2000000";

export interface Tenant {
  /** An admin's. */
  apiKey: string;
  facts: Fact[];
}

interface SharedTenant extends Tenant {
  /** What its one import took. */
  importSeconds: number;
}

/** A throwaway database, and the servers and tenants that scenarios put on it. */
export class Stage {
  readonly databaseUrl: string;
  readonly sql: postgres.Sql;
  readonly #dropDatabase: () => Promise<void>;
  readonly #folder = mkdtempSync(join(tmpdir(), "errata-bench-"));
  readonly #operatorKey = randomBytes(24).toString("hex");
  readonly #tenants = new Map<number, SharedTenant>();
  readonly #processes: ServerProcess[] = [];
  #started = 0;

  private constructor(databaseUrl: string, dropDatabase: () => Promise<void>) {
    this.databaseUrl = databaseUrl;
    this.sql = postgres(databaseUrl, { max: 1, onnotice: () => {} });
    this.#dropDatabase = dropDatabase;
  }

  /** Makes a database beside the one that the URL names, which it leaves alone. */
  static async open(serverUrl: string): Promise<Stage> {
    const name = `errata_bench_${randomBytes(6).toString("hex")}`;
    const server = postgres(serverUrl, { max: 1 });
    await server`create database ${server(name)}`;
    return new Stage(Object.assign(new URL(serverUrl), { pathname: name }).href, async () => {
      await server`drop database ${server(name)} with (force)`;
      await server.end();
    });
  }

  /** Runs Node with these arguments, until the scenario ends. */
  async start(args: string[], env: NodeJS.ProcessEnv = {}): Promise<ServerProcess> {
    const logFile = join(this.#folder, `${++this.#started}.log`);
    const server = await ServerProcess.start(args, { DATABASE_URL: this.databaseUrl, ...env }, logFile);
    this.#processes.push(server);
    return server;
  }

  /** The built server, without a model and otherwise as it comes. Its queue is in the throwaway database too. */
  startErrata(env: NodeJS.ProcessEnv = {}): Promise<ServerProcess> {
    return this.start([packagePath("dist/src/cli/main.js"), "serve"], {
      PORT: "0",
      ERRATA_OPERATOR_KEY: this.#operatorKey,
      ERRATA_RATE_LIMIT: RATE_LIMIT,
      ERRATA_EMBEDDING: "off",
      ERRATA_VERIFIER: "off",
      ...env,
    });
  }

  /** A tenant with this many active corrections, shared by all scenarios. Another process imports them. */
  async tenantWith(size: number): Promise<SharedTenant> {
    const known = this.#tenants.get(size);
    if (known) return known;

    const importer = await this.startErrata();
    const apiKey = await this.createTenant(importer, `${size} corrections`);
    const facts = generateFacts(size);
    await callApi(importer, apiKey, "/v1/import?dryRun", fileOf(facts.slice(0, REHEARSED_ROWS)));
    const file = fileOf(facts);
    const startedAt = performance.now();
    await callApi(importer, apiKey, "/v1/import", file);
    const tenant = { apiKey, facts, importSeconds: (performance.now() - startedAt) / 1000 };
    const { total } = await callApi<{ total: number }>(importer, apiKey, "/v1/corrections?status=active&limit=1");
    if (total < size * LEAST_ACTIVE) throw new Error(`${total} of ${size} imported corrections are active.`);
    await importer.stop();
    // Now, so that autovacuum does not start in the middle of a round.
    await this.sql`vacuum analyze`;

    this.#tenants.set(size, tenant);
    return tenant;
  }

  /** Returns its admin key. */
  async createTenant(server: ServerProcess, name: string): Promise<string> {
    const body = JSON.stringify({ name });
    return (await callApi<{ apiKey: string }>(server, this.#operatorKey, "/v1/tenants", { body })).apiKey;
  }

  async stopProcesses(): Promise<void> {
    await Promise.all(this.#processes.splice(0).map((server) => server.stop()));
  }

  async close(): Promise<void> {
    await this.stopProcesses();
    await this.sql.end();
    await this.#dropDatabase();
    rmSync(this.#folder, { recursive: true });
  }
}

/** A file to import, which puts the corrections into service. */
export function fileOf(facts: readonly Fact[]): { body: string; type: string } {
  const body = facts.map(({ row }) => JSON.stringify({ ...row, status: "active" })).join("\n");
  return { body, type: "application/x-ndjson" };
}

/** For setting up and checking, outside the timed part. With a body, it is a POST. */
export async function callApi<Reply>(
  { url }: ServerProcess,
  apiKey: string,
  path: string,
  { body, type = "application/json" }: { body?: string | Uint8Array; type?: string } = {},
): Promise<Reply> {
  const headers = { "x-api-key": apiKey, "content-type": type };
  const response = await fetch(url + path, { method: body === undefined ? "GET" : "POST", headers, body });
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
  return (await response.json()) as Reply;
}
