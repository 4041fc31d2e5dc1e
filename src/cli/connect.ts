import type { Command } from "commander";
import { Errata } from "../client/index.ts";
import { UsageError } from "./failure.ts";
import { isFromSettingsFile, SETTINGS_FILE } from "./settings-file.ts";

const WHERE_FROM = {
  ERRATA_API_KEY: "`errata serve` shows the admin key at its first start.",
  ERRATA_OPERATOR_KEY: "It is the one that the server was started with.",
};

/** A client for the server and key that the flags or the environment name. */
export function connect(command: Command, variable: keyof typeof WHERE_FROM = "ERRATA_API_KEY"): Errata {
  const { url, key } = command.optsWithGlobals<{ url?: string; key?: string }>();
  const apiKey = key ?? process.env[variable];
  if (!apiKey) throw new UsageError(`No key: set ${variable} or pass --key. ${WHERE_FROM[variable]}`);

  // Otherwise a folder that someone else wrote could send the user's own key to any host.
  if (!url && isFromSettingsFile("ERRATA_URL") && (key || !isFromSettingsFile(variable))) {
    throw new UsageError(`The ERRATA_URL in ${SETTINGS_FILE} is only used with a key from that file. Pass --url too.`);
  }
  return new Errata({ url, apiKey });
}
