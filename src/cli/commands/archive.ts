import type { Command } from "commander";

export function archiveCommands(_program: Command): void {}
