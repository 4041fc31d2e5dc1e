// Lets `npm start`, `npm test` and `npm pack` work in a fresh clone, and after a pull that changed the dependencies.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const packagesIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {});
const installed = packagesIn("node_modules/.package-lock.json");
const missing = Object.entries(packagesIn("package-lock.json")).some(
  ([path, wanted]) => path !== "" && !wanted.optional && installed[path]?.version !== wanted.version,
);

if (missing) {
  console.error("Installing dependencies…");
  // No dependency needs its install script, and our own `prepare` would build a second time.
  const quietly = "--ignore-scripts --no-audit --no-fund --loglevel=error";
  // The npm command that runs this script hands its own flags down through the environment.
  const here = "--global=false --location=project --dry-run=false";
  execSync(`npm ci --include=dev ${quietly} ${here}`, { stdio: ["ignore", 2, 2] });
}
