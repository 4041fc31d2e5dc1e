// Bundles the console into the files that src/api/http/console.ts serves.
import { build } from "esbuild";

await build({
  entryPoints: ["src/console/main.tsx", "src/console/icon.svg"],
  outdir: "dist/console",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome123", "firefox125", "safari17.5"],
  loader: { ".svg": "copy", ".woff2": "file" },
  assetNames: "[name]",
  logLevel: "warning",
});
