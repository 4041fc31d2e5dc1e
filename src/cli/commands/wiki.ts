import type { Command } from "commander";

export function wikiCommands(_program: Command): void {}
