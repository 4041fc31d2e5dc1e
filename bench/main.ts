import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { basename, join } from "node:path";
import { describeFigure, meetsTarget, type Scenario } from "./figure.ts";
import { Stage } from "./stage.ts";

const scenarios = readdirSync(join(import.meta.dirname, "scenarios")).map((file) => basename(file, ".ts"));
const named = process.argv.slice(2);
const { DATABASE_URL } = process.env;

if (named.some((name) => !scenarios.includes(name))) {
  console.error(`Name any of these scenarios, or none for all: ${scenarios.join(", ")}.`);
  process.exitCode = 2;
} else if (DATABASE_URL) {
  await run(DATABASE_URL, named.length > 0 ? named : scenarios);
} else {
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const { status, error } = spawnSync("scripts/local-servers.sh", again, { stdio: "inherit" });
  if (error) throw error;
  process.exitCode = status ?? 1;
}

async function run(serverUrl: string, names: string[]): Promise<void> {
  const load = loadavg()[0]?.toFixed(1);
  console.log(`Node ${process.version}, ${availableParallelism()} cores (${cpus()[0]?.model}), load average ${load}`);
  const stage = await Stage.open(serverUrl);
  // An interrupted run must not leave its database behind.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stage.close().finally(() => process.exit(1)));
  try {
    for (const name of names) {
      console.log(`\n${name}`);
      const scenario: Scenario = (await import(`./scenarios/${name}.ts`)).default;
      for (const figure of await scenario(stage)) {
        console.log(describeFigure(figure));
        if (!meetsTarget(figure)) process.exitCode = 1;
      }
      await stage.stopProcesses();
    }
  } finally {
    await stage.close();
  }
}
