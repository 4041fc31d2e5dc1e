import { termsOf } from "../../../text/token.ts";
import { sameAudience } from "../audience.ts";
import { claimOf } from "../claim/claim.ts";
import type { Texts } from "../claim/texts.ts";
import type { Entry } from "../index/domain-index.ts";
import { type Collection, entryIn } from "../retrieve/collection.ts";
import type { Finding } from "./decision.ts";
import type { Candidate } from "./evidence.ts";

/** Each costs a pass of the verifier, though only when an answer is about to be blocked. */
const MOST_ALTERNATIVES = 4;

/** Two facts in service may differ, as those of two regions do. First come those that have the statement's words. */
export function alternativesTo<C extends Texts>(
  { entry, statement }: Candidate<C>,
  collection: Collection<C>,
): Entry<C>[] {
  const { kind, overriddenBy = [] } = entry.correction;
  if (kind === "rule") return [];
  const exceptions = overriddenBy.flatMap(({ correctionId }) => entryIn(collection, correctionId) ?? []);
  const said = termsOf(statement.tokens);
  const shared = ({ subject, details }: Entry<C>) =>
    subject.filter((term) => entry.subject.includes(term)).length +
    [...subject, ...details].filter((term) => said.has(term)).length;
  const alike = collection.index
    .shelves(collection.scope)
    .flatMap(({ domain, accepts }) => domain.alike(entry.subject, entry).filter((other) => accepts(other.correction)))
    .filter((other) => other.correction.kind === "fact" && other.correct !== entry.correct);
  return [...new Set([...exceptions, ...alike])].sort((a, b) => shared(b) - shared(a));
}

/** What agrees with a fact in service is no mistake, whatever other fact it contradicts. */
export async function unlessAgreed<C extends Texts>(
  finding: Finding<C>,
  alternatives: readonly Entry<C>[],
  agreesWith: (other: Entry<C>, mayRead: boolean) => Promise<boolean>,
): Promise<Finding<C>> {
  const { domain, audience } = finding.correction;
  for (const [rank, entry] of alternatives.entries()) {
    if (!(await agreesWith(entry, rank < MOST_ALTERNATIVES))) continue;
    const other = entry.correction;
    const doubt = sameAudience(other.audience, audience) ? "other_value" : "depends_on_audience";
    return {
      ...finding,
      says: other.domain === domain ? doubt : "right_in_another_domain",
      reason: `${finding.reason} But it agrees with “${claimOf(other).right}”, which is in service too.`,
    };
  }
  return finding;
}
