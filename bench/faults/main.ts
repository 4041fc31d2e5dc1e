import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import postgres from "postgres";
import { checkService, runChecks } from "./checks.ts";
import { Cluster } from "./cluster.ts";
import { type Drill, FAULTS, type Fault, LOCAL_SERVERS, startTogether, untilRecovered } from "./faults.ts";
import { Ledger } from "./ledger.ts";
import { startLoad } from "./load.ts";
import { Outside } from "./outside.ts";
import { Report } from "./report.ts";
import { until } from "./until.ts";

const ROUNDS = 6;
const DATABASE = "drill";
/** Set for the run that has servers of its own, so that the drill never fails any that it did not start. */
const ON_OWN_SERVERS = "ERRATA_DRILL_ON_OWN_SERVERS";

const flag = { type: "boolean" } as const;
const { values: options } = parseArgs({
  options: { short: flag, pgbouncer: flag, owner: flag, json: { type: "string" } },
});
const report = new Report();

if (process.env[ON_OWN_SERVERS]) {
  await run();
  if (options.json) report.save(options.json);
  // Stories that were waiting on a service that never came back are not seen out.
  process.exit(report.hasFailures ? 1 : 0);
} else {
  const switches = (["pgbouncer", "owner"] as const).filter((name) => options[name]).map((name) => `--${name}`);
  const again = [...switches, process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const env = { ...process.env, [ON_OWN_SERVERS]: "1" };
  const { status, error } = spawnSync(LOCAL_SERVERS, again, { env, stdio: "inherit" });
  if (error) throw error;
  process.exitCode = status ?? 1;
}

async function run(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "errata-faults-"));
  const outside = new Outside();
  await outside.open();
  const cluster = new Cluster(inDrillDatabase(process.env.APP_DATABASE_URL), outside, folder);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => cluster.close().then(() => process.exit(1)));
  const sql = postgres(await createDatabase(), { max: 2, backoff: () => 0.1, onnotice: () => {} });
  try {
    const drill = { cluster, outside, ledger: new Ledger(), sql };
    const checks = (await drillThrough(drill)) ? await runChecks(drill) : [];
    console.log();
    for (const check of [...checks, ...checkService(drill)]) report.addCheck(check);
  } finally {
    await cluster.close();
    outside.close();
    if (report.hasFailures) console.log(`\nThe processes' logs are in ${folder}`);
    else rmSync(folder, { recursive: true });
  }
}

function inDrillDatabase(serverUrl = ""): string {
  return Object.assign(new URL(serverUrl), { pathname: DATABASE }).href;
}

/** Returns the superuser's URL for it. */
async function createDatabase(): Promise<string> {
  const { DATABASE_URL = "", APP_DATABASE_URL = "" } = process.env;
  const server = postgres(DATABASE_URL, { max: 1 });
  await server`create database ${server(DATABASE)} owner ${server(new URL(APP_DATABASE_URL).username)}`;
  await server.end();
  return inDrillDatabase(DATABASE_URL);
}

/** False if it was cut short by a fault that the service did not recover from. */
async function drillThrough(drill: Drill): Promise<boolean> {
  const step = (fault: Fault) => endures(drill, fault);
  if (!(await step({ name: "start four processes at once on an empty database", strike: startTogether }))) return false;

  const stopLoad = await startLoad(drill);
  for (let round = 0; round < (options.short ? 1 : ROUNDS); round++) {
    for (const fault of FAULTS) {
      const strike = () => fault.strike(drill, round).then(() => untilRecovered(drill));
      if (!(await step({ ...fault, strike }))) return false;
    }
  }
  return step({
    name: "stop the load, and let every job end by itself",
    async strike() {
      await stopLoad();
      await until("no job was left", async () => (await drill.sql`select from jobs limit 1`).length === 0);
    },
  });
}

/** Reports how the service took a fault. False if it did not recover, so that there is no going on. */
async function endures(drill: Drill, { name, mayFailRequests, strike }: Fault): Promise<boolean> {
  const startedAt = performance.now();
  const requestsBefore = drill.ledger.requests;
  const stuck = await strike(drill, 0).then(
    () => [],
    (error: Error) => [error.message],
  );
  const failures = drill.ledger.failures.filter(({ sentAt }) => sentAt >= startedAt);
  const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
  const figures = `${seconds.padStart(5)} s, ${failures.length} of ${drill.ledger.requests - requestsBefore} requests failed`;
  report.add(name, figures, [...stuck, ...(mayFailRequests ? [] : failures.map(({ description }) => description))]);
  return stuck.length === 0;
}
