import { InvalidArgumentError, Option } from "commander";
import { readConditions } from "../memory/corrections/files/conditions.ts";

/** Values separated by commas. The flag may also be repeated. */
export function commaList(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(",").map((item) => item.trim())].filter(Boolean);
}

/** Attributes and their values, which the server checks. The flag may also be repeated. */
export function conditions(value: string, earlier: object = {}): object {
  try {
    return { ...earlier, ...(readConditions(value) as object) };
  } catch (error) {
    throw new InvalidArgumentError(`${(error as Error).message}.`);
  }
}

export function wholeNumber(value: string): number {
  if (!/^\d{1,15}$/.test(value)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(value);
}

export function agentOption(): Option {
  return new Option("--agent <name>", "whose memory it is").env("ERRATA_AGENT").default("default");
}

export function revisionOption(): Option {
  return new Option("--revision <revision>", "the one that you read; refuse if it has changed").argParser(wholeNumber);
}

export function dropBrokenOption(): Option {
  return new Option("--drop-broken-examples", "remove the examples that this would break; default: refuse");
}
