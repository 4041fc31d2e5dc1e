#!/usr/bin/env node
import { isClosedPipe, reportFailure } from "./failure.ts";
import { createProgram } from "./program.ts";
import { loadSettingsFile } from "./settings-file.ts";

const program = createProgram();

process.stdout.on("error", (error) => {
  if (!isClosedPipe(error)) process.exitCode = reportFailure(error, false);
});
// There is nowhere left to report these.
process.stderr.on("error", () => {});

try {
  await program.hook("preAction", loadSettingsFile).parseAsync();
} catch (error) {
  if (!isClosedPipe(error)) process.exitCode = reportFailure(error, program.opts().json === true);
}
