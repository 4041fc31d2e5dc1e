// For `npm install -g <git URL>`, npm prepares a temporary clone with an inner install that wrongly inherits `-g`.
// That links the clone into the global folder, and the package would be unpacked into a clone about to be deleted.
// (package.json bundles one dependency for the same reason: npm then finishes this package before it unpacks others.)
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { _PACOTE_NO_PREPARE_: preparingClone, npm_config_global_prefix: prefix } = process.env;

if (preparingClone && prefix) {
  const installed = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "errata");
  if (existsSync(installed) && realpathSync(installed) === realpathSync(".")) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}
