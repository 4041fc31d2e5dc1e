import { isNarrower, sameAudience } from "../audience.ts";
import { callsWrong, relate } from "../claim/supersession.ts";
import { type Correction, hasExpired } from "../correction.ts";
import { successorOf } from "../standing.ts";

/**
 * What a correction does to an active rival as it enters service.
 *
 * - `replaces`: for good, and at once
 * - `overrides`: while it is in force, and for its audience
 * - `yields`: the rival overrides it
 * - `unlinked`: neither gives way, and a reviewer should look
 */
export type Precedence = "replaces" | "overrides" | "yields" | "unlinked";

export interface Meeting {
  rival: Correction;
  precedence: Precedence;
  /** The rival knows the correction's answer to be wrong, so this takes an admin's approval. */
  isOldNews: boolean;
}

/** Ranks a correction against its rivals. Those that it agrees with, or is never in force with, are left out. */
export function meetingsOf(correction: Correction, all: readonly Correction[], now: string): Meeting[] {
  const startOf = ({ effectiveAt }: Correction) => (effectiveAt && effectiveAt > now ? effectiveAt : now);
  const overlaps = (rival: Correction) =>
    !hasExpired(rival, startOf(correction)) && !hasExpired(correction, startOf(rival));
  const rivals = all.filter((rival) => !hasExpired(rival, now) && !successorOf(rival, now));
  const peers = rivals.filter(({ audience }) => sameAudience(audience, correction.audience));
  const relationTo = (peer: Correction) => {
    if (startOf(peer) === startOf(correction)) return relate(correction, peer);
    return startOf(peer) > startOf(correction) ? relateInTurn(peer, correction) : relateInTurn(correction, peer);
  };
  const relations = new Map(peers.map((peer) => [peer, relationTo(peer)]));
  const direct = peers.filter(
    (peer) => relations.get(peer) === "replaces" || relations.get(peer) === "old_news" || areLayered(peer, correction),
  );
  // What takes an offer's place takes that of the price beneath it, and the other way round.
  const linked = peers.filter((peer) => direct.some((other) => other === peer || areLayered(peer, other)));

  /** A new price during an offer is for afterwards, unless it calls the offer wrong. */
  function liesBeneath(lasting: Correction, offer: Correction): boolean {
    const { expiresAt } = offer;
    if (lasting.expiresAt !== null || expiresAt === null || callsWrong(lasting, offer)) return false;
    const isBeneath = (other: Correction) =>
      other !== lasting && !hasExpired(other, expiresAt) && startOf(other) <= startOf(offer);
    return linked.some(isBeneath) || relate(lasting, offer) === "old_news";
  }

  function amongPeers(rival: Correction): Precedence {
    const [start, rivalStart] = [startOf(correction), startOf(rival)];
    if (liesBeneath(correction, rival)) return "yields";
    if (liesBeneath(rival, correction)) return "overrides";
    if (start !== rivalStart) return start > rivalStart ? "overrides" : "yields";
    // An edit keeps the order that the two had.
    if (isOverriddenBy(correction, rival)) return "yields";
    return correction.expiresAt === null ? "replaces" : "overrides";
  }

  function precedenceOver(rival: Correction): Precedence | undefined {
    if (linked.includes(rival)) return amongPeers(rival);
    if (isNarrower(correction.audience, rival.audience)) return "overrides";
    if (isNarrower(rival.audience, correction.audience)) return "yields";
    return (relations.get(rival) ?? relate(correction, rival)) === "agrees" ? undefined : "unlinked";
  }

  return rivals.filter(overlaps).flatMap((rival) => {
    const precedence = precedenceOver(rival);
    const isOldNews =
      precedence !== "yields" &&
      relations.get(rival) === "old_news" &&
      startOf(rival) <= startOf(correction) &&
      // Whoever calls the offer in force wrong knows of more than the price beneath it.
      !direct.some((above) => isOverriddenBy(rival, above) && callsWrong(correction, above));
    return precedence ? { rival, precedence, isOldNews } : [];
  });
}

/** A wrong text that was written ahead of time cannot name the fact that will be in force by then. */
function relateInTurn(later: Correction, earlier: Correction): ReturnType<typeof relate> {
  const relation = relate(later, earlier);
  if (relation !== "unlinked" || earlier.wrongPattern || !later.wrongPattern) return relation;
  const converse = relate(earlier, later);
  return converse === "replaces" || converse === "old_news" ? "replaces" : relation;
}

/** Both stay active, each for its own time or audience. */
export function isLayering({ precedence }: Meeting): boolean {
  return precedence === "overrides" || precedence === "yields";
}

export function isOverriddenBy({ overriddenBy }: Correction, rival: Correction): boolean {
  return overriddenBy.some(({ correctionId }) => correctionId === rival.correctionId);
}

function areLayered(a: Correction, b: Correction): boolean {
  return isOverriddenBy(a, b) || isOverriddenBy(b, a);
}
