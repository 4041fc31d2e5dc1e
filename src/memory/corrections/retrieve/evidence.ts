import type { Calibration } from "../../../core/embeddings/calibration.ts";
import type { Neighbour } from "../../../core/embeddings/nearest.ts";
import type { Claim } from "../claim/claim.ts";
import type { Hit } from "../index/search.ts";
import { isEnglish, type Overlap, overlapWith } from "./overlap.ts";

/** How words adjust a similarity, in its own units. */
const EVIDENCE = {
  /** A query that names the subject whole is about it, whatever else it says. The credit starts at `namedFrom`. */
  namedCredit: 0.1,
  namedFrom: 0.6,
  /** A weak lexical hit that names this much of the subject is served, however far its vector is. */
  namedEnough: 0.8,
  /** Shared words raise a similarity by themselves: "sick leave" is nearer to "annual leave" than "holidays" is. */
  halfSharedPenalty: 0.15,
  /** In its place where half is a good share: for a lexical hit, and between two wordings of a question. */
  mildHalfSharedPenalty: 0.07,
  /** The other word may be a synonym, and then the similarity is high enough to bear this. */
  replacedPenalty: 0.1,
  /** A model hardly tells one name from another. */
  renamedPenalty: 0.3,
  /** Among many near corrections, one is nearest by chance. The crowd is the one at this rank. */
  crowdRank: 4,
  /** It counts from this far below the model's threshold, at this rate, up to this much. */
  crowdFrom: 0.2,
  crowdRate: 0.4,
  mostCrowdPenalty: 0.1,
  /** A correction this far behind the best is about something else. */
  behindBest: 0.15,
  leastDepth: 8,
};

export interface Candidate<C> {
  claim: C;
  /** Undefined: it has no vector yet. 0: its vector is all zeros, which says nothing. */
  similarity: number | undefined;
  /** Its words alone would have served it, though not confidently. */
  isLexicalHit: boolean;
}

export interface Weighed<C> {
  claim: C;
  /** The similarity, adjusted by the words. */
  evidence: number;
  /** It is served whatever the threshold. */
  stands: boolean;
}

export function needsVectors(hits: readonly Hit<unknown>[]): boolean {
  return !hits[0]?.confident;
}

/** How many of the nearest to weigh. The right one may be behind some that only look like the query. */
export function depthFor(limit: number): number {
  return Math.max(limit, EVIDENCE.leastDepth);
}

/** The lexical hits, in their order, and the neighbours for which `claimOf` has a claim. */
export function candidatesOf<C extends Claim>(
  hits: readonly Hit<C>[],
  neighbours: readonly Neighbour[],
  claimOf: (correctionId: string) => C | undefined,
): Candidate<C>[] {
  const candidates = new Map<string, Candidate<C>>(
    hits.map(({ claim }) => [claim.correctionId, { claim, similarity: undefined, isLexicalHit: true }]),
  );
  for (const { itemId, similarity } of neighbours) {
    const claim = claimOf(itemId);
    if (claim) candidates.set(itemId, { claim, similarity, isLexicalHit: candidates.has(itemId) });
  }
  return [...candidates.values()];
}

/** Weighs each candidate's vector and words together. Those that cannot reach `least` are left out. */
export function weigh<C extends Claim>(
  query: string,
  candidates: readonly Candidate<C>[],
  model: Calibration,
  least: number,
): Weighed<C>[] {
  const crowd = candidates.map(({ similarity = 0 }) => similarity).sort((a, b) => b - a)[EVIDENCE.crowdRank - 1] ?? 0;
  const crowding = Math.max(0, crowd - model.threshold + EVIDENCE.crowdFrom);
  const crowdPenalty = Math.min(EVIDENCE.mostCrowdPenalty, crowding * EVIDENCE.crowdRate);
  const contenders = candidates.filter(
    ({ similarity = 0, isLexicalHit }) =>
      isLexicalHit || (similarity > 0 && similarity - crowdPenalty + EVIDENCE.namedCredit >= least),
  );
  if (contenders.length === 0) return [];

  const understands = !model.englishOnly || isEnglish(query);
  const overlapOf = overlapWith(query);
  return contenders.flatMap(({ claim, similarity, isLexicalHit }) => {
    if (!similarity || !understands) {
      return isLexicalHit ? { claim, evidence: model.threshold, stands: true } : [];
    }
    const overlap = overlapOf(claim);
    const evidence = similarity - crowdPenalty + adjustmentFor(overlap, isLexicalHit || claim.question !== null);
    const isNamed = overlap.hasKeyword || (overlap.subjectShare >= EVIDENCE.namedEnough && overlap.renamedShare === 0);
    const stands = isLexicalHit && (isNamed || !model.measured || evidence >= model.threshold);
    return { claim, evidence, stands };
  });
}

/** The corrections to serve, best first. */
export function choose<C>(weighed: readonly Weighed<C>[], threshold: number, limit: number): C[] {
  const ranked = weighed.filter(({ evidence, stands }) => stands || evidence >= threshold);
  ranked.sort((a, b) => b.evidence - a.evidence);
  const least = (ranked[0]?.evidence ?? 0) - EVIDENCE.behindBest;
  return ranked
    .filter(({ evidence, stands }) => stands || evidence >= least)
    .slice(0, limit)
    .map(({ claim }) => claim);
}

function adjustmentFor({ subjectShare, queryShare, renamedShare, replacesWord }: Overlap, isMild: boolean): number {
  const named = Math.max(0, subjectShare - EVIDENCE.namedFrom) / (1 - EVIDENCE.namedFrom);
  // 1 where they share half, and 0 where they share nothing or one of them holds all of the other.
  const halfShared = 2 * Math.min(subjectShare, 1 - subjectShare, 1 - queryShare);
  return (
    named * EVIDENCE.namedCredit -
    halfShared * (isMild ? EVIDENCE.mildHalfSharedPenalty : EVIDENCE.halfSharedPenalty) -
    renamedShare * EVIDENCE.renamedPenalty -
    Number(replacesWord) * EVIDENCE.replacedPenalty
  );
}
