import { defineConfig } from "vitest/config";

/** For `npm run release:snapshot`, which makes its store with the tests' own servers and scripted models. */
export default defineConfig({
  test: {
    include: ["test/releases/keep.ts"],
    globalSetup: "test/support/prepare-store.ts",
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
