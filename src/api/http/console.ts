import { readFile } from "node:fs/promises";
import type { Hono } from "hono";
import { etag } from "hono/etag";
import { Refusal } from "../../platform/errors.ts";
import { packagePath } from "../../platform/package.ts";
import type { HttpEnv } from "./exchange.ts";

/** What scripts/build-console.js writes. No other file can be asked for. */
const ASSETS = {
  "main.js": "text/javascript; charset=utf-8",
  "main.css": "text/css; charset=utf-8",
  "icon.svg": "image/svg+xml",
  "inter-latin-wght-normal.woff2": "font/woff2",
};

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // With no policy to vouch for a string, the browser refuses `innerHTML` and its kin outright.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

const HEADERS = {
  "content-security-policy": POLICY,
  "cross-origin-opener-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  // Asked for again on each load, so that an upgraded server never meets an old console.
  "cache-control": "no-cache",
};

const page = (assets: string) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Errata</title>
<link rel="icon" href="${assets}/icon.svg">
<link rel="stylesheet" href="${assets}/main.css">
<script type="module" src="${assets}/main.js"></script>
<body><noscript>The console needs JavaScript.</noscript></body>
</html>`;

/** The review console: static files that hold no data. They call the public API with the key that the user gives. */
export function mountConsole(app: Hono<HttpEnv>): void {
  for (const [file, type] of Object.entries(ASSETS)) {
    app.get(`/console/assets/${file}`, etag(), async (c) =>
      c.body(await readAsset(file), 200, { ...HEADERS, "content-type": type }),
    );
  }
  app.get("/console/*", (c) => {
    // Relative, so that it also works under a proxy's path prefix.
    const depth = new URL(c.req.url).pathname.split("/").length - 2;
    return c.html(page(`${"../".repeat(depth)}console/assets`), 200, HEADERS);
  });
}

function readAsset(file: string): Promise<Uint8Array<ArrayBuffer>> {
  return readFile(packagePath("dist/console", file)).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "ENOENT" ? new Refusal("not_found", "The console is not built. Run `npm run build`.") : error;
  });
}
