// Lets `npm start` and `npm test` work in a fresh clone, and after a pull that changed the dependencies.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const packagesIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {});
const installed = packagesIn("node_modules/.package-lock.json");
const missing = Object.entries(packagesIn("package-lock.json")).some(
  ([path, wanted]) => path !== "" && !wanted.optional && installed[path]?.version !== wanted.version,
);

if (missing) {
  console.error("Installing dependencies…");
  execSync("npm ci --include=dev --no-audit --no-fund", { stdio: ["ignore", 2, 2] });
}
