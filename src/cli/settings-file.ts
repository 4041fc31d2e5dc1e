import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { decode } from "../platform/files/decode.ts";

/** Not `.env`, since the DATABASE_URL and PORT in that belong to whatever app lives in the folder. */
export const SETTINGS_FILE = "errata.env";

const OUR_VARIABLES = /^(ERRATA_\w+|HOST|PORT|DATABASE_URL|REDIS_URL)$/;

const taken = new Set<string>();

/** Gives the variables that are unset their values from the current folder's file, if it has one. */
export function loadSettingsFile(): void {
  if (!existsSync(SETTINGS_FILE)) return;
  for (const [name, value] of Object.entries(parseEnv(decode(readFileSync(SETTINGS_FILE))))) {
    if (!OUR_VARIABLES.test(name) || process.env[name] || !value) continue;
    process.env[name] = value;
    taken.add(name);
  }
}

export function isFromSettingsFile(variable: string): boolean {
  return taken.has(variable);
}
