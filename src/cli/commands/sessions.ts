import type { Command } from "commander";

export function sessionCommands(_program: Command): void {}
