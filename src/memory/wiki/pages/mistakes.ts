import { paced } from "../../../platform/pace.ts";
import type { ParsedPage } from "../markdown/parse.ts";
import { passagesOf } from "../markdown/split.ts";

export interface Mistake {
  correctionId: string;
  correctAnswer: string;
}

/** The corrections that a text goes against. */
export type Overruler = (text: string) => Promise<readonly Mistake[]>;

/** The corrections that a page goes against. It is judged passage by passage, as it would be quoted. */
export async function mistakesIn(path: string, page: ParsedPage, overrule: Overruler): Promise<Mistake[]> {
  const found = new Map<string, Mistake>();
  for await (const passage of paced(passagesOf(path, page))) {
    for (const mistake of await overrule(passage)) found.set(mistake.correctionId, mistake);
  }
  return [...found.values()];
}
