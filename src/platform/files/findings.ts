import type { z } from "zod";
import { type ErrorCode, Refusal } from "../errors.ts";
import { describeIssues, plainMessages } from "../text.ts";

/** Reading stops here: a file with more faults than this has one cause, many times over. */
const MAX_FAULTS = 1000;
const FAULTS_IN_MESSAGE = 5;
const MAX_WARNINGS = 1000;
const MAX_QUOTED = 80;

/** What an import has to say about its file. A fault refuses the whole file, and a warning goes into the reply. */
export class Findings {
  readonly #faults: string[] = [];
  readonly #warnings = new Set<string>();
  readonly #ignoredColumns = new Set<string>();
  #unlisted = 0;
  #code: ErrorCode | undefined;
  readonly #outcome: string;

  /** `outcome` opens a refusal. */
  constructor(outcome = "Nothing was imported.") {
    this.#outcome = outcome;
  }

  /** The same, for one file of a folder, whose name goes before each place. */
  within(file: string): Findings {
    const placed = (place: string) => (place === "body" ? file : `${file}, ${place}`);
    const inner = new Findings();
    inner.fault = (place, cause, code) => this.fault(placed(place), cause, code);
    inner.warn = (place, message) => this.warn(placed(place), message);
    return inner;
  }

  fault(place: string, cause: string, code: ErrorCode = "invalid_input"): void {
    this.#faults.push(`${place}: ${cause.replace(/\.?$/, ".")}`);
    if (!this.#code || code === "forbidden") this.#code = code;
    if (this.#faults.length >= MAX_FAULTS) this.refuseIfFaulty();
  }

  /** The result of `read`, or nothing if it refuses, which is then a fault of `place`. */
  attempt<T>(place: string, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.fault(place, error.message, error.code);
      return undefined;
    }
  }

  refuseIfFaulty(): void {
    if (!this.#code) return;
    const rest = this.#faults.length - FAULTS_IN_MESSAGE;
    const atLeast = this.#faults.length >= MAX_FAULTS ? "at least " : "";
    const sentences = [
      this.#outcome,
      ...this.#faults.slice(0, FAULTS_IN_MESSAGE),
      ...(rest > 0 ? [`There are ${atLeast}${rest} more: see details.`] : []),
    ];
    throw new Refusal(this.#code, sentences.join(" "), { details: this.#faults });
  }

  warn(place: string, message: string): void {
    if (this.#warnings.size < MAX_WARNINGS) this.#warnings.add(`${place}: ${message}`);
    else this.#unlisted++;
  }

  ignoreColumn(heading: string): void {
    if (this.#ignoredColumns.size < MAX_WARNINGS) this.#ignoredColumns.add(shortened(heading));
  }

  get remarks(): { warnings?: string[]; ignoredColumns?: string[] } {
    const warnings = [...this.#warnings, ...(this.#unlisted > 0 ? [`${this.#unlisted} more are not listed.`] : [])];
    return {
      ...(warnings.length > 0 && { warnings }),
      ...(this.#ignoredColumns.size > 0 && { ignoredColumns: [...this.#ignoredColumns] }),
    };
  }
}

export function invalid(cause: string): Refusal {
  return new Refusal("invalid_input", cause);
}

export function parsed<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value, plainMessages);
  if (result.success) return result.data;
  throw invalid(describeIssues(result.error).slice(0, FAULTS_IN_MESSAGE).join("; "));
}

/** A file's own text, cut to fit in a message. */
export function shortened(text: string): string {
  return text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED).toWellFormed()}…` : text;
}
