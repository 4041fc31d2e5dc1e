import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "./config.ts";

/** What seals tenants' secrets. An embedded store makes its own. Copies on a server must be given one to share. */
export function masterSecretFor({ secret, databaseUrl, dataDir }: Config): string | undefined {
  if (secret || databaseUrl) return secret;
  const file = join(dataDir, "secret");
  if (!existsSync(file)) writeFileSync(file, randomBytes(32).toString("hex"), { mode: 0o600, flush: true });
  return readFileSync(file, "utf8").trim();
}
