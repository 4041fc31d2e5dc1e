#!/usr/bin/env node
import { Command } from "commander";
import { SetupError } from "../platform/errors.ts";
import { VERSION } from "../platform/package.ts";

const program = new Command("errata").version(VERSION);

program
  .command("serve")
  .description("run the server")
  .action(async () => (await import("./serve.ts")).serve());

await program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
});
