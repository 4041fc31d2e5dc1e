import { isStrong } from "../../../text/token.ts";
import { fitOf, inWords, isNarrower } from "../audience.ts";
import { claimOf } from "../claim/claim.ts";
import type { Cue } from "../claim/cue.ts";
import { callsWrong } from "../claim/supersession.ts";
import type { Texts } from "../claim/texts.ts";
import { CorrectionIndex, sectionOf } from "../index/correction-index.ts";
import type { Entry } from "../index/domain-index.ts";
import type { Shelf } from "../index/search.ts";
import { type Collection, entryIn } from "../retrieve/collection.ts";
import type { Finding } from "./decision.ts";

const MOST_ASKED = 5;

type Blocks = (index: CorrectionIndex<Texts>, checked: { answer: string; query: string }) => Promise<boolean>;

/** For one answer, turns a block into a warning where another domain or audience of the request calls the mistake right. */
export class OtherDomains<C extends Texts> {
  readonly #collection: Collection<C>;
  readonly #shelves: readonly Shelf<C>[];
  readonly #blocks: Blocks;
  /** An answer may repeat one claim thousands of times, and what the others say of it is the same each time. */
  readonly #known = new Map<string, C | undefined>();

  constructor(collection: Collection<C>, shelves: readonly Shelf<C>[], blocks: Blocks) {
    this.#collection = collection;
    this.#shelves = shelves;
    this.#blocks = blocks;
  }

  /** `inherited` is the wrong text in question, if it is not the correction's own. */
  async review(entry: Entry<C>, finding: Finding<C>, inherited?: string): Promise<Finding<C>> {
    const { correction } = entry;
    if (finding.says !== "wrong" || correction.kind === "rule" || this.#shelves.length < 2) return finding;
    const key = `${correction.correctionId} ${inherited}`;
    if (!this.#known.has(key)) {
      const other =
        this.#exceptionTo(correction, inherited) ??
        (await callingItRight(entry, inherited, this.#shelves, this.#blocks));
      this.#known.set(key, other);
    }
    const other = this.#known.get(key);
    if (!other) return finding;
    if (other.domain !== correction.domain) {
      const reason = "It is a known mistake in one domain, and a correction of another domain calls it right.";
      return { ...finding, says: "right_in_another_domain", reason };
    }
    const reason = `It is right ${other.audience ? `where ${inWords(other.audience)}` : "for other users"}, and this may be such a user.`;
    return { ...finding, says: "depends_on_audience", reason };
  }

  /** Only a rival that may not apply leaves the correction in the scope, and it needs no search to find. */
  #exceptionTo(correction: C, inherited: string | undefined): C | undefined {
    const mistaken = { ...correction, wrongPattern: inherited ?? correction.wrongPattern };
    return correction.overriddenBy
      ?.flatMap(({ correctionId }) => entryIn(this.#collection, correctionId)?.correction ?? [])
      .find((rival) => callsWrong(mistaken, rival));
  }
}

/** A correction blocks only for a user who is known to be of its audience. */
export function forAudience<C extends Texts>(finding: Finding<C>, { attributes }: Collection<C>["scope"]): Finding<C> {
  const { audience } = finding.correction;
  if (finding.says !== "wrong" || !attributes || fitOf(audience, attributes) === "yes") return finding;
  const reason = `It is wrong where ${inWords(audience)}, and the request does not say whether that is so.`;
  return { ...finding, says: "depends_on_audience", reason };
}

/** A correction of another shelf, whose correct text this one would block. */
async function callingItRight<C extends Texts>(
  entry: Entry<C>,
  inherited: string | undefined,
  shelves: readonly Shelf<C>[],
  blocks: Blocks,
): Promise<C | undefined> {
  const { correction, subject, contrasts } = entry;
  const terms = subject.length > 0 ? subject : contrasts.flatMap(({ wrong }) => wrong.map(({ term }) => term));
  const givesWay = ({ domain, audience }: C) =>
    domain === correction.domain && isNarrower(correction.audience, audience);
  const others = shelves
    .filter(({ domain }) => domain.name !== sectionOf(correction))
    .flatMap(({ domain, accepts }) => domain.alike(terms, entry).filter((other) => accepts(other.correction)))
    .filter((other) => other.correction.kind !== "rule" && !givesWay(other.correction))
    .filter(
      (other) => other.correct !== entry.correct && !(hasWordOfItsOwn(other, entry) && hasWordOfItsOwn(entry, other)),
    );
  if (others.length === 0) return undefined;

  const index = new CorrectionIndex<Texts>();
  const wrong = inherited === undefined ? {} : { wrongPattern: inherited, claim: null };
  index.add({ ...correction, ...wrong, inheritedWrong: [], examples: [] });
  const distinct = new Map(others.map((other) => [other.correct, other.correction]));
  for (const other of [...distinct.values()].slice(0, MOST_ASKED)) {
    const claim = claimOf(other);
    if (await blocks(index, { answer: claim.right, query: claim.subject })) return other;
  }
  return undefined;
}

/** Where each of two subjects has a telling word that the other's correction lacks, they are two things. */
function hasWordOfItsOwn({ contrasts }: Entry<unknown>, other: Entry<unknown>): boolean {
  const isInOther = ({ term }: Cue) => other.subject.includes(term) || other.details.includes(term);
  return (
    contrasts.length > 0 && contrasts.every(({ anchor }) => anchor.some((cue) => isStrong(cue) && !isInOther(cue)))
  );
}
