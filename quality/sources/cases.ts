import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import type { Vector } from "../../src/core/embeddings/vector.ts";
import { storedText } from "../../src/core/sources/stored-text.ts";
import type { Texts } from "../../src/memory/corrections/claim/texts.ts";
import { type Comparison, compare } from "../../src/memory/corrections/sources/touch/comparison.ts";
import type { VectorOf } from "../../src/memory/corrections/sources/touch/signals.ts";
import { passagesOf } from "../../src/platform/documents/passages.ts";
import { readYaml } from "../../src/platform/files/yaml.ts";
import type { openModels } from "../models.ts";

/** Its kind, the correction that it is labelled for, and then pairs of a text in the page and what replaces it. */
const edits = z.array(z.tuple([z.string(), z.string()], z.string()));

const caseFile = z.object({
  corrections: z.record(
    z.string(),
    z.object({ wrong: z.string(), correct: z.string(), question: z.string().optional() }),
  ),
  page: z.string(),
  changed: edits,
  harmless: edits,
});

export interface EditedPage {
  file: string;
  name: string;
  label: "changed" | "harmless";
  kind: string;
  correction: Texts;
  before: string;
  after: string;
}

export function editedPagesIn(part: string): EditedPage[] {
  const folder = fileURLToPath(new URL(part, import.meta.url));
  return readdirSync(folder).flatMap((file) => {
    const { corrections, page, ...labelled } = caseFile.parse(readYaml(readFileSync(`${folder}/${file}`, "utf8")));
    return (["changed", "harmless"] as const).flatMap((label) =>
      labelled[label].map(([kind, correctionId, ...replacements], i): EditedPage => {
        const name = `${file} ${label} ${i + 1}`;
        const written = corrections[correctionId];
        if (!written) throw new Error(`${name} names no correction.`);
        const correction = {
          ...{
            correctionId,
            domain: "general",
            question: written.question ?? null,
            kind: "fact" as const,
            claim: null,
          },
          ...{ wrongPattern: written.wrong, correctAnswer: written.correct },
          ...{ inheritedWrong: [], keywords: [], entities: [], aliases: [], examples: [] },
        };
        return { file, name, label, kind, correction, before: page, after: replaced(name, page, replacements) };
      }),
    );
  });
}

/** Of the two versions as they would be stored. */
export function comparisonOf({ before, after }: EditedPage): Promise<Comparison | undefined> {
  const read = (page: string) => passagesOf(storedText(page, false), false);
  return compare(read(before), read(after));
}

export function embedderOf(models: ReturnType<typeof openModels>): VectorOf {
  const known = new Map<string, Vector>();
  return async (text) => {
    if (!known.has(text)) known.set(text, (await models.claims([text]))[0] as Vector);
    return known.get(text) as Vector;
  };
}

function replaced(name: string, page: string, [text, replacement = "", ...rest]: string[]): string {
  if (text === undefined) return page;
  if (!page.includes(text)) throw new Error(`${name} replaces a text that its page lacks.`);
  return replaced(
    name,
    page.replace(text, () => replacement),
    rest,
  );
}
