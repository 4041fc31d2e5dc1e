import { CommanderError } from "commander";
import { ErrataError } from "../client/index.ts";
import { SetupError } from "../platform/errors.ts";
import { writeJson, writeLines } from "./terminal.ts";

export const EXIT = {
  /** The command worked, and its answer is no. */
  blocked: 1,
  /** `serve` and `worker` have no verdict to be mistaken for, and process managers expect this code. */
  cannotStart: 1,
  failed: 2,
  /** Trying again later may work. */
  serverDown: 3,
} as const;

/** A command line that cannot be carried out. Its message says what to change. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}

const HINTS: Record<string, string> = {
  unreachable: "Start the server with `errata serve`, or give its address in ERRATA_URL or --url.",
  unexpected_reply: "Check that ERRATA_URL or --url is Errata's address.",
  unauthorized: "The key comes from --key, or ERRATA_API_KEY (ERRATA_OPERATOR_KEY for tenants).",
};

/** The API's error body, which failures on this side imitate. */
interface Failure {
  error: string;
  code: string;
  requestId?: string;
  details?: string[];
}

/** A reader that has seen enough, such as `head`, is no failure, and must not change the exit code. */
export function isClosedPipe(error: unknown): boolean {
  return error instanceof Error && "code" in error && error.code === "EPIPE";
}

/** Tells the user what went wrong, and returns the exit code. */
export function reportFailure(thrown: unknown, asJson: boolean): number {
  if (thrown instanceof CommanderError && thrown.exitCode === 0) return 0;
  const failure = describe(thrown);
  const { error, code, requestId, details = [] } = failure;

  if (asJson) writeJson(failure);
  else if (code !== "help") {
    writeLines(process.stderr, [
      ...(thrown instanceof ErrataError ? [error] : error.split("\n")),
      ...details.map((detail) => `  ${detail}`),
      HINTS[code],
      code === "internal" && `requestId: ${requestId}`,
    ]);
  }

  if (thrown instanceof SetupError) return EXIT.cannotStart;
  return thrown instanceof ErrataError && thrown.isOutage ? EXIT.serverDown : EXIT.failed;
}

function describe(thrown: unknown): Failure {
  if (thrown instanceof ErrataError) {
    const { message, code, requestId, details } = thrown;
    return { error: message, code, requestId, ...(details.length > 0 && { details }) };
  }
  if (thrown instanceof CommanderError) {
    if (thrown.code === "commander.help") return { error: "Name a command. --help lists them.", code: "help" };
    return { error: thrown.message, code: "usage" };
  }
  if (thrown instanceof UsageError) return { error: thrown.message, code: "usage" };
  return { error: thrown instanceof Error ? thrown.message : String(thrown), code: "failed" };
}
