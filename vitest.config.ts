import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      { test: { name: "pure", include: ["test/match/**/*.test.ts"], testTimeout: 60_000 } },
      {
        test: {
          name: "service",
          include: ["test/**/*.test.ts"],
          exclude: ["test/match/**"],
          globalSetup: "test/support/prepare-store.ts",
          // Generous: these catch a hang, and must not fail a slow machine.
          testTimeout: 120_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 60_000 } },
        },
      },
    ],
    maxWorkers: "100%",
  },
});
