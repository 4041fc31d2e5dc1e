import type { Claim } from "../claim.ts";
import { type Contrast, contrastsOf } from "../contrast.ts";
import type { DomainIndex, Entry } from "../domain-index.ts";
import { readClaim } from "../reading.ts";
import { fingerprintOf } from "../text/fingerprint.ts";
import { wordsOf } from "../text/statements.ts";
import { distinct } from "../text/token.ts";
import { SEARCH } from "../tuning.ts";
import { judge } from "./judge.ts";
import type { Passage } from "./passage.ts";

interface Advocate<C> {
  entry: Entry<C>;
  /** Its contrasts the other way round, which find its correct value as others find a wrong one. */
  reversed: readonly Contrast[];
}

/** Returns a test, for one check, of whether a claim of another domain calls right what `blocker` calls wrong. */
export function excuser<C extends Claim>(
  domains: readonly DomainIndex<C>[],
  accepts: (claim: C) => boolean,
): (blocker: C, passage: Passage) => boolean {
  if (domains.length < 2) return () => false;
  // An answer may repeat one claim thousands of times, and its advocates are the same each time.
  const known = new Map<C, Advocate<C>[]>();
  return (blocker, passage) => {
    const advocates = known.get(blocker) ?? advocatesAgainst(blocker, domains, accepts);
    known.set(blocker, advocates);
    return advocates.some(({ entry, reversed }) =>
      reversed.length > 0
        ? reversed.some((contrast) => judge(contrast, passage)?.says === "wrong")
        : entry.correct === fingerprintOf([passage.statement]),
    );
  };
}

/** The claims of other domains on the same subject. */
function advocatesAgainst<C extends Claim>(
  blocker: C,
  domains: readonly DomainIndex<C>[],
  accepts: (claim: C) => boolean,
): Advocate<C>[] {
  const { allWrong, question } = readClaim(blocker);
  const words = distinct(wordsOf([...allWrong.flat(), ...question])).slice(0, SEARCH.mostQueryTerms);
  return domains.flatMap((domain) =>
    domain
      .search(words)
      .filter(({ entry }) => entry.claim.domain !== blocker.domain && accepts(entry.claim))
      .sort((a, b) => b.score - a.score)
      .slice(0, SEARCH.defaultLimit)
      .map(({ entry }) => {
        const reading = readClaim(entry.claim);
        return { entry, reversed: contrastsOf(reading.correct, reading.wrong, reading) };
      }),
  );
}
