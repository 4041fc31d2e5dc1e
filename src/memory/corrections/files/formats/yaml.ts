import type { Findings } from "../../../../platform/files/findings.ts";
import type { Row } from "./format.ts";
import { rowsOfList } from "./jsonl.ts";
import { readRowYaml } from "./text.ts";

/** A list of records, for files that people keep by hand. It is parsed at once, so it has the limit of a row. */
export function readYamlList(text: string, findings: Findings): AsyncIterable<Row> {
  return rowsOfList(() => (/^\s*[^\s#]/m.test(text) ? readRowYaml(text) : []), findings);
}
