import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const require = createRequire(import.meta.url);
const manifest = "errata/package.json";

export const VERSION: string = require(manifest).version;

/** A path inside the installed package, the same from source and from the build. */
export function packagePath(...parts: string[]): string {
  return join(dirname(require.resolve(manifest)), ...parts);
}
