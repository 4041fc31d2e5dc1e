import { defineConfig } from "vitest/config";

/** For `npm run fuzz`, which borrows the tests' server, scripted models and cases. */
export default defineConfig({
  test: {
    include: ["test/fuzz/fuzz.ts"],
    globalSetup: "test/support/prepare-store.ts",
    disableConsoleIntercept: true,
    testTimeout: 3_600_000,
    hookTimeout: 300_000,
  },
});
