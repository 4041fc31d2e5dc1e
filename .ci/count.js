// Adds up vitest's JSON reports. A file that failed outside any test counts as one failure.
import { readFileSync } from "node:fs";

const files = process.argv.slice(2).flatMap((report) => JSON.parse(readFileSync(report, "utf8")).testResults);
const tests = files.flatMap((file) => file.assertionResults);
const count = (some, status) => some.filter((test) => test.status === status).length;
const brokenFiles = files.filter((file) => file.status === "failed" && count(file.assertionResults, "failed") === 0);

const [passed, failed] = [count(tests, "passed"), count(tests, "failed")];
console.log(`${passed} passed, ${failed + brokenFiles.length} failed, ${tests.length - passed - failed} skipped`);
