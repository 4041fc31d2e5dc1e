import type { Calibration } from "../../../core/embeddings/calibration.ts";
import type { Vector } from "../../../core/embeddings/vector.ts";
import { VectorTable } from "../../../core/embeddings/vector-table.ts";
import type { Pair } from "../../../platform/models/model-process.ts";
import { paced } from "../../../platform/pace.ts";
import type { Checker } from "../check/pipeline.ts";
import type { Inference } from "../claim/inference.ts";
import { claimBy, needsVerifier } from "../claim/make.ts";
import type { Texts } from "../claim/texts.ts";
import { CorrectionIndex } from "../index/correction-index.ts";
import { claimText, type Locator } from "../retrieve/collection.ts";
import { meaningOf } from "../retrieve/embeddable.ts";
import type { Searcher } from "../retrieve/search.ts";

export type Embed = (texts: readonly string[]) => Promise<Vector[]>;

/** One that is left out is switched off. */
export interface Models {
  general?: { embed: Embed; model: Calibration } | undefined;
  claims?: Embed | undefined;
  infer?: ((...pair: Pair) => Promise<Inference>) | undefined;
  /** Default: true. Otherwise a pasted reply's mistake is found by its words. */
  makesClaims?: boolean;
}

/** Some corrections with all that the background jobs would give them, and nothing stored. */
export async function collectionOf(given: readonly Texts[], models: Models): Promise<Checker<Texts> & Searcher<Texts>> {
  const { general, claims, infer, makesClaims = true } = models;
  const index = new CorrectionIndex<Texts>();
  const corrections: Texts[] = [];
  for await (const texts of paced(given)) {
    const correction =
      infer && makesClaims && needsVerifier(texts) ? { ...texts, claim: await claimBy(infer, texts) } : texts;
    corrections.push(correction);
    index.add(correction);
  }
  return {
    index,
    scope: {},
    verify: infer,
    claims: claims && locatorOver(corrections, claimText, claims),
    general: general && { locate: locatorOver(corrections, meaningOf, general.embed), model: () => general.model },
  };
}

/** The corrections are embedded when the first text is. */
function locatorOver(corrections: readonly Texts[], textOf: (correction: Texts) => string, embed: Embed): Locator {
  let filling: Promise<VectorTable> | undefined;
  async function fill(dimensions: number): Promise<VectorTable> {
    const table = new VectorTable(dimensions);
    const vectors = await embed(corrections.map(textOf));
    for (const [i, { correctionId, domain }] of corrections.entries())
      table.set(correctionId, domain, vectors[i] as Vector);
    return table;
  }
  return async (text) => {
    const [vector] = (await embed([text])) as [Vector];
    filling ??= fill(vector.length);
    const table = await filling;
    return async (limit, alsoIds) => [
      ...(limit > 0 ? table.nearest(vector, limit) : []),
      ...table.measure(vector, alsoIds),
    ];
  };
}
