import { type Features, probability } from "../../../platform/logistic.ts";
import type { Conversation } from "../../../text/conversation.ts";
import { wordsOf } from "../../../text/statements.ts";
import { isReply, isStrong } from "../../../text/token.ts";
import { inProse } from "../claim/claim.ts";
import { formOf, type Texts } from "../claim/texts.ts";
import type { Entry } from "../index/domain-index.ts";
import type { Shelf } from "../index/search.ts";
import {
  type Collection,
  entryIn,
  measureAll,
  rulesIn,
  threadOf,
  type Vicinity,
  vicinityOf,
} from "../retrieve/collection.ts";
import calibration from "./calibration.json" with { type: "json" };
import { givesOtherValue } from "./decision.ts";
import { type Candidate, candidateAt, wordFeatures } from "./evidence.ts";
import { isPlain, type Place } from "./word-evidence.ts";

/** How many corrections each vector puts forward, and how many of all that are put forward the verifier may read. */
const NEAREST = 4;
const MOST_BY_MEANING = 2;
/** Beside a far likelier candidate, another is not worth reading. */
const SHARE_OF_BEST = 0.1;
/** Of a subject, for a statement with the wrong value to get a look. */
const HINTED_SHARE = 0.3;
/** After this many telling words, a statement is half as likely to be the reply to the question. */
const OPENING_WORDS = 6;

export interface Ranked<C extends Texts> extends Candidate<C> {
  promise: number;
  features: Features;
}

/** A claim's similarity to a statement, and to what was asked. */
interface Nearness {
  said: number;
  asked: number;
}

/** Finds the few corrections that a statement of one answer may go against. */
export class CandidateFinder<C extends Texts> {
  readonly #collection: Collection<C>;
  readonly #shelves: readonly Shelf<C>[];
  readonly #conversation: Conversation;
  #wordsSoFar = 0;
  #rules: string[] | undefined;
  #asked: Promise<{ vicinities: (Vicinity | undefined)[]; ids: string[] }> | undefined;

  constructor(collection: Collection<C>, shelves: readonly Shelf<C>[], conversation: Conversation) {
    this.#collection = collection;
    this.#shelves = shelves;
    this.#conversation = conversation;
  }

  /** Those whose value, or one of its kind, the statement has with some of their subject. */
  hinted(place: Place): Candidate<C>[] {
    return this.#suspects(place).map((entry) => candidateAt(entry, place));
  }

  /** All that words and vectors put forward. */
  async ranked(place: Place, hints: readonly Candidate<C>[], usesVectors: boolean): Promise<Ranked<C>[]> {
    const { statement } = place;
    const { index, scope } = this.#collection;
    const asked = await this.#askedAbout();
    const hinted = [...hints.map(({ entry }) => entry), ...index.search(statement.tokens, scope, NEAREST)];
    const said = await this.#vicinityOf(usesVectors && wordsOf([statement]).length > 0 ? inProse([statement]) : "");
    this.#rules ??= rulesIn(this.#shelves);
    const ids = [...hinted.map(({ correction }) => correction.correctionId), ...asked.ids, ...this.#rules];
    const similarities = await measureAll([said, ...asked.vicinities], ids);

    // "Yes, you can" is about the question at the start of an answer, and seldom further on.
    const opening = OPENING_WORDS / (OPENING_WORDS + this.#wordsSoFar);
    this.#wordsSoFar += statement.tokens.filter(isStrong).length;

    const found = [...similarities].flatMap(([id, [toSaid, toQuestion, toThread]]) => {
      const entry = entryIn(this.#collection, id);
      if (!entry) return [];
      const candidate = hints.find((each) => each.entry === entry) ?? candidateAt(entry, place);
      const toAsked = Math.max(toQuestion ?? 0, toThread ?? 0);
      const nearness = toSaid ?? (usesVectors ? toQuestion && 0 : undefined);
      return { candidate, near: nearness === undefined ? undefined : { said: nearness, asked: toAsked } };
    });
    const nearerOf = ({ said, asked }: Nearness) => Math.max(said, asked * opening);
    // An answer that is nearest to a fact about refunds may still break a rule about them.
    const fieldOf = (kind: Texts["kind"]) =>
      found
        .flatMap(({ candidate, near }) => (near && kindOf(candidate) === kind ? nearerOf(near) : []))
        .sort((a, b) => b - a);
    const fields = { fact: fieldOf("fact"), rule: fieldOf("rule") };

    return found.map(({ candidate, near }) => {
      const field = fields[kindOf(candidate)];
      const vectors = near && {
        ...near,
        answering: near.asked * opening,
        nearer: nearerOf(near),
        behind: (field[0] ?? 0) - nearerOf(near),
        // Among many corrections, some are near to any text by chance.
        crowd: Math.max(0, field[NEAREST - 1] ?? 0),
      };
      const features = { ...wordFeatures(candidate), ...vectors };
      const { weights, least } =
        calibration.candidates[formOf(candidate.entry.correction)][vectors ? "withVectors" : "byWords"];
      return {
        ...candidate,
        similarity: near && Math.max(near.said, near.asked),
        features,
        promise: probability(features, weights) - least,
      };
    });
  }

  /** Whether the conversation bears on any correction, so that even a "Yes" may be a mistake. */
  async isAskedAbout(): Promise<boolean> {
    const { ids, vicinities } = await this.#askedAbout();
    const isNear = (vicinity?: Vicinity) => (vicinity?.nearest[0]?.similarity ?? 0) >= calibration.candidates.askedFrom;
    return ids.length > 0 || vicinities.some(isNear);
  }

  #askedAbout() {
    const { index, scope } = this.#collection;
    const { question, earlier, topic } = this.#conversation;
    this.#asked ??= (async () => {
      const words = [...topic, question].flatMap(({ tokens }) => tokens);
      const texts = [question.text, earlier.length > 0 ? threadOf(this.#conversation) : ""];
      return {
        vicinities: await Promise.all(texts.map((text) => this.#vicinityOf(text))),
        ids: index.search(words, scope, NEAREST).map(({ correction }) => correction.correctionId),
      };
    })();
    return this.#asked;
  }

  async #vicinityOf(text: string): Promise<Vicinity | undefined> {
    return vicinityOf(text ? await this.#collection.claims?.(text) : undefined, NEAREST);
  }

  #suspects({ statement, previous, conversation: { question, topic } }: Place): Entry<C>[] {
    const context = [question, ...(previous ? [previous] : []), ...topic].map(({ tokens }) => tokens);
    // A bare "Yes" gives the value that the question has.
    const replied = statement.tokens.slice(0, 1).some(isReply) ? (previous ?? question).tokens : [];
    const tokens = [...statement.tokens, ...replied];
    const clues = this.#collection.index.cluesIn({ ...statement, tokens }, context);
    if (clues.values.length === 0) return [];
    return this.#shelves.flatMap(({ domain, accepts }) =>
      domain.suspects(clues, HINTED_SHARE).filter(({ correction }) => accepts(correction)),
    );
  }
}

/** The words alone have something to say of it. */
export function isSuspect(candidate: Candidate<Texts>): boolean {
  return candidate.words !== undefined && (isPlain(candidate.words) || givesOtherValue(candidate));
}

/** The corrections that a passage is weighed against: those that the words suspect, and the most promising of each kind. */
export function worthWeighing<C extends Texts>(candidates: readonly Candidate<C>[]): Set<Entry<C>> {
  const mostPromising = (kind: Texts["kind"]) => {
    const ranked = candidates
      .filter((each) => kindOf(each) === kind)
      .sort((a, b) => (b.promise ?? 0) - (a.promise ?? 0));
    const least = (ranked[0]?.promise ?? 0) * SHARE_OF_BEST;
    const promising = new Set(ranked.filter(({ promise = 0 }) => promise >= least).map(({ entry }) => entry));
    return [...promising].slice(0, MOST_BY_MEANING);
  };
  return new Set([
    ...candidates.filter(isSuspect).map(({ entry }) => entry),
    ...mostPromising("fact"),
    ...mostPromising("rule"),
  ]);
}

function kindOf({ entry }: Candidate<Texts>): Texts["kind"] {
  return entry.correction.kind;
}
