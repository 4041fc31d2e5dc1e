import type { Neighbour } from "../../../core/embeddings/nearest.ts";
import type { Conversation } from "../../../text/conversation.ts";
import { claimOf, standingAlone } from "../claim/claim.ts";
import type { Texts } from "../claim/texts.ts";
import type { CorrectionIndex, Scope } from "../index/correction-index.ts";
import type { Shelf } from "../index/search.ts";

/** Some corrections, as a search or a check sees them. */
export interface Collection<C extends Texts> {
  index: CorrectionIndex<C>;
  scope: Scope<C>;
  /** By the model that reads claims. Left out, the words go alone. */
  claims?: Locator | undefined;
}

/** Places a text among a collection's corrections. Undefined: the model was wanted, and gave no answer. */
export type Locator = (text: string) => Promise<Position | undefined>;

/** The corrections that are nearest to a text, nearest first, and then `alsoIds`. One with no vector is left out. */
export type Position = (limit: number, alsoIds: readonly string[]) => Promise<Neighbour[]>;

/** A correction's entry, if it is in the collection. */
export function entryIn<C extends Texts>({ index, scope }: Collection<C>, correctionId: string) {
  const entry = index.entry(correctionId);
  const isIn =
    entry && (scope.domains?.includes(entry.correction.domain) ?? true) && (scope.accepts?.(entry.correction) ?? true);
  return isIn ? entry : undefined;
}

/** The text that stands for a claim among vectors. The model was trained on this form, and on `threadOf`. */
export function claimText(correction: Texts): string {
  const claim = claimOf(correction);
  if (!claim.wrong) return standingAlone(claim, claim.right, claim.right);
  return `${standingAlone(claim, claim.wrong)} / ${claim.right}`;
}

/** Rules are few beside facts, which would crowd them out of the nearest. So this many are always measured. */
const MOST_RULES = 200;

export function rulesIn<C extends Texts>(shelves: readonly Shelf<C>[]): string[] {
  const ids: string[] = [];
  for (const { domain, accepts } of shelves) {
    for (const { correction } of domain.rules)
      if (accepts(correction) && ids.push(correction.correctionId) === MOST_RULES) return ids;
  }
  return ids;
}

/** In characters. The model reads about twice this, and must come to the question. */
const LONGEST_THREAD = 300;

/** A question after the turns that lead up to it. */
export function threadOf({ earlier, question }: Conversation): string {
  const before = earlier.map(({ text }) => text).join(" | ");
  return before ? `${before.slice(-LONGEST_THREAD).toWellFormed()} | ${question.text}` : question.text;
}

/** A position, and the corrections that are nearest to it. */
export interface Vicinity {
  position: Position;
  nearest: Neighbour[];
}

export async function vicinityOf(position: Position | undefined, limit: number): Promise<Vicinity | undefined> {
  return position && { position, nearest: await position(limit, []) };
}

/** The corrections in any of several vicinities, and `alsoIds`, with their similarity to every position. */
export async function measureAll(
  vicinities: readonly (Vicinity | undefined)[],
  alsoIds: readonly string[],
): Promise<Map<string, (number | undefined)[]>> {
  const found = vicinities.flatMap((vicinity) => vicinity?.nearest ?? []);
  const ids = [...new Set([...alsoIds, ...found.map(({ itemId }) => itemId)])];
  const columns = await Promise.all(
    vicinities.map(async (vicinity) => {
      if (!vicinity) return undefined;
      const { position, nearest } = vicinity;
      const rest = ids.filter((id) => !nearest.some(({ itemId }) => itemId === id));
      const measured = nearest.concat(rest.length > 0 ? await position(0, rest) : []);
      return new Map(measured.map(({ itemId, similarity }) => [itemId, similarity]));
    }),
  );
  return new Map(ids.map((id) => [id, columns.map((column) => column?.get(id))]));
}
