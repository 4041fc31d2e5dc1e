import { fingerprintOf } from "../../../text/fingerprint.ts";
import { isStrong } from "../../../text/token.ts";
import type { Claim } from "../claim/claim.ts";
import { type Contrast, contrastsOf } from "../claim/contrast.ts";
import { type Cue, matches } from "../claim/cue.ts";
import { readClaim } from "../claim/reading.ts";
import type { DomainIndex, Entry } from "../index/domain-index.ts";
import { SEARCH } from "../index/tuning.ts";
import { judge } from "./judge.ts";
import type { Passage } from "./passage.ts";

/** Returns a test, for one check, of whether a claim of another domain calls right what `blocker` calls wrong. */
export function excuser<C extends Claim>(
  domains: readonly DomainIndex<C>[],
  accepts: (claim: C) => boolean,
): (blocker: Entry<C>, passage: Passage) => boolean {
  if (domains.length < 2) return () => false;
  // An answer may repeat one claim thousands of times, and its advocates are the same each time.
  const advocatesOf = remembered((blocker: Entry<C>) => advocatesAgainst(blocker, domains, accepts));
  const reversedOf = remembered(({ claim }: Entry<C>) => {
    const reading = readClaim(claim);
    // Its contrasts the other way round find its correct value as others find a wrong one.
    return contrastsOf(reading.correct, reading.wrong, reading);
  });

  return (blocker, passage) =>
    advocatesOf(blocker)
      .filter(
        (advocate) => advocate.contrasts.length === 0 || advocate.contrasts.some((each) => mayAgree(each, passage)),
      )
      .slice(0, SEARCH.defaultLimit)
      .some((advocate) =>
        reversedOf(advocate).length > 0
          ? reversedOf(advocate).some((contrast) => judge(contrast, passage)?.says === "wrong")
          : advocate.correct === fingerprintOf([passage.statement]),
      );
}

/** The claims of other domains on the same subject. */
function advocatesAgainst<C extends Claim>(
  blocker: Entry<C>,
  domains: readonly DomainIndex<C>[],
  accepts: (claim: C) => boolean,
): Entry<C>[] {
  const { subject, contrasts } = blocker;
  const terms = subject.length > 0 ? subject : contrasts.flatMap(({ wrong }) => wrong.map(({ term }) => term));
  const others = domains.filter(({ name }) => name !== blocker.claim.domain);
  return others.flatMap((domain) =>
    domain
      .alike(terms, blocker)
      .filter((other) => !(hasWordOfItsOwn(other, blocker) && hasWordOfItsOwn(blocker, other)) && accepts(other.claim)),
  );
}

/** Where each of two subjects has a telling word that the other's claim lacks, they are two things. */
function hasWordOfItsOwn({ contrasts }: Entry<unknown>, other: Entry<unknown>): boolean {
  const isInOther = ({ term }: Cue) => other.subject.includes(term) || other.details.includes(term);
  return (
    contrasts.length > 0 && contrasts.every(({ anchor }) => anchor.some((cue) => isStrong(cue) && !isInOther(cue)))
  );
}

/** A quick test that spares reading a claim again: its correct value, if it has one of its own, is in the statement. */
function mayAgree({ kind, right }: Contrast, { statement }: Passage): boolean {
  const hasOwnValue = (kind === "quantity" || kind === "words") && right.length > 0;
  return !hasOwnValue || right.some((cue) => statement.tokens.some((token) => matches(cue, token)));
}

function remembered<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}
