import type { Command } from "commander";

export function erasureCommands(_program: Command): void {}
