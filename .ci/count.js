// Adds up vitest's JSON reports. A file that failed outside any test counts as one failure.
import { readFileSync } from "node:fs";

const files = process.argv.slice(2).flatMap((report) => JSON.parse(readFileSync(report, "utf8")).testResults);
const tests = files.flatMap((file) => file.assertionResults);
const count = (some, status) => some.filter((test) => test.status === status).length;
const brokenFiles = files.filter((file) => file.status === "failed" && count(file.assertionResults, "failed") === 0);

console.log(`${count(tests, "passed")} passed, ${count(tests, "failed") + brokenFiles.length} failed`);
