import type { Command } from "commander";

export function promptCommands(_program: Command): void {}
