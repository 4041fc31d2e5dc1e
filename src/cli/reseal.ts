import { type Resealed, reseal } from "../core/secrets.ts";
import { readConfig } from "../platform/config.ts";
import { Database, migrateDatabase, openDriver } from "../platform/database/database.ts";
import { SetupError } from "../platform/errors.ts";
import { createLog } from "../platform/log.ts";
import { masterSecretFor } from "../platform/master-secret.ts";

/** Works on the store itself, with the server's settings, so that no secret travels over HTTP. */
export async function resealStore(): Promise<Resealed> {
  const config = readConfig(process.env);
  const driver = await openDriver(config, createLog(config.logLevel));
  try {
    const secret = masterSecretFor(config);
    if (!secret) throw new SetupError("ERRATA_SECRET: is required, to seal with.");
    await migrateDatabase(driver);
    return await reseal(new Database(driver), secret, config.fallbackSecret);
  } finally {
    await driver.close();
  }
}
