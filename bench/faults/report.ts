import { writeFileSync } from "node:fs";
import type { Check } from "./checks.ts";

const VIOLATIONS_SHOWN = 5;

/** Prints each result as it comes, and keeps it for the exit code. */
export class Report {
  readonly #results: { title: string; status: "passed" | "failed"; failureMessages: string[] }[] = [];

  get hasFailures(): boolean {
    return this.#results.some(({ status }) => status === "failed");
  }

  add(title: string, figures: string, violations: string[]): void {
    const passed = violations.length === 0;
    this.#results.push({ title, status: passed ? "passed" : "failed", failureMessages: violations });
    console.log(`${passed ? "ok    " : "FAILED"} ${title.padEnd(62)}${figures}`);
    for (const violation of violations.slice(0, VIOLATIONS_SHOWN)) console.log(`         ${violation}`);
  }

  addCheck({ claim, counted, mayBeNone, unit, violations }: Check): void {
    const figures = `${violations.length} violations in ${counted} ${unit}`;
    this.add(claim, figures, counted > 0 || mayBeNone ? violations : ["There was nothing to count."]);
  }

  /** In the shape of Vitest's JSON report, so that whatever counts tests can count these. */
  save(file: string): void {
    const status = this.hasFailures ? "failed" : "passed";
    writeFileSync(file, JSON.stringify({ testResults: [{ name: "faults", status, assertionResults: this.#results }] }));
  }
}
