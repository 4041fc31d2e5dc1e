import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

const BELOW_MEMORY = ["core", "text", "platform", "drizzle"];
const BELOW_ENTRIES = ["flows", "memory", ...BELOW_MEMORY];

/** What each layer may import beside itself. Biome's `noImportCycles` refuses cycles within one. */
const MAY_IMPORT = {
  cli: ["client", "api", "workers", ...BELOW_ENTRIES],
  api: ["client", ...BELOW_ENTRIES],
  workers: BELOW_ENTRIES,
  flows: ["memory", ...BELOW_MEMORY],
  memory: BELOW_MEMORY,
  core: ["text", "platform", "drizzle"],
  text: ["platform"],
  platform: [],
  drizzle: [],
  console: ["client"],
  client: [],
};

/** These run on other people's machines, and take nothing but types from the server. */
const TAKE_TYPES = ["client", "console"];

/** A module is a layer or, within `memory`, one kind of memory. */
const moduleOf = (file) => /^(?:src\/)?(memory\/[^/]+|[^/]+)/.exec(file)[1];
const layerOf = (file) => moduleOf(file).split("/")[0];

const RELATIVE_IMPORT = /(?:^(?:import|export)( type)?\s(?:[^;"]*?\sfrom )?|\bimport\(\s*)"(\.[^"]+)"/gm;

function importsOf(file, text) {
  return [...text.matchAll(RELATIVE_IMPORT)].map(([, type, path]) => ({
    file,
    target: posix.join(posix.dirname(file), path),
    isType: Boolean(type),
  }));
}

function isAllowed({ file, target, isType }) {
  if (moduleOf(file) === moduleOf(target) || (isType && TAKE_TYPES.includes(layerOf(file)))) return true;
  return MAY_IMPORT[layerOf(file)]?.includes(layerOf(target)) ?? false;
}

const FILES = ["src", "workers", "drizzle"].flatMap((root) =>
  readdirSync(root, { recursive: true }).map((file) => `${root}/${file.replaceAll("\\", "/")}`),
);

test("imports run one way", () => {
  const imports = FILES.filter((file) => /\.tsx?$/.test(file)).flatMap((file) =>
    importsOf(file, readFileSync(file, "utf8")),
  );
  expect(imports.length).toBeGreaterThan(100);
  expect(imports.filter((each) => !isAllowed(each)).map(({ file, target }) => `${file} → ${target}`)).toEqual([]);
});

test("each room of the check uses only those before it", () => {
  const rooms = ["claim", "index", "retrieve", "check", "lifecycle", "files", "insight"];
  const roomOf = (file) => rooms.indexOf(/^src\/memory\/corrections\/(\w+)\//.exec(file)?.[1]);
  const ordered = FILES.filter(
    (file) => file.endsWith(".ts") && roomOf(file) >= 0 && roomOf(file) <= rooms.indexOf("check"),
  );
  const imports = ordered.flatMap((file) => importsOf(file, readFileSync(file, "utf8")));
  expect(imports.length).toBeGreaterThan(100);
  expect(imports.filter(({ file, target }) => roomOf(target) > roomOf(file))).toEqual([]);
});

test.each([
  ["src/memory/notes/recall.ts", 'import type { Correction } from "../corrections/correction.ts";'],
  ["src/platform/log.ts", 'export {\n  SYSTEM,\n} from "../core/context.ts";'],
  ["src/core/paging.ts", 'const runtime = await import("../flows/runtime.ts");'],
  ["src/client/error.ts", 'import { type ErrorCode } from "../platform/errors.ts";'],
  ["workers/main.ts", 'import "../src/api/server.ts";'],
])("%s may not say %j", (file, text) => {
  expect(importsOf(file, text).map(isAllowed)).toEqual([false]);
});

test("the server imports only packages that are installed with it", () => {
  const { dependencies, optionalDependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const installed = { ...dependencies, ...optionalDependencies, ...peerDependencies };
  const PACKAGE_IMPORT =
    /(?:^(?:import|export)\s(?!type)[^;"]*?\sfrom |\bimport\(\s*)"(?!node:)((?:@[\w-]+\/)?\w[\w.-]*)/gm;
  const imported = FILES
    // The console is bundled.
    .filter((file) => file.endsWith(".ts") && !file.startsWith("src/console/"))
    .flatMap((file) => [...readFileSync(file, "utf8").matchAll(PACKAGE_IMPORT)].map(([, name]) => name));
  expect(imported).toContain("hono");
  expect(imported.filter((name) => !installed[name])).toEqual([]);
});
