import { DrizzleQueryError } from "drizzle-orm";
import pino, { type DestinationStream, type Logger } from "pino";
import type { Config } from "./config.ts";

export type { Logger };

/** JSON lines on standard error, which leaves standard output to what a person is meant to read. */
export function createLog(
  level: Config["logLevel"],
  destination: DestinationStream = pino.destination({ dest: 2, sync: false }),
): Logger {
  return pino(
    {
      level,
      base: { pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { error: describeError },
    },
    destination,
  );
}

interface LoggedError {
  type: string;
  code?: unknown;
  query?: string;
  frames?: string[];
  cause?: LoggedError;
}

/** Says what failed and where. Messages are left out: drivers and parsers quote the values that they were given. */
function describeError(error: unknown): LoggedError {
  if (!(error instanceof Error)) return { type: typeof error };
  const stack = error.stack ?? "";
  const afterMessage = stack.slice(stack.indexOf(error.message) + error.message.length);
  return {
    type: error.constructor.name,
    code: "code" in error ? error.code : undefined,
    query: error instanceof DrizzleQueryError ? error.query.slice(0, 300) : undefined,
    frames: afterMessage.match(/(?<=^ {4}at ).+/gm) ?? undefined,
    cause: error.cause ? describeError(error.cause) : undefined,
  };
}
