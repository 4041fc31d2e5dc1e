import { defineConfig } from "vitest/config";

/** What needs no store. */
const PURE = [
  "test/match/**/*.test.ts",
  "test/{layers,conversations/drift,gateway/stream-guard,ingest/extract,prompt/pack,wiki/markdown}.test.ts",
];
/** What calls the API from outside, or runs the local model. Which store is behind them makes no difference. */
const CLIENTS = [
  "test/{cli,client,console,docs,hooks,mcp}/**/*.test.ts",
  "test/{embeddings/operator,gateway/gateway,conversations/local-model}.test.ts",
];

const withStore = {
  globalSetup: "test/support/prepare-store.ts",
  // Loading the product and compiling PGlite anew for each file would take a quarter of the run.
  isolate: false,
  // Generous: these catch a hang, and must not fail a slow machine.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 60_000 } },
};

export default defineConfig({
  test: {
    projects: [
      { test: { name: "pure", include: PURE, isolate: false, testTimeout: 60_000 } },
      { test: { name: "service", include: ["test/**/*.test.ts"], exclude: [...PURE, ...CLIENTS], ...withStore } },
      { test: { name: "clients", include: CLIENTS, ...withStore } },
    ],
    maxWorkers: "100%",
  },
});
